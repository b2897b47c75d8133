<storyworld>
  <good name="crops"/>
  <place id="cottage"/>
  <place id="field" x="20"/>
  <character id="ann" home="cottage"/>
  <action name="work" seconds="2" at="field"><does>actor.crops += 1</does></action>
  <goal name="harvest"><wants>actor.crops >= 1</wants></goal>
</storyworld>

<!-- The farmers want what takes 49 steps, in any of very many orders. Nobody can prevent it. -->
<storyworld name="barn">
  <include storyworld="village"/>
  <good name="timber"/>
  <good name="nails"/>
  <good name="thatch"/>
  <flag name="has_barn"/>

  <action name="fell" by="farmer" at="forest"><does>actor.timber += 1</does></action>
  <action name="beat_nail" by="farmer" at="smithy"><does>actor.nails += 1</does></action>
  <action name="cut_reeds" by="farmer" at="shack"><does>actor.thatch += 1</does></action>
  <action name="raise_barn" by="farmer" at="actor.home">
    <does>actor.timber -= 16; actor.nails -= 16; actor.thatch -= 16; actor.has_barn = true</does>
  </action>

  <goal name="measured" by="farmer" priority="50"><wants>actor.has_barn</wants></goal>
</storyworld>

<!-- Everyone wants what takes a thing that nothing supplies. Analysis alone rules that out. -->
<storyworld name="crown">
  <include storyworld="village"/>
  <good name="crown"/>
  <flag name="is_king"/>

  <action name="be_crowned" at="square"><needs>actor.crown >= 1</needs><does>actor.is_king = true</does></action>

  <goal name="measured" priority="50"><wants>actor.is_king</wants></goal>
</storyworld>

<!-- Ann makes tea. The nearer kettle is broken, which she does not know. -->
<storyworld>
  <type name="kettle" is="object"/>
  <flag name="works" of="kettle" default="true" private="true"/>
  <flag name="has_leaves"/>
  <flag name="has_tea"/>
  <flag name="refreshed"/>
  <place id="stove"/>
  <place id="well" x="20"/>
  <object id="old" type="kettle" place="stove" works="false"/>
  <object id="spare" type="kettle" place="well"/>
  <character id="ann" place="stove"/>
  <action name="get_leaves"><does>actor.has_leaves = true</does></action>
  <action name="boil" seconds="10" at="pot">
    <role name="pot" type="kettle" exclusive="true"/>
    <needs else="it was broken">pot.works</needs>
    <does>actor.has_tea = true</does>
  </action>
  <action name="sip"><does>actor.refreshed = true</does></action>
  <goal name="drink" task="refresh"/>
  <task name="refresh">
    <done>actor.refreshed</done>
    <method name="take_tea"><do task="brew"/><do action="sip"/></method>
  </task>
  <task name="brew">
    <method name="in_a_pot"><do action="get_leaves"/><do action="boil"/></method>
  </task>
</storyworld>

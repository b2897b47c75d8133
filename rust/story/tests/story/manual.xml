<!-- All that the manual's fragments take for granted. -->
<storyworld>
  <include library="items"/>
  <type name="farmer" is="character"/> <type name="detective" is="character"/> <type name="lawman" is="character"/>
  <type name="house" is="place"/> <type name="plot" is="place"/>
  <type name="medicine" is="item"/> <type name="lockable" is="item"/>

  <trait name="fussiness"/> <trait name="shyness"/> <trait name="guilt"/> <trait name="greed"/>
  <trait name="integrity"/> <trait name="dreaminess"/> <trait name="gullibility"/>
  <trait name="instability"/> <trait name="happiness"/>
  <good name="gold"/> <good name="food"/> <good name="crops"/>
  <flag name="refreshed"/> <flag name="queasy"/> <flag name="cured"/> <flag name="sick"/>
  <flag name="power" of="world"/>
  <link name="taste" to="object" private="true"/>
  <link name="owner" of="plot" to="character"/> <tally name="land" counts="owner"/>
  <relation name="friendship"/> <relation name="trust"/>
  <relation name="path" of="place" default="0" max="1" whole="true"/>
  <relation name="likes" flag="true" opposite="dislikes"/>
  <relation name="husband" flag="true" inverse="wife"/>
  <define name="is_jailed" takes="who: character">who.place == smithy</define>

  <place id="cafe" type="house"/> <place id="bridge"/> <place id="smithy"/>
  <object id="diary"/> <object id="syrup" type="medicine"/>
  <character id="mira"/> <character id="girl"/> <character id="bob"/> <character id="good_doctor"/>
  <character id="player" type="player"/>

  <action name="boil"/> <action name="hide"/> <action name="pick_pocket" tags="deal"/>
  <action name="buy"><role name="shop" type="place"/></action>
  <action name="arrest"><role name="suspect"/></action>
  <action name="unlock"><role name="item" type="lockable"/></action>
  <task name="get_leaves"><method name="at_once"/></task>
  <goal name="have_money"><wants>actor.gold > 0</wants></goal>
</storyworld>

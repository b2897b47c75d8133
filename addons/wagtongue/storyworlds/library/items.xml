<!-- Items, containers, and the six atomic actions. A storyworld refines the actions to give them meaning. -->
<storyworld>
  <type name="container" is="object"/>

  <!-- An item is with its holder: a character, a container, or the place where it lies. -->
  <type name="item" is="object">
    <link name="holder" to="thing"/>
  </type>

  <link name="equipped" to="item"/>

  <define name="can_hold" takes="it: thing">it is character or it is container</define>

  <action name="give" at="to" holds="true">
    <role name="item" type="item"/>
    <role name="to" type="thing" where="can_hold(to)" else="{to} could not hold it"/>
    <needs else="{actor} did not have it">item.holder == actor</needs>
    <does>item.holder = to</does>
    <does when="actor.equipped == item">actor.equipped = nobody</does>
    <label>give {item} to {to}</label>
    <says>{actor} gave {item} to {to}.</says>
  </action>

  <action name="take" at="from">
    <role name="item" type="item"/>
    <role name="from" type="thing" is="item.holder" where="from != actor" dead="true" else="{from} did not have it"/>
    <does>item.holder = actor</does>
    <does when="from.equipped == item">from.equipped = nobody</does>
    <label>take {item} from {from}</label>
    <says>{actor} took {item} from {from}.</says>
  </action>

  <action name="use" at="on">
    <role name="item" type="item"/>
    <role name="on" type="thing"/>
    <needs else="{actor} did not have it">item.holder == actor</needs>
    <label>use {item} on {on}</label>
    <says>{actor} used {item} on {on}.</says>
  </action>

  <action name="equip">
    <role name="item" type="item"/>
    <needs else="{actor} did not have it">item.holder == actor</needs>
    <does>actor.equipped = item</does>
    <label>equip {item}</label>
    <says>{actor} equipped {item}.</says>
  </action>

  <action name="walk_to" seconds="0" at="destination" quiet="true">
    <role name="destination" type="thing" dead="true"/>
    <label>walk to {destination}</label>
    <says>{actor} walked to {destination}.</says>
  </action>

  <action name="talk_to" at="listener" holds="true">
    <role name="listener"/>
    <label>talk to {listener}</label>
    <says>{actor} talked to {listener}.</says>
  </action>
</storyworld>

<!-- Two sides stand guard until they are near each other. No more than three set upon one foe. -->
<storyworld name="battle">
  <flag name="is_red"/>
  <number name="health" default="20" min="0" clamp="true"/>

  <action name="stand_guard" seconds="600"/>
  <action name="strike" seconds="1" at="foe" within="2" amount="4">
    <role name="foe" room="3"/>
    <does>foe.health -= amount</does>
    <does when="foe.health &lt;= amount">foe.alive = false</does>
  </action>

  <goal name="watch" action="stand_guard"/>
  <goal name="fight" action="strike" interrupts="true" priority="9 - distance(actor, foe) / 100">
    <role name="foe" where="foe.is_red != actor.is_red and distance(actor, foe) &lt;= 30"/>
  </goal>
</storyworld>

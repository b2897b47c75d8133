<!-- Eight workers do whatever the player has marked, and look after themselves. -->
<storyworld name="colony" format="1">
  <type name="job" is="object"><flag name="marked" external="true"/><number name="work" min="0" max="1"/></type>
  <type name="tree" is="job"/>
  <type name="site" is="job"><good name="timber" max="3"/><flag name="built"/></type>
  <type name="log" is="object"/>
  <type name="worker" is="character"/>

  <good name="logs" of="place"/>
  <flag name="is_laden"/>
  <trait name="hunger" default="0"/>
  <trait name="axemanship" min="1" max="3" default="1"/>
  <trait name="carpentry" min="1" max="3" default="1"/>

  <place id="yard" name="the woodpile" x="0" y="1" radius="2"/>
  <place id="table" name="the table" x="3" y="9" radius="2"/>
  <place id="tents" name="the tents" x="14" y="9"/>

  <stereotype name="worker" type="worker" home="tents" hunger="0..5"/>
  <character id="ada" name="Ada" stereotype="worker" axemanship="3"/>
  <character id="bo" name="Bo" stereotype="worker" axemanship="3"/>
  <character id="cal" name="Cal" stereotype="worker" axemanship="2"/>
  <character id="dot" name="Dot" stereotype="worker"/>
  <character id="eli" name="Eli" stereotype="worker"/>
  <character id="fay" name="Fay" stereotype="worker" carpentry="2"/>
  <character id="gus" name="Gus" stereotype="worker" carpentry="3"/>
  <character id="hal" name="Hal" stereotype="worker" carpentry="3"/>

  <!-- Felling and hauling -->

  <action name="fell" seconds="12 / actor.axemanship" at="tree" progress="tree.work">
    <role name="tree" type="tree" where="tree.marked" else="it was no longer marked" exclusive="true"/>
    <does>remove tree; create log at tree</does>
    <label>fell a tree</label>
    <says>{actor} felled a tree.</says>
  </action>
  <goal name="forestry" action="fell" priority="2 + actor.axemanship / 2 - distance(actor, tree) / 100">
    <role name="tree" type="tree" where="tree.marked"/>
  </goal>

  <action name="lift" seconds="0.5" at="log" quiet="true">
    <role name="log" type="log" exclusive="true"/>
    <needs>not actor.is_laden</needs>
    <does>remove log; actor.is_laden = true</does>
    <label>lift a log</label>
  </action>
  <goal name="tidying" action="lift" priority="2 - distance(actor, log) / 100">
    <role name="log" type="log"/>
    <when>not actor.is_laden</when>
  </goal>

  <action name="stack" seconds="0.5" at="yard">
    <needs>actor.is_laden</needs>
    <does>actor.is_laden = false; yard.logs += 1</does>
    <label>stack a log</label>
    <says>{actor} stacked a log.</says>
  </action>
  <goal name="unloading" action="stack" priority="2.2"><when>actor.is_laden</when></goal>

  <!-- Building -->

  <action name="fetch" seconds="0.5" at="yard" quiet="true">
    <needs>not actor.is_laden</needs>
    <does>yard.logs -= 1; actor.is_laden = true</does>
    <label>fetch a log</label>
  </action>

  <action name="deliver" seconds="0.5" at="site" quiet="true">
    <role name="site" type="site" where="site.marked" else="it was no longer marked"/>
    <needs>actor.is_laden</needs>
    <does>actor.is_laden = false; site.timber += 1</does>
    <label>deliver a log</label>
  </action>
  <goal name="supplying" action="deliver" priority="if(actor.is_laden, 4, 2.4)">
    <role name="site" type="site" where="site.marked and site.timber &lt; 3" room="3 - site.timber"/>
  </goal>

  <action name="build" seconds="40 / actor.carpentry" at="site" progress="site.work">
    <role name="site" type="site" where="site.marked and site.timber == 3" else="it was no longer marked" room="2"/>
    <does>site.built = true; site.marked = false</does>
    <label>build a hut</label>
    <says>{actor} finished a hut.</says>
  </action>
  <goal name="building" action="build" priority="2 + actor.carpentry / 2 - distance(actor, site) / 100">
    <role name="site" type="site" where="site.marked and site.timber == 3"/>
  </goal>

  <!-- Eating, sleeping and waiting -->

  <upkeep name="appetite" each="worker" every="1"><does>self.hunger += 0.5</does></upkeep>

  <action name="eat" seconds="5" at="table" quiet="true"><does>actor.hunger = 0</does></action>
  <goal name="meal" action="eat" priority="6" interrupts="true"><when>actor.hunger >= 8</when></goal>

  <action name="sleep" until="6" at="actor.home" quiet="true"><does>actor.hunger -= 2</does></action>
  <goal name="rest" action="sleep" priority="8" interrupts="true"><when>hour >= 22 or hour &lt; 5</when></goal>

  <action name="wait" seconds="1" quiet="true" idle="true"/>
  <goal name="idling" action="wait" priority="0"/>
</storyworld>

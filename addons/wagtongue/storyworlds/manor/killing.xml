<!-- The killer is given a wish, and plans the rest: a weapon, an empty room, and somewhere to hide it. -->
<storyworld>
  <flag name="is_desperate" of="guest" private="true"/>
  <link name="carries" of="guest" to="weapon" private="true"/>
  <link name="scene" of="guest" to="room" private="true"/>
  <number name="struck_at" of="guest" private="true"/>

  <action name="arm" by="guest" at="weapon.home" unseen="true" seconds="2">
    <role name="weapon" type="weapon" candidates="4"/>
    <needs>actor.carries == nobody and actor.is_desperate</needs>
    <cost>10 * whim(weapon)</cost>
    <does>actor.carries = weapon</does>
    <label>take {weapon}</label>
    <says>{actor} took {weapon} from {weapon.home}.</says>
  </action>

  <action name="strike" by="guest" at="victim" unseen="true" holds="true" seconds="3" retry="3">
    <role name="victim" is="host"/>
    <role name="weapon" type="weapon" candidates="4"/>
    <role name="cloth" is="actor.wears"/>
    <role name="scent" is="actor.smells_of"/>
    <needs>actor.carries == weapon</needs>
    <does>victim.alive = false; world.culprit = actor; actor.scene = actor.place; actor.struck_at = time</does>
    <trace on="victim" news="killing" shows="victim, place" within="0.25" plain="true"/>
    <trace on="victim" news="killing" shows="victim, place, weapon" within="0.25"/>
    <trace on="victim" news="thread" shows="cloth" when="whim(victim) &lt; 0.75"/>
    <trace on="weapon" news="smell" shows="scent, weapon"/>
    <label>strike {victim} down</label>
    <says>{actor} struck {victim} down with {weapon}.</says>
  </action>

  <action name="wipe" by="guest" seconds="1">
    <needs>actor.carries != nobody</needs>
    <wipes>actor.carries</wipes>
    <does>actor.cunning = 0</does>
    <says>{actor} wiped {actor.carries} clean.</says>
  </action>

  <action name="hide" by="guest" at="room" unseen="true" seconds="2" retry="3">
    <role name="room" type="room" candidates="8" where="room != actor.scene"/>
    <needs>actor.carries != nobody and actor.cunning &lt; 6</needs>
    <does>actor.carries.place = room; actor.carries = nobody</does>
    <label>hide {actor.carries}</label>
    <says>{actor} hid {actor.carries} in {room}.</says>
  </action>

  <goal name="be_rid_of_him" by="guest" priority="6" interrupts="true">
    <when>actor.is_desperate</when>
    <wants>not host.alive</wants>
    <label>be rid of {host}</label>
  </goal>

  <goal name="cover_up" by="guest" priority="7">
    <when>actor.scene != nobody</when>
    <wants>actor.carries == nobody</wants>
  </goal>

  <action name="look_in" by="guest" at="host.home" seconds="2">
    <says>{actor} looked in on {host}.</says>
  </action>

  <goal name="look_for_him" by="" action="look_in" priority="5" interrupts="true"/>

  <reaction on="inferred" to="killing">
    <when>self.scene == nobody</when>
    <does>world.alarm = true</does>
  </reaction>
</storyworld>

<!-- How the evening passes: people drift from room to room, quarrel, and slip away. -->
<storyworld>
  <flag name="alarm" of="world"/>
  <flag name="music" of="world"/>
  <flag name="telephone" of="world" private="true"/>
  <flag name="has_quarrelled" of="guest" private="true"/>
  <flag name="has_strayed" of="guest" private="true"/>

  <action name="linger" at="room" seconds="25 + 30 * whim(room)" quiet="true" idle="true">
    <role name="room" type="parlour"/>
    <says>{actor} passed some time in {room}.</says>
  </action>

  <goal name="drift" by="guest" action="linger">
    <role name="room" type="parlour" candidates="1" where="room != actor.place"
          prefer="whim(room) + if(room == drawing_room, 0.3, 0) - if(room == host.home, 0.3, 0)"/>
    <when>not world.alarm and not world.music</when>
  </goal>

  <goal name="retire" priority="1">
    <when>actor == host and time >= 1</when>
    <wants>actor.place == actor.home</wants>
  </goal>

  <goal name="gather" by="guest" priority="2" interrupts="true">
    <when>world.alarm or world.music</when>
    <wants>actor.place == drawing_room</wants>
  </goal>

  <action name="quarrel" by="guest" at="other" seconds="4" holds="true">
    <role name="other" is="host"/>
    <role name="matter" is="actor.grievance"/>
    <does>actor.has_quarrelled = true</does>
    <says>{actor} quarrelled with {other} over {matter}.</says>
  </action>

  <goal name="have_it_out" by="guest" priority="3">
    <when>actor.grudge >= 6 and time > whim(actor) and time &lt; 1</when>
    <wants>actor.has_quarrelled</wants>
  </goal>

  <!-- The innocent have secrets too. -->

  <action name="tipple" tags="misdeed" by="guest" at="cellar" seconds="35">
    <does>actor.has_strayed = true</does>
    <says>{actor} drank the best port in the cellar.</says>
  </action>

  <action name="pry" tags="misdeed" by="guest" at="attic" seconds="35">
    <does>actor.has_strayed = true</does>
    <says>{actor} went through the family papers in the attic.</says>
  </action>

  <goal name="slip_away" by="guest" priority="3">
    <when>actor.vice >= 6 and time >= 1.5 + host.patience / 7 and not world.alarm and not actor.is_desperate</when>
    <wants>actor.has_strayed</wants>
  </goal>

  <!-- Anyone can be told that they are wanted on the telephone. Only a planner thinks of doing so. -->

  <action name="call_away" by="guest" at="other" holds="true" quiet="true">
    <role name="other" type="guest" candidates="7"/>
    <tells role="other" fact="world.telephone" as="true">{other} was wanted on the telephone</tells>
  </action>

  <action name="pick_up" by="guest" at="hall" seconds="6">
    <reveals>world.telephone</reveals>
    <says>{actor} found nobody on the line.</says>
  </action>

  <goal name="answer_telephone" by="guest" action="pick_up" priority="4" interrupts="true">
    <when>world.telephone</when>
  </goal>
</storyworld>

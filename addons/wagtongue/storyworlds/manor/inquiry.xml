<!-- The inspector searches, questions, confronts and accuses. Her rules read only what she has seen and
     been told, and what anyone can see: who wears what, and who smells of what. -->
<storyworld>
  <relation name="searched" of="detective" flag="true"/>
  <relation name="questioned" of="detective" default="0"/>
  <relation name="suspicion" of="detective" default="0" min="-99" max="99" private="true"/>

  <define name="earliest" takes="who: character">recall(who, killing.began)</define>
  <define name="latest" takes="who: character">recall(who, killing.ended)</define>
  <define name="was_up_to_something" takes="who: character, suspect: guest">
    believes(who, presence, presence.actor == suspect and presence.place is hideaway and presence.ended > earliest(who) + 0.1)
  </define>

  <action name="search" by="detective" at="room" seconds="5">
    <role name="room" type="room"/>
    <does>searched(actor, room) = true</does>
    <examines>room</examines>
    <says>{actor} searched {room}.</says>
  </action>

  <action name="question" by="detective" at="witness" seconds="5" holds="true" quiet="true">
    <role name="witness" type="guest"/>
    <does>questioned(actor, witness) += 1</does>
    <asks role="witness" about="presence" from="earliest(actor)" until="latest(actor)"/>
    <asks role="witness" about="talk" from="0"/>
  </action>

  <action name="press" by="detective" at="witness" seconds="2" holds="true" quiet="true">
    <role name="witness" type="guest"/>
    <does>questioned(actor, witness) += 1</does>
    <confronts role="witness"/>
  </action>

  <action name="accuse" by="detective" at="suspect" holds="true" quiet="true">
    <role name="suspect" type="guest"/>
    <accuses role="suspect" of="killing"/>
  </action>

  <goal name="look_about" by="detective" action="search" priority="5">
    <role name="room" type="room" where="not searched(actor, room)"/>
    <when>actor.place != station</when>
  </goal>

  <goal name="take_statements" by="detective" action="question" priority="4">
    <role name="witness" type="guest" where="questioned(actor, witness) == 0"/>
    <when>believes(actor, killing)</when>
  </goal>

  <goal name="test_statements" by="detective" action="press" priority="3">
    <role name="witness" type="guest" where="questioned(actor, witness) &lt; 3" prefer="-questioned(actor, witness)" candidates="1"/>
    <when>believes(actor, killing)</when>
  </goal>

  <goal name="close_the_case" by="detective" action="accuse" priority="2">
    <role name="suspect" type="guest" candidates="1" prefer="suspicion(actor, suspect) + whim(suspect) / 10"/>
    <when>believes(actor, killing)</when>
  </goal>

  <!-- Each conclusion stands only while it holds, so new testimony can take one back. -->

  <inference name="alibi" by="detective">
    <role name="suspect" type="guest"/>
    <when>believes(self, killing) and believes(self, presence, presence.actor == suspect and presence.witness != suspect
      and presence.began &lt;= earliest(self) and presence.ended >= latest(self) and presence.place != recall(self, killing.place))</when>
    <does>suspicion(self, suspect) -= 20</does>
    <says>{suspect} was in company the whole time</says>
  </inference>

  <inference name="unseen" by="detective">
    <role name="suspect" type="guest"/>
    <when>believes(self, presence, presence.actor == suspect and presence.alone
      and presence.ended > earliest(self) and presence.began &lt; latest(self))</when>
    <does>suspicion(self, suspect) += 2</does>
    <says>{suspect} had only {suspect:their} own word for part of the time</says>
  </inference>

  <inference name="lied" by="detective">
    <role name="suspect" type="guest"/>
    <when>believes(self, lie, lie.actor == suspect) and not was_up_to_something(self, suspect)</when>
    <does>suspicion(self, suspect) += 6</does>
    <says>{suspect} had lied about where {suspect:they} was, with no lesser secret to show for it</says>
  </inference>

  <inference name="owned_up" by="detective">
    <role name="suspect" type="guest"/>
    <when>was_up_to_something(self, suspect)</when>
    <does>suspicion(self, suspect) -= 5</does>
    <says>{suspect} had been hiding something else</says>
  </inference>

  <inference name="cleared_the_room" by="detective">
    <role name="suspect" type="guest"/>
    <when>believes(self, errand, errand.actor == suspect)</when>
    <does>suspicion(self, suspect) += 4</does>
    <says>{suspect} had wanted a room empty</says>
  </inference>

  <inference name="cloth" by="detective">
    <role name="suspect" type="guest"/>
    <when>believes(self, thread, thread.cloth == suspect.wears)</when>
    <does>suspicion(self, suspect) += 5</does>
    <says>the thread could be {suspect:possessive}</says>
  </inference>

  <inference name="scent" by="detective">
    <role name="suspect" type="guest"/>
    <when>believes(self, smell, smell.scent == suspect.smells_of)</when>
    <does>suspicion(self, suspect) += 5</does>
    <says>{suspect} could have left the smell on the weapon</says>
  </inference>

  <inference name="motive" by="detective">
    <role name="suspect" type="guest"/>
    <when>believes(self, quarrel, quarrel.actor == suspect)</when>
    <does>suspicion(self, suspect) += 1</does>
    <says>{suspect} had a motive</says>
  </inference>
</storyworld>

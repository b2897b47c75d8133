<!-- The wronged refuse the one whom they blame, keep away, and warn a friend, until time or amends mend it. -->
<storyworld>
  <reaction on="believed" to="theft, assault">
    <when>target == self and actor != self and actor != nobody</when>
    <does>wrongs(self, actor) += 1; wronged_at(self, actor) = time; self.warns_of = actor</does>
  </reaction>

  <!-- Warning -->

  <link name="warns_of" to="character" private="true"/>

  <action name="warn" seconds="2" at="friend" holds="true" retry="240">
    <role name="friend"/>
    <role name="rogue" is="actor.warns_of"/>
    <does>actor.warns_of = nobody; friendship(friend, rogue) -= friendship(friend, rogue) * 0.1</does>
    <tells role="friend" about="crime" concerning="rogue"/>
    <label>warn {friend} against {rogue}</label>
    <says>{actor} warned {friend} against {rogue}.</says>
  </action>

  <goal name="warn_a_friend" priority="1.1" action="warn">
    <role name="friend" candidates="1" prefer="friendship(actor, friend) + whim(friend)"
          where="friendship(actor, friend) >= 6 and friend != actor.warns_of and friend is not lawman and friend is not player"/>
    <when>lives_here(actor.warns_of) and bears_grudge(actor, actor.warns_of)</when>
    <label>put a friend on guard</label>
  </goal>

  <!-- Amends. A thief with some warmth in them is sorry once they have been caught. -->

  <link name="last_robbed" to="character" private="true"/>
  <link name="owes_amends" to="character" private="true"/>

  <reaction on="did" to="theft" who="actor">
    <does>self.last_robbed = target</does>
  </reaction>

  <reaction on="did" to="arrest" who="target">
    <when>self.friendliness >= 6 and self.accused_by == self.last_robbed and whim(actor) &lt; 0.5</when>
    <does>self.owes_amends = self.last_robbed</does>
  </reaction>

  <action name="make_amends" seconds="3" at="victim" holds="true" retry="480">
    <role name="victim"/>
    <needs else="there was nothing to make up for">actor.owes_amends == victim or (actor is player and actor.last_robbed == victim)</needs>
    <consent>not is_smarting(victim, actor)</consent>
    <does>actor.gold -= 20; victim.gold += 20; actor.owes_amends = nobody; actor.last_robbed = nobody</does>
    <does>wronged_at(victim, actor) = -1000; friendship(victim, actor) += (10 - friendship(victim, actor)) * 0.2</does>
    <label>make amends to {victim}</label>
    <says>{actor} came to {victim} with an apology and 20 gold, and was forgiven.</says>
    <refusal>{actor} came to say sorry, but {victim} was not ready to hear it.</refusal>
  </action>

  <goal name="make_amends" priority="1.3" action="make_amends">
    <role name="victim" is="actor.owes_amends"/>
    <when>lives_here(actor.owes_amends) and time > actor.jailed_until + 30 and actor.gold >= 20 and is_about(victim)</when>
    <label>put things right</label>
  </goal>

  <!-- Someone who is jailed for an errand thinks the less of whoever sent them. -->

  <link name="put_up_by" to="character" private="true"/>

  <reaction on="did" to="theft, attack" who="actor">
    <does>self.put_up_by = if(patron == self, nobody, patron)</does>
  </reaction>

  <reaction on="did" to="arrest" who="target">
    <when>self.put_up_by != nobody</when>
    <does>friendship(self, self.put_up_by) -= 2; self.put_up_by = nobody</does>
  </reaction>

  <!-- Spite. The violent blame a spell in jail on whoever they were jailed for. -->

  <link name="resents" to="character" private="true"/>

  <reaction on="did" to="arrest" who="target">
    <when>self.aggressiveness >= 9 and self.friendliness &lt; 6 and self.accused_by is not lawman and whim(self) &lt; 0.35</when>
    <does>self.resents = self.accused_by; friendship(self, self.accused_by) -= 1</does>
  </reaction>

  <goal name="get_even" priority="2.8" action="attack">
    <role name="victim" is="actor.resents"/>
    <when>lives_here(actor.resents) and actor.happiness &lt;= 3 and actor.weapon >= 1</when>
    <label>get even for the time in jail</label>
  </goal>

  <reaction on="did" to="attack" who="patron">
    <does>self.resents = nobody</does>
  </reaction>
</storyworld>

<!-- The sheriff knows only what he sees and is told. `suspicion` is the punishment that he thinks
     someone has coming. It goes below zero when he learns that he punished them for nothing. -->
<storyworld>
  <reaction on="believed" to="theft">
    <when>self is lawman and actor != self and confidence >= 0.35</when>
    <does>suspicion(self, actor) += 1</does>
  </reaction>

  <reaction on="believed" to="assault">
    <when>self is lawman and actor != self and confidence >= 0.35</when>
    <does>suspicion(self, actor) += 2</does>
  </reaction>

  <reaction on="believed" to="killing">
    <when>self is lawman and actor != self and confidence >= 0.35</when>
    <does>suspicion(self, actor) += 6</does>
  </reaction>

  <reaction on="believed" to="crime">
    <when>self is lawman and actor != self and confidence >= 0.35</when>
    <does>actor.accused_by = target</does>
  </reaction>

  <!-- Reporting. Nobody complains of someone whom the law already has in hand. -->

  <reaction on="believed" to="crime, lie">
    <when>target == self and self is not lawman and teller is not lawman and not actor.wanted and not is_jailed(actor)</when>
    <does>self.has_grievance = true</does>
  </reaction>

  <action name="report" seconds="2" at="officer" holds="true">
    <role name="officer" type="lawman"/>
    <does>actor.has_grievance = false</does>
    <tells role="officer" about="crime, lie" concerning="actor"/>
    <label>complain to {officer}</label>
    <says>{actor} {cycle: went to {officer} with a complaint | took the matter to {officer} | complained to {officer}}.</says>
  </action>

  <goal name="report_a_wrong" priority="2.5" action="report">
    <when>actor.has_grievance and actor.integrity >= 3</when>
    <label>report a wrong</label>
  </goal>

  <!-- Investigating -->

  <reaction on="believed" to="crime">
    <when>self is lawman and (actor == nobody or confidence &lt; 0.35)</when>
    <does>self.case = target; self.case_opened = time</does>
  </reaction>

  <reaction on="believed" to="crime">
    <when>self is lawman and self.case == target and actor != nobody and confidence >= 0.35</when>
    <does>self.case = nobody</does>
  </reaction>

  <action name="question" by="lawman" seconds="3" at="witness" holds="true" retry="60">
    <role name="witness"/>
    <does>questioned(actor, witness) = time</does>
    <asks role="witness" about="crime, lie" rude="actor.aggressiveness >= 7 and friendship(actor, witness) &lt; 4"/>
    <label>question {witness}</label>
    <says>{actor} questioned {witness}.</says>
  </action>

  <goal name="investigate" by="lawman" priority="1.5" action="question">
    <role name="witness" prefer="if(is_jailed(witness), 10, 0) + 20 * whim(witness) - distance(actor, witness)"
          where="witness is not player and questioned(actor, witness) &lt; min(actor.case_opened, time - 20)"/>
    <when>actor.case != nobody and time &lt; actor.case_opened + 20</when>
    <label>ask {witness} what {witness:they} knows</label>
  </goal>

  <!-- Arresting -->

  <action name="post_notice" by="lawman">
    <role name="suspect" where="suspicion(actor, suspect) >= 1" else="he had changed his mind"/>
    <does>suspect.wanted = true</does>
    <label>declare {suspect} wanted</label>
    <says>{actor} declared {suspect} wanted.</says>
  </action>

  <action name="arrest" by="lawman" seconds="2" at="suspect" holds="true" delegable="true" creates="gold">
    <gate>actor.aggressiveness >= 6 and actor.integrity >= 8</gate>
    <gate in-person="true">actor.activeness >= 8</gate>
    <role name="suspect" where="suspicion(patron, suspect) >= 1" else="the case had fallen apart" interrupted="true"/>
    <let name="fine">min(suspect.gold, 30)</let>
    <let name="hours">20 * min(suspicion(patron, suspect), 7)</let>
    <cost>2</cost>
    <needs else="there was no warrant">suspect.wanted</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <does>suspect.wanted = false; suspect.jailed_until = max(time + hours, suspect.jailed_until)</does>
    <does>suspicion(patron, suspect) = 0; suspect.gold -= fine; actor.gold += fine; actor.gold += 30</does>
    <does>suspect.convictions += 1; suspect.lies_low_until = time + hours + 72; patron.has_locked_up = suspect</does>
    <does when="suspicion(patron, suspect) >= 2">suspect.weapon = 0</does>
    <tells role="suspect" about="crime" concerning="suspect"/>
    <label>arrest {suspect}</label>
    <says>{actor} arrested {suspect}{cycle: , and earned a bounty | , for a sentence of {hours} hours | , and locked {suspect} up | }.</says>
  </action>

  <goal name="earn_a_bounty" by="lawman" priority="3" action="arrest">
    <role name="suspect" where="suspicion(actor, suspect) >= 1" prefer="suspicion(actor, suspect)"/>
    <label>earn the bounty on {suspect}</label>
  </goal>

  <!-- A case is closed when the victim has been told. -->
  <link name="has_locked_up" of="lawman" to="character"/>

  <action name="close_case" by="lawman" seconds="2" at="victim" holds="true" retry="120">
    <role name="victim" is="actor.has_locked_up.accused_by"/>
    <does>actor.has_locked_up = nobody; victim.has_grievance = false; victim.happiness += 0.5</does>
    <tells role="victim" about="crime" concerning="victim"/>
    <label>bring word to {victim}</label>
    <says>{actor} brought {victim} word that {actor.has_locked_up} was behind bars.</says>
  </action>

  <goal name="close_a_case" by="lawman" priority="1.4" action="close_case">
    <when>is_jailed(actor.has_locked_up) and lives_here(actor.has_locked_up.accused_by) and actor.has_locked_up.accused_by != actor</when>
    <label>close the case</label>
  </goal>

  <action name="serve_time" seconds="10" at="jail" quiet="true" idle="true">
    <says>{actor} sat in jail.</says>
  </action>

  <goal name="serve_time" priority="100" action="serve_time">
    <when>is_jailed(actor)</when>
  </goal>

  <!-- Putting it right -->

  <action name="release" by="lawman" seconds="2" at="jail">
    <role name="prisoner" where="is_jailed(prisoner)" else="the sentence was over" interrupted="true"/>
    <let name="amends">min(actor.gold, 30)</let>
    <needs else="there was another charge">suspicion(actor, prisoner) &lt; 0</needs>
    <does>prisoner.jailed_until = time; suspicion(actor, prisoner) = 0; actor.gold -= amends; prisoner.gold += amends</does>
    <does>prisoner.convictions = max(prisoner.convictions - 1, 0)</does>
    <label>release {prisoner}</label>
    <says>{actor} released {prisoner}, and paid {amends} gold in amends.</says>
  </action>

  <action name="clear_name" by="lawman">
    <role name="accused" where="not is_jailed(accused)" else="they were in jail"/>
    <needs else="there was another charge">suspicion(actor, accused) &lt; 1</needs>
    <does>accused.wanted = false; suspicion(actor, accused) = 0</does>
    <does when="suspicion(actor, accused) &lt; 0">accused.convictions = max(accused.convictions - 1, 0)</does>
    <label>clear the name of {accused}</label>
    <says>{actor} let it be known that {accused} was innocent.</says>
  </action>

  <goal name="right_a_wrong" by="lawman" priority="4">
    <role name="innocent" where="suspicion(actor, innocent) &lt; if(innocent.wanted, 1, 0)"/>
    <wants>suspicion(actor, innocent) == 0 and not innocent.wanted</wants>
    <label>do right by {innocent}</label>
  </goal>

  <reaction on="did" to="release" who="target">
    <does>self.happiness += 2; friendship(self, actor) += warmer(self, actor, 0.1)</does>
  </reaction>
</storyworld>

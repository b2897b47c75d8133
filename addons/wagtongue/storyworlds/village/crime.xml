<!-- Theft and violence. A friend who is sent must pass each gate that is not `in-person`. -->
<storyworld>
  <define name="would_steal" takes="who: character">who.greed >= 1 and who.integrity &lt;= 1</define>
  <define name="is_easy_mark" takes="thief: character, mark: character">
    mark is not lawman and not is_jailed(mark) and (thief is player or friendship(thief, mark) &lt; 6)
  </define>
  <!-- The unhappy steal readily, unless the sheriff is after them. -->
  <define name="qualms" takes="who: character">4 * who.happiness + if(who.wanted, 60, 0) + 30 * whim(who)</define>
  <define name="dares_steal" takes="thief: character, sender: character">
    sender.thefts == 0 and time >= max(thief.lies_low_until, sender.lies_low_until)
  </define>
  <define name="blow" takes="who: character">5 + 20 * who.weapon + 10 * who.trained</define>

  <action name="steal" tags="theft" seconds="2" at="victim" delegable="true">
    <gate>would_steal(actor)</gate>
    <gate in-person="true">actor.activeness >= 8</gate>
    <role name="victim" where="is_easy_mark(patron, victim)" else="the chance had passed" prefer="victim.gold / 100 - friendship(patron, victim) + 3 * whim(victim)"/>
    <let name="loot">min(victim.gold, 40)</let>
    <cost>qualms(actor)</cost>
    <needs else="it was too soon after the last time">dares_steal(actor, patron) or patron is player</needs>
    <needs else="{victim} had nothing worth taking">victim.gold >= 10</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <does>victim.gold -= loot; actor.gold += loot</does>
    <does when="actor is player">pickings(actor, victim) += 1</does>
    <!-- A careless thief leaves a sign on the victim's purse, for a player who thinks to look. -->
    <trace on="victim" news="theft" shows="actor, victim" weight="0.6" when="whim(world) &lt; 0.3"/>
    <label>steal gold from {victim}</label>
    <says>{actor} stole {loot} gold from {victim}.</says>
  </action>

  <action name="steal_seeds" tags="theft" seconds="2" at="victim" delegable="true">
    <gate>would_steal(actor)</gate>
    <gate in-person="true">actor.activeness >= 8</gate>
    <role name="victim" where="is_easy_mark(patron, victim) and (victim is farmer or victim is grocer)" else="the chance had passed" prefer="3 * whim(victim) - friendship(patron, victim)"/>
    <cost>qualms(actor)</cost>
    <needs else="it was too soon after the last time">dares_steal(actor, patron) or patron is player</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <does>victim.seeds -= 30; actor.seeds += 30</does>
    <label>steal seeds from {victim}</label>
    <says>{actor} stole 30 seeds from {victim}.</says>
  </action>

  <action name="steal_product" tags="theft" seconds="2" at="victim" delegable="true">
    <gate>would_steal(actor)</gate>
    <gate in-person="true">actor.activeness >= 8</gate>
    <role name="victim" where="is_easy_mark(patron, victim) and (victim is farmer or victim is merchant)" else="the chance had passed" prefer="3 * whim(victim) - friendship(patron, victim)"/>
    <cost>qualms(actor)</cost>
    <needs else="it was too soon after the last time">dares_steal(actor, patron) or patron is player</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <does>victim.product -= 40; actor.product += 40</does>
    <label>steal produce from {victim}</label>
    <says>{actor} stole 40 produce from {victim}.</says>
  </action>

  <!-- One exchange of blows. A killing takes several, and the attacker may come off worse. -->
  <action name="attack" seconds="2" at="victim" holds="true" delegable="true">
    <gate>actor.aggressiveness >= 9 and actor.integrity &lt;= 1</gate>
    <gate in-person="true">actor.activeness >= 8</gate>
    <role name="victim" interrupted="true" candidates="1"/>
    <let name="hurt">blow(actor) + 10</let>
    <cost>5</cost>
    <needs else="{actor} had no weapon">actor.weapon >= 1</needs>
    <needs else="the rage had passed">patron.happiness &lt;= 3 or patron is player</needs>
    <needs else="{actor} was too badly hurt">actor.health > blow(victim)</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <does>victim.health -= hurt; victim.alive = victim.health > hurt; actor.health -= blow(victim)</does>
    <does when="actor is player">blows(actor, victim) += 1</does>
    <label>attack {victim}</label>
    <says>{actor} attacked {victim}.</says>
  </action>

  <upkeep name="wounds_heal" each="character" at="5">
    <when>self.health &lt; 100</when>
    <does>self.health += 25</does>
  </upkeep>
</storyworld>

<!-- The starter's storyworld: everything that its people can do, want, see and tell.
     Copy it out of `addons` before you change it. The editor's Story screen opens and checks it. -->
<storyworld name="hamlet" format="1">

  <!-- What there is -->

  <type name="local" is="character"/>
  <type name="lawman" is="local"/>

  <!-- A trait runs from 0 to 10, and becomes a slider on every NpcBrain. -->
  <trait name="honesty" default="8"/>
  <trait name="cheer"/>
  <good name="apples"/>
  <good name="gold" default="20"/>
  <relation name="trust" default="8" private="true"/>
  <!-- How many wrongs one character holds against another. -->
  <relation name="suspicion" default="0" min="-10" private="true"/>
  <flag name="has_news" private="true"/>
  <flag name="must_report" private="true"/>
  <!-- `time` is the hours since the start. An hour lasts ten seconds. -->
  <number name="jailed_until"/>
  <number name="lies_low_until" default="1"/>

  <!-- Positions are in metres. An NpcEntity with the same id moves a place to its own position. -->
  <place id="well" name="the well" x="0" y="-3"/>
  <place id="orchard" name="the orchard" x="-11" y="1"/>
  <place id="market" name="the market" x="11" y="-1"/>
  <place id="jail" name="the jail" x="11" y="7" radius="2"/>

  <!-- A stereotype is a set of starting values. `4..9` is drawn afresh for each character. -->
  <stereotype name="villager" share="4" type="local" home="well" speed="3" honesty="6..10" cheer="4..9" apples="0..1"/>
  <stereotype name="thief" share="1" type="local" home="well" speed="3" honesty="1" cheer="3"/>
  <stereotype name="constable" share="1" type="lawman" home="jail" honesty="10" cheer="5"/>

  <!-- The first player to join takes this id. -->
  <character id="player" name="the stranger" type="player" lies_low_until="0"/>

  <define name="is_jailed" takes="who: character">who.jailed_until > time</define>

  <!-- Work. A goal says what is wanted, and the planner chains actions and walks to reach it. -->

  <action name="pick" seconds="3" at="orchard" quiet="true">
    <does>actor.apples += 1</does>
    <label>pick an apple</label>
    <says>{actor} picked an apple.</says>
  </action>

  <!-- Goods never go below zero, so selling needs two apples without saying so. -->
  <action name="sell" seconds="3" at="market" quiet="true">
    <does>actor.apples -= 2; actor.gold += 10</does>
    <label>sell two apples</label>
    <says>{actor} sold two apples.</says>
  </action>

  <goal name="earn">
    <when>actor is not lawman</when>
    <wants>actor.gold >= now(actor.gold) + 10</wants>
    <label>earn some gold</label>
  </goal>

  <action name="keep_watch" by="lawman" seconds="4" at="spot" quiet="true" idle="true">
    <role name="spot" type="place"/>
    <label>keep watch</label>
    <says>{actor} kept watch at {spot}.</says>
  </action>

  <goal name="patrol" by="lawman" action="keep_watch">
    <role name="spot" type="place" prefer="whim(spot)"/>
  </goal>

  <!-- Theft. A gate is a test of personality: only the dishonest steal. Players pass every gate. -->

  <action name="steal" seconds="1" at="victim" holds="true">
    <gate>actor.honesty &lt;= 2</gate>
    <role name="victim" type="local" where="victim is not lawman"/>
    <needs else="it was too soon after the last time">time >= actor.lies_low_until</needs>
    <does>victim.gold -= 5; actor.gold += 5; actor.lies_low_until = time + 15</does>
    <label>steal from {victim}</label>
    <says>{actor} stole 5 gold from {victim}.</says>
  </action>

  <goal name="easy_money" priority="2" action="steal">
    <role name="victim" type="local" where="victim is not lawman and not is_jailed(victim)" prefer="whim(victim)"/>
    <when>actor.honesty &lt;= 2 and time >= actor.lies_low_until</when>
    <label>come by some easy money</label>
  </goal>

  <!-- Gossip. Only what is news can be seen, told or made up. -->

  <news name="theft" about="steal">
    <!-- The victim finds only that someone did it. Those close by see who. -->
    <noticed>self != target and distance(self, actor) &lt; 5</noticed>
    <secret>self == actor</secret>
    <says>{actor} stole from {target}</says>
  </news>

  <hearsay pause="0.5">
    <trust>trust(self, teller) / 10</trust>
    <!-- Nobody gossips to a prisoner, or to someone whom they suspect. -->
    <confides>suspicion(self, listener) &lt;= 0 and not is_jailed(listener)</confides>
  </hearsay>

  <!-- If the story proves false, the `+=` is taken back. -->
  <reaction on="believed" to="theft, lie">
    <when>actor != self</when>
    <does>suspicion(self, actor) += 1; self.has_news = true; self.must_report = teller is not lawman</does>
  </reaction>

  <reaction on="believed" to="lie">
    <does>trust(self, actor) -= 2</does>
  </reaction>

  <action name="chat" by="local" seconds="2" at="friend" holds="true" quiet="true">
    <role name="friend" type="local" where="suspicion(actor, friend) &lt;= 0" else="they were friends no longer"/>
    <does>actor.has_news = false</does>
    <tells role="friend" about="theft, lie"/>
    <label>chat with {friend}</label>
    <says>{actor} stopped to chat with {friend}.</says>
  </action>

  <goal name="spread_the_news" priority="3" action="chat">
    <role name="friend" type="local" where="suspicion(actor, friend) &lt;= 0 and not is_jailed(friend)" prefer="whim(friend)"/>
    <when>actor.has_news and actor is not lawman</when>
    <label>spread the news</label>
  </goal>

  <!-- The law. The constable knows only what she sees and is told. -->

  <action name="report" by="local" seconds="2" at="officer" holds="true" quiet="true">
    <role name="officer" type="lawman"/>
    <does>actor.must_report = false</does>
    <tells role="officer" about="theft, lie"/>
    <label>report to {officer}</label>
    <says>{actor} reported to {officer}.</says>
  </action>

  <goal name="tell_the_law" priority="4" action="report">
    <role name="officer" type="lawman"/>
    <when>actor.must_report and actor is not lawman</when>
    <label>tell {officer}</label>
  </goal>

  <action name="arrest" by="lawman" seconds="2" at="suspect" holds="true">
    <role name="suspect" where="suspicion(actor, suspect) >= 1" else="the case had fallen apart" interrupted="true"/>
    <does>suspect.jailed_until = time + 5; suspicion(actor, suspect) = 0</does>
    <label>arrest {suspect}</label>
    <says>{actor} arrested {suspect}.</says>
  </action>

  <goal name="catch_a_thief" by="lawman" priority="6" action="arrest">
    <role name="suspect" type="local" where="suspicion(actor, suspect) >= 1"/>
    <label>bring {suspect} to justice</label>
  </goal>

  <action name="sit" by="local" seconds="3" at="jail" quiet="true" idle="true">
    <label>sit in jail</label>
    <says>{actor} sat in jail.</says>
  </action>

  <goal name="serve_time" priority="9" action="sit">
    <when>is_jailed(actor)</when>
  </goal>

  <!-- No planner walks a player to jail, so a player pays instead. -->
  <action name="fine" by="lawman" seconds="1" at="suspect">
    <role name="suspect" type="player"/>
    <does>suspect.gold -= min(suspect.gold, 10); suspicion(actor, suspect) = 0</does>
    <label>fine {suspect}</label>
    <says>{actor} fined {suspect}.</says>
  </action>

  <goal name="punish_the_player" by="lawman" priority="5" action="fine">
    <role name="suspect" type="player" where="suspicion(actor, suspect) >= 1"/>
    <label>make {suspect} pay</label>
  </goal>

  <!-- Suspicion is below zero when someone was punished for a story that has since proved false. -->
  <action name="pardon" by="lawman" seconds="2" at="innocent" holds="true">
    <role name="innocent" interrupted="true"/>
    <does>innocent.jailed_until = 0; suspicion(actor, innocent) = 0</does>
    <label>pardon {innocent}</label>
    <says>{actor} declared {innocent} innocent.</says>
  </action>

  <goal name="right_a_wrong" by="lawman" priority="7" action="pardon">
    <role name="innocent" where="suspicion(actor, innocent) &lt; 0"/>
    <label>do right by {innocent}</label>
  </goal>

  <!-- Talking to the player. The reply of highest priority that fits is given. -->

  <reply name="in_jail" priority="3">
    <when>is_jailed(self)</when>
    <says>I tell you, I did nothing!</says>
  </reply>

  <reply name="ask_a_favour" priority="2" offers-quest="true"/>

  <reply name="wary" priority="1">
    <when>trust(self, player) &lt; 8</when>
    <says>You again. I know about your stories.</says>
  </reply>

  <reply name="greeting" priority="0">
    <says>Good day, stranger. Have you any news?</says>
  </reply>

  <!-- It is done when the victim believes a name, whether or not it is the right one. -->
  <quest name="find_the_thief">
    <story about="theft">So that is who it was. Take this for your trouble.</story>
    <when>victim == giver and culprit == nobody</when>
    <reward good="gold">5</reward>
    <title>Find out who robbed {giver}</title>
    <says>I have been robbed, and I never saw by whom. Would you ask around?</says>
  </quest>

  <!-- Barks, which the scene's NpcBarkBubbles shows. The one with the most conditions wins. -->
  <barks silence="40" rest="30"/>

  <bark name="greet">
    <when>listener != nobody</when>
    <says>{shuffle: Fine weather for apples. | Good day to you.}</says>
  </bark>

  <bark name="glower">
    <when>listener != nobody and suspicion(self, listener) > 0</when>
    <says>I have my eye on you, {listener}.</says>
  </bark>

  <bark name="see_a_theft" on="saw" to="theft">
    <says>I saw that, {culprit}!</says>
  </bark>

  <bark name="find_a_loss" on="inferred" to="theft">
    <says>My purse! {self.gold: 0=Not a coin | one=Only one coin | other=Only {self.gold} coins} left.</says>
  </bark>

  <bark name="arrest" starting="arrest">
    <says>Come along, {target}.</says>
  </bark>
</storyworld>

<!-- What villagers see, repeat, believe and lie about. -->
<storyworld>
  <hearsay memories="48" fade="1" pause="2">
    <trust>0.1 + 0.06 * trust(self, teller) + 0.04 * friendship(self, teller)</trust>
    <!-- People gossip to their friends, and the friendliest to anyone that they don't dislike. -->
    <confides>not is_night and friendship(self, listener) + self.friendliness / 3 >= 7</confides>
    <!-- Where to look for someone: at home, on their land, in the middle of the fields, then round about. -->
    <role name="haunt" type="place" candidates="16"
          where="if(is_jailed(sought), haunt == jail, haunt is not plot or haunt == plot28 or (sought is farmer and haunt.owner == sought))"
          prefer="if(haunt == sought.home or haunt is plot or haunt == square, 30, 0) + 10 * whim(haunt) - distance(self, haunt)"/>
  </hearsay>

  <!-- From 0 to 1: how much one character minds what befalls another. -->
  <define name="care" takes="who: character, other: character">if(who == other, 1, friendship(who, other) / 10)</define>
  <define name="concern" takes="who: character, victim: character">3 * care(who, victim) + if(who is lawman, 4, 0)</define>
  <define name="is_awake" takes="who: character">not (is_night and who.place == who.home)</define>
  <define name="covers_for" takes="who: character, culprit: character">
    who == culprit or (who.integrity &lt;= 3 and friendship(who, culprit) >= 7)
  </define>

  <news name="theft" tags="crime" about="theft">
    <importance>2 + concern(self, target)</importance>
    <noticed>self is player or (is_awake(self) and whim(actor) &lt; 0.3)</noticed>
    <secret>covers_for(self, actor)</secret>
    <says>{actor} stole from {target}</says>
    <phrase>{actor} robbed {target}</phrase>
    <phrase>{actor} is a thief</phrase>
  </news>

  <news name="assault" tags="crime" about="attack">
    <importance>4 + concern(self, target)</importance>
    <noticed>is_awake(self) or self == target</noticed>
    <secret>covers_for(self, actor)</secret>
    <says>{actor} attacked {target}</says>
    <phrase>{actor} hit|beat|assaulted {target}</phrase>
  </news>

  <news name="killing" tags="crime" on="died">
    <importance>12 + concern(self, target)</importance>
    <noticed>is_awake(self)</noticed>
    <secret>covers_for(self, actor)</secret>
    <says>{actor} killed {target}</says>
    <phrase>{actor} murdered {target}</phrase>
  </news>

  <news name="threat" about="intimidate">
    <importance>3 * care(self, target) - 1</importance>
    <secret>self == actor</secret>
    <says>{actor} threatened {target}</says>
  </news>

  <news name="lie" replaces="true">
    <importance>3 + concern(self, target)</importance>
    <says>{actor} lied about {target}</says>
  </news>

  <!-- Lies -->

  <lie name="hide_a_crime" about="crime">
    <role name="scapegoat" where="scapegoat is not lawman" prefer="2 * whim(scapegoat) - friendship(self, scapegoat)"/>
    <when>culprit == self and self.integrity &lt;= 3 and asked and whim(listener) &lt; 0.12</when>
    <label>escape the blame</label>
  </lie>

  <lie name="harm_an_enemy" about="crime">
    <role name="enemy" where="friendship(self, enemy) &lt;= 3 and enemy is not lawman" prefer="-friendship(self, enemy)"/>
    <when>culprit == nobody and self.integrity &lt;= 2 and whim(self) &lt; 0.1</when>
    <label>harm an enemy</label>
  </lie>

  <lie name="slander" invents="theft">
    <role name="enemy" where="friendship(self, enemy) &lt;= 2 and enemy is not lawman" prefer="-friendship(self, enemy)"/>
    <role name="mark" type="merchant" prefer="whim(mark)"/>
    <when>self.integrity &lt;= 1 and self.happiness &lt; 2.5 and whim(self) &lt; 0.05</when>
    <label>blacken a name</label>
  </lie>

  <lie name="spite" about="crime">
    <role name="anyone" prefer="whim(anyone)"/>
    <when>rude and victim != self and self.integrity + friendship(self, listener) &lt; 8 and whim(self) &lt; 0.05</when>
    <label>spite a rude questioner</label>
  </lie>

  <!-- Believing. `confidence` carries the trust in the teller. All of this is undone if the story proves false. -->

  <reaction on="believed" to="theft, threat">
    <when>actor != self</when>
    <does>friendship(self, actor) -= cooler(self, actor, 0.2 * confidence * care(self, target) * care(self, target))</does>
  </reaction>

  <reaction on="believed" to="assault, killing">
    <when>actor != self</when>
    <does>friendship(self, actor) -= cooler(self, actor, 0.4 * confidence * care(self, target))</does>
  </reaction>

  <reaction on="believed" to="crime">
    <when>actor != self</when>
    <does>actor.repute -= 0.3 * confidence; trust(self, actor) -= trust(self, actor) * 0.1 * confidence</does>
  </reaction>

  <reaction on="believed" to="lie">
    <does>trust(self, actor) -= trust(self, actor) * 0.4 * confidence; actor.repute -= 0.2 * confidence</does>
    <does>friendship(self, actor) -= cooler(self, actor, 0.2 * confidence * care(self, target))</does>
  </reaction>

  <reaction on="demanded" who="target">
    <does>friendship(self, actor) -= 0.5</does>
  </reaction>

  <reaction on="accused" who="target">
    <does>self.happiness -= 1; friendship(self, actor) -= cooler(self, actor, 0.3)</does>
  </reaction>

  <!-- Noise. Drink makes one face much like another, and blots out the rest. -->

  <noise name="blurred_faces" kind="divergence" news="theft, assault" chance="self.drinks / 12">
    <protects>toward == self</protects>
  </noise>

  <noise name="blackouts" kind="omission" at="memory" news="theft, threat" chance="if(self is drinker, 0.1, 0)"/>
</storyworld>

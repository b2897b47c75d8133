<!-- Reactions. Warmth and ill will grow in proportion to the room left, so they seldom pin. -->
<storyworld>
  <!-- Scales every change of feeling below. -->
  <temper>0.5 + self.emotional_instability / 10</temper>

  <define name="warmer" takes="a: character, b: character, share">(10 - friendship(a, b)) * share</define>
  <define name="cooler" takes="a: character, b: character, share">friendship(a, b) * share</define>

  <reaction on="achieved" to="more_gold, more_product, more_seeds, more_land, collect_taxes, earn_a_bounty">
    <does>self.happiness += 0.1</does>
  </reaction>

  <upkeep name="moods_settle" each="character" at="5">
    <does>self.happiness += (5 - self.happiness) * 0.25</does>
  </upkeep>

  <!-- Deals and favours -->

  <reaction on="did" to="deal, favour" who="actor">
    <does>self.happiness += 0.1; friendship(self, target) += warmer(self, target, 0.03)</does>
  </reaction>

  <reaction on="did" to="deal" who="target">
    <does>friendship(self, actor) += warmer(self, actor, 0.02)</does>
  </reaction>

  <reaction on="did" to="favour" who="target">
    <does>friendship(self, actor) -= cooler(self, actor, 0.03)</does>
  </reaction>

  <reaction on="did" to="hand_over" who="target">
    <does>friendship(self, actor) += warmer(self, actor, 0.1)</does>
  </reaction>

  <reaction on="refused" who="actor">
    <does>self.happiness -= 0.4; friendship(self, target) -= cooler(self, target, 0.08)</does>
  </reaction>

  <action name="make_peace" seconds="3" at="other" holds="true" retry="240">
    <role name="other"/>
    <needs else="there was no quarrel to mend">min(friendship(actor, other), friendship(other, actor)) &lt; 4</needs>
    <needs else="the hurt was too fresh">not is_smarting(actor, other)</needs>
    <consent>other.happiness + other.friendliness >= 9 and not is_smarting(other, actor)</consent>
    <does>actor.gold -= 5; other.gold += 5</does>
    <does>friendship(actor, other) += warmer(actor, other, 0.3); friendship(other, actor) += warmer(other, actor, 0.15)</does>
    <does>wronged_at(actor, other) = -1000; wronged_at(other, actor) = -1000</does>
    <label>make peace with {other}</label>
    <says>{actor} made peace with {other}, with 5 gold for a drink.</says>
    <refusal>{actor} tried to make peace, but {other} would have none of it.</refusal>
  </action>

  <!-- Taxes -->

  <reaction on="did" to="collect_tax" who="target">
    <does>self.happiness -= self.greed / 10; friendship(self, actor) -= cooler(self, actor, 0.04)</does>
  </reaction>

  <reaction on="did" to="ask_nicely" who="target">
    <does>friendship(self, actor) += warmer(self, actor, 0.1)</does>
  </reaction>

  <reaction on="did" to="intimidate" who="target">
    <does>self.happiness -= 1.5; friendship(self, actor) -= cooler(self, actor, 0.3)</does>
  </reaction>

  <!-- Crime. A victim always feels the loss. Whom they blame is in hearsay.xml. -->

  <reaction on="did" to="theft" who="target">
    <does>self.happiness -= 1.5</does>
  </reaction>

  <reaction on="did" to="theft" who="patron">
    <does>self.thefts += 1; self.lies_low_until = time + 24 + 96 * whim(target)</does>
  </reaction>

  <reaction on="did" to="attack" who="target">
    <does>self.happiness -= 2</does>
  </reaction>

  <!-- Landing a blow vents some of the anger, so most fights stop short of a killing. -->
  <reaction on="did" to="attack" who="patron">
    <does>self.happiness += 0.35 * whim(target)</does>
  </reaction>

  <reaction on="died">
    <does>self.killer = target</does>
  </reaction>

  <reaction on="did" to="arrest" who="target">
    <does>self.happiness -= 2 + min(self.convictions, 2) / 4; friendship(self, actor) -= cooler(self, actor, 0.15)</does>
  </reaction>

  <!-- The player -->

  <reaction on="talked" to="annoyed">
    <does>self.happiness -= 0.2; friendship(self, target) -= 0.5</does>
  </reaction>

  <reaction on="quest_accepted">
    <does>friendship(self, target) += 0.2</does>
  </reaction>

  <reaction on="quest_declined">
    <does>friendship(self, target) -= 0.4</does>
  </reaction>

  <reaction on="quest_completed">
    <does>self.happiness += 1; friendship(self, target) += 1.5</does>
  </reaction>

  <reaction on="quest_completed" to="fetch, deliver, find, clear">
    <does>target.repute += 0.6</does>
  </reaction>

  <reaction on="quest_failed" to="collect" who="target">
    <does>self.collects_from = nobody</does>
  </reaction>

  <reaction on="quest_dropped" to="collect" who="target">
    <does>self.collects_from = nobody</does>
  </reaction>

  <reaction on="quest_failed">
    <does>self.happiness -= 0.5; friendship(self, target) -= 1.5; target.repute -= 0.5</does>
  </reaction>
</storyworld>

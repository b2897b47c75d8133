<!-- Work, buying, selling and taxes. On an errand the friend is `actor` and the sender `patron`. -->
<storyworld>
  <define name="deals_with" takes="who: character, other: character, least_friendship">
    friendship(who, other) >= least_friendship and not bears_grudge(who, other)
  </define>

  <action name="send_friend" tags="favour" seconds="2" at="friend" sends="friend" errand-priority="4" retry="120">
    <role name="friend" where="friendship(actor, friend) >= 6.5 and not bears_grudge(actor, friend)" else="they had fallen out" prefer="friendship(actor, friend)" candidates="2"/>
    <cost>3 * actor.activeness</cost>
    <needs else="{friend} was not to be had">is_about(friend)</needs>
    <!-- The word may reach the friend between agreeing and setting out. -->
    <needs else="{friend} had just had bad news">wrongs(friend, actor) &lt; 1 or time > wronged_at(friend, actor) + 0.5</needs>
    <consent>
      friendship(friend, actor) + friend.friendliness + friend.happiness >= 14 + 4 * friend.favours and not bears_grudge(friend, actor)
    </consent>
    <does>friend.favours += 1</does>
    <label>ask {friend}</label>
  </action>

  <action name="work" by="farmer, player" seconds="6" at="plot" delegable="true" creates="product" destroys="seeds">
    <role name="plot" type="plot" where="plot.owner == patron" else="it had changed hands" prefer="whim(plot)" candidates="2"/>
    <let name="harvest">10 * min(patron.land, 8)</let>
    <cost>effort(actor, 6)</cost>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <does>actor.seeds -= 10; actor.product += harvest</does>
    <label>work {plot}</label>
    <says>{actor} worked {plot} and harvested {harvest} produce.</says>
  </action>

  <action name="hunt" by="woodsman" seconds="10" at="forest" creates="product">
    <cost>effort(actor, 6)</cost>
    <does>actor.product += 30</does>
    <says>{actor} hunted in the forest.</says>
  </action>

  <action name="forge" by="smith" seconds="15" at="actor.home" creates="blades">
    <does>actor.blades += 1</does>
    <label>forge a blade</label>
    <says>{actor} forged a blade.</says>
  </action>

  <!-- Selling -->

  <action name="sell" tags="deal" seconds="3" at="buyer" delegable="true">
    <role name="buyer" type="merchant" prefer="friendship(actor, buyer)"/>
    <cost>effort(actor, 3)</cost>
    <needs else="{buyer} had shut up shop">is_open(buyer)</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <consent>deals_with(buyer, actor, 2) and buyer.product &lt; 520 - 20 * buyer.greed</consent>
    <does>actor.product -= 40; buyer.product += 40; buyer.gold -= 30; actor.gold += 30</does>
    <label>sell produce to {buyer} (40 for 30 gold)</label>
    <says>{actor} sold 40 produce to {buyer} for 30 gold.</says>
    <refusal>{buyer} refused to buy any produce from {actor}.</refusal>
  </action>

  <action name="sell_seeds" tags="deal" by="farmer, player" seconds="3" at="buyer" delegable="true">
    <role name="buyer" type="grocer"/>
    <cost>effort(actor, 5)</cost>
    <needs else="{buyer} had shut up shop">is_open(buyer)</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <consent>deals_with(buyer, actor, 3)</consent>
    <does>actor.seeds -= 30; buyer.seeds += 30; buyer.gold -= 10; actor.gold += 10</does>
    <does>patron.seeds_for_sale -= 30; buyer.seeds_for_sale += 30</does>
    <label>sell seeds to {buyer} (30 for 10 gold)</label>
    <says>{actor} sold 30 seeds to {buyer} for 10 gold.</says>
  </action>

  <action name="sell_land" tags="deal" by="farmer, player" seconds="4" at="buyer">
    <!-- Land is the last thing that anyone sells. -->
    <gate>actor.gold &lt; max(20, actor.tax_due) and actor.product &lt; 40 and actor.land > 2</gate>
    <role name="plot" type="plot" where="plot.owner == actor" prefer="distance(actor.home, plot)" candidates="1"/>
    <role name="buyer" type="baron"/>
    <let name="price">floor(actor.value * 0.8)</let>
    <cost>20 + 5 * actor.greed</cost>
    <needs else="{buyer} was not receiving">is_about(buyer)</needs>
    <!-- Cheap land tempts a greedy baron, whatever he thinks of the seller. -->
    <consent>buyer.greed >= 7 or deals_with(buyer, actor, 2)</consent>
    <does>plot.owner = buyer; actor.sellable_land -= 1; buyer.sellable_land += 1</does>
    <does>buyer.gold -= price; actor.gold += price</does>
    <label>sell {plot} to {buyer} ({price} gold)</label>
    <says>{actor} sold {plot} to {buyer} for {price} gold.</says>
  </action>

  <!-- Pedlars come by day. Their prices are poor, but they keep a village with no merchant alive. -->
  <action name="sell_to_pedlar" seconds="3" at="square" creates="gold" destroys="product">
    <cost>effort(actor, 6)</cost>
    <needs else="the pedlars had gone">is_trading_hour</needs>
    <does>actor.product -= 40; actor.gold += 20</does>
    <label>sell produce to a pedlar (40 for 20 gold)</label>
    <says>{actor} sold 40 produce to a pedlar for 20 gold.</says>
  </action>

  <action name="buy_from_pedlar" by="farmer, player" seconds="3" at="square" creates="seeds" destroys="gold">
    <cost>effort(actor, 12)</cost>
    <needs else="the pedlars had gone">is_trading_hour</needs>
    <does>actor.gold -= 20; actor.seeds += 30</does>
    <label>buy seeds from a pedlar (30 for 20 gold)</label>
    <says>{actor} bought 30 seeds from a pedlar for 20 gold.</says>
  </action>

  <!-- Buying -->

  <action name="buy_seeds" tags="deal" by="farmer, player" seconds="3" at="seller" delegable="true">
    <role name="seller" where="seller.seeds_for_sale >= 30 and not bears_grudge(actor, seller)" else="they had all been sold" prefer="friendship(actor, seller)"/>
    <cost>effort(actor, 3)</cost>
    <needs else="{seller} was not selling at that hour">if(seller is merchant, is_open(seller), is_about(seller))</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <consent>deals_with(seller, actor, 2)</consent>
    <does>seller.seeds -= 30; actor.seeds += 30; actor.gold -= 15; seller.gold += 15</does>
    <does>seller.seeds_for_sale -= 30</does>
    <label>buy seeds from {seller} (30 for 15 gold)</label>
    <says>{actor} bought 30 seeds from {seller} for 15 gold.</says>
  </action>

  <action name="buy_product" tags="deal" seconds="3" at="seller" delegable="true">
    <role name="seller" type="merchant" prefer="friendship(actor, seller)"/>
    <cost>effort(actor, 3) + if(patron is farmer or patron is woodsman, 60, 0)</cost>
    <needs else="there was enough in the larder">patron.product &lt; 15 or patron is player</needs>
    <needs else="{seller} had shut up shop">is_open(seller)</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <consent>deals_with(seller, actor, 2)</consent>
    <does>seller.product -= 20; actor.product += 20; actor.gold -= 20; seller.gold += 20</does>
    <label>buy produce from {seller} (20 for 20 gold)</label>
    <says>{actor} bought 20 produce from {seller} for 20 gold.</says>
  </action>

  <action name="buy_land" tags="deal" by="farmer, player" seconds="4" at="seller" delegable="true">
    <role name="seller" where="seller.sellable_land > 0 and seller.land > 2" else="no more was for sale" prefer="friendship(actor, seller) + whim(seller)"/>
    <role name="plot" type="plot" where="plot.owner == seller" else="it had just been sold" prefer="-distance(patron.home, plot)" candidates="1"/>
    <cost>effort(actor, 4)</cost>
    <needs else="{seller} was not receiving">is_about(seller)</needs>
    <needs else="{actor} had fallen out with {patron}">will_serve(actor, patron)</needs>
    <needs else="{patron} had been turned off the land">not patron.is_evicted</needs>
    <!-- Land is sold by the baron, by the lazy to a friend or for greed, and by anyone in want. -->
    <consent>
      not bears_grudge(seller, actor) and (
        (seller is baron and friendship(seller, actor) >= 3)
        or (seller.activeness &lt;= 4 and (friendship(seller, actor) >= 7 or seller.greed >= 7))
        or (seller.gold &lt; 30 and seller.seeds &lt; 10)
      )
    </consent>
    <does>plot.owner = patron; seller.sellable_land -= 1; patron.sellable_land += 1</does>
    <does>actor.gold -= seller.value; seller.gold += seller.value</does>
    <label>buy {plot} from {seller} ({seller.value} gold)</label>
    <says>{actor} bought {plot} from {seller} for {seller.value} gold.</says>
    <refusal>{seller} refused to sell {actor} any land.</refusal>
  </action>

  <action name="buy_weapon" tags="deal" seconds="3" at="seller" destroys="blades">
    <role name="seller" type="smith"/>
    <cost>effort(actor, 3)</cost>
    <needs else="{seller} had shut up shop">is_open(seller)</needs>
    <needs else="one weapon is enough">actor.weapon == 0</needs>
    <consent>deals_with(seller, actor, 4) and not actor.wanted</consent>
    <does>seller.blades -= 1; actor.weapon = 1; actor.gold -= 60; seller.gold += 60</does>
    <label>buy a blade from {seller} (60 gold)</label>
    <says>{actor} bought a blade from {seller} for 60 gold.</says>
  </action>

  <action name="train" by="player" seconds="4" at="trainer">
    <role name="trainer" type="woodsman"/>
    <consent>actor.repute >= 6 and not actor.wanted</consent>
    <does>actor.trained += 1; actor.gold -= 20; trainer.gold += 20</does>
    <label>train with {trainer} (20 gold)</label>
    <says>{trainer} taught {actor} to fight, for 20 gold.</says>
    <refusal>{trainer} would not train {actor}, who is not yet well enough thought of.</refusal>
  </action>

  <!-- Taxes. When a plain demand is refused, the baron tries charm or threats. -->

  <action name="collect_tax" tags="tax" by="baron" seconds="3" at="payer" retry="60">
    <role name="payer" where="payer.tax_due > 0"/>
    <cost>2</cost>
    <consent>payer.integrity + friendship(payer, actor) >= payer.greed + 8 - payer.happiness</consent>
    <does>payer.gold -= payer.tax_due; actor.gold += payer.tax_due; payer.tax_due = 0</does>
    <label>collect tax from {payer}</label>
    <says>{actor} collected {payer.tax_due} gold in tax from {payer}.</says>
  </action>

  <action name="ask_nicely" tags="tax" by="baron" seconds="4" at="payer" retry="60">
    <role name="payer" where="payer.tax_due > 0"/>
    <let name="half">floor(payer.tax_due / 2)</let>
    <cost>18 - actor.friendliness - 6 * whim(payer)</cost>
    <consent>payer.friendliness + friendship(payer, actor) + payer.happiness >= 11</consent>
    <does>payer.gold -= half; actor.gold += half; payer.tax_due = 0</does>
    <label>ask {payer} nicely for the tax</label>
    <says>{actor} asked {payer} nicely, and settled for {half} gold of the tax.</says>
  </action>

  <action name="intimidate" by="baron" seconds="4" at="payer" retry="60">
    <role name="payer" where="payer.tax_due > 0"/>
    <let name="taken">min(payer.tax_due, payer.gold)</let>
    <cost>16 - actor.aggressiveness</cost>
    <consent>payer.aggressiveness + payer.trained &lt; actor.aggressiveness + 8 - payer.happiness</consent>
    <does>payer.gold -= taken; actor.gold += taken; payer.tax_due = 0</does>
    <label>frighten the tax out of {payer}</label>
    <says>{actor} threatened {payer}, and came away with {taken} gold in tax.</says>
  </action>

  <!-- The economy's other sources and sinks. -->

  <upkeep name="taxes_fall_due" each="farmer" at="7" every="48">
    <does>self.tax_due += 8 * self.land</does>
  </upkeep>

  <upkeep name="wages" each="lawman" at="5" creates="gold">
    <does>self.gold += 10</does>
  </upkeep>

  <upkeep name="supper" each="character" at="21" destroys="product">
    <when>self is not player</when>
    <does>self.product -= min(self.product, 10)</does>
  </upkeep>

  <upkeep name="good_living" each="character" at="5" destroys="gold">
    <when>self.gold > 150 and self is not player and self is not merchant</when>
    <does>self.gold -= (self.gold - 150) * 0.3</does>
  </upkeep>

  <upkeep name="parish_dole" each="character" at="5" creates="gold">
    <when>self.gold &lt; 25 and self is not player</when>
    <does>self.gold += 20</does>
  </upkeep>

  <upkeep name="the_carter_calls" each="merchant" at="5" creates="gold, product" destroys="gold, product, blades">
    <does>self.product = 80; self.gold = 400 + self.gold * 0.25; self.blades -= max(self.blades - 2, 0)</does>
  </upkeep>

  <upkeep name="seeds_arrive" each="grocer" at="5" creates="seeds" destroys="seeds">
    <does>self.seeds = 300; self.seeds_for_sale = 300</does>
  </upkeep>

  <upkeep name="land_is_forfeit" each="plot" at="5">
    <when>self.owner.is_evicted</when>
    <does>self.owner = land_baron; land_baron.sellable_land += 1</does>
  </upkeep>

  <upkeep name="land_reverts" each="plot" at="5">
    <when>not self.owner.alive and land_baron.alive</when>
    <does>self.owner = land_baron; land_baron.sellable_land += 1</does>
    <says>{self}, left by {self.owner}, reverted to {land_baron}.</says>
  </upkeep>
</storyworld>

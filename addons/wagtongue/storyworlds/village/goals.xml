<!-- What villagers want, and the quests that they make of it. Equal priorities are a toss-up. -->
<storyworld>
  <goal name="more_gold">
    <when>actor is not merchant and actor.gold &lt; enough_gold(actor)</when>
    <wants>actor.gold >= now(actor.gold) + 20</wants>
    <label>earn more gold</label>

    <quest name="deliver_produce" kind="deliver" motive="profit" receiver="buyer" hours="30">
      <role name="buyer" type="merchant" prefer="friendship(giver, buyer)"/>
      <when>friendship(giver, player) >= 5</when>
      <starts>giver.product -= 40; player.product += 40</starts>
      <does>player.product -= 40; buyer.product += 40; buyer.gold -= 30; giver.gold += 30</does>
      <reward good="gold">10</reward>
      <title>Deliver 40 produce to {buyer}</title>
      <says>I have 40 produce for {buyer}, and no time to take it. Will you? I'll pay 10 gold.</says>
      <reminder>{buyer} is still waiting for my 40 produce.</reminder>
      <thanks>From {giver}? Good. I'll see that you are both paid.</thanks>
    </quest>
  </goal>

  <goal name="more_product">
    <when>actor.product &lt; if(actor is farmer or actor is woodsman, 30 + 10 * actor.activeness, 15)</when>
    <wants>actor.product >= now(actor.product) + 20</wants>
    <label>get more produce</label>

    <quest name="fetch_produce" kind="fetch" motive="hunger" hours="30">
      <when>friendship(giver, player) >= 3</when>
      <does>player.product -= 20; giver.product += 20</does>
      <reward good="gold">30</reward>
      <title>Bring 20 produce to {giver}</title>
      <says>I could do with more produce, to eat or to sell. Would you bring me 20? The shops have it. I'll pay 30 gold.</says>
      <reminder>I still need those 20 produce. The shops open at eight.</reminder>
      <thanks>Just what I wanted. Here is your gold.</thanks>
    </quest>
  </goal>

  <goal name="more_seeds" by="farmer">
    <when>actor.land > 0 and actor.seeds &lt; 40</when>
    <wants>actor.seeds >= now(actor.seeds) + 30</wants>
    <label>get more seeds</label>

    <quest name="fetch_seeds" kind="fetch" motive="livelihood" hours="30">
      <when>friendship(giver, player) >= 3</when>
      <does>player.seeds -= 30; giver.seeds += 30</does>
      <reward good="gold">25</reward>
      <title>Bring 30 seeds to {giver}</title>
      <says>I'm nearly out of seeds. Would you fetch me 30 from the shop? I'll pay 25 gold.</says>
      <reminder>I still need those 30 seeds. The shop opens at eight.</reminder>
      <thanks>Just in time for sowing. Here is your gold.</thanks>
    </quest>
  </goal>

  <goal name="more_land" by="farmer">
    <when>actor.gold >= 160 and not actor.is_evicted and actor.land &lt; 2 + actor.greed * 0.7</when>
    <wants>actor.land > now(actor.land)</wants>
    <label>own more land</label>
  </goal>

  <goal name="sell_spare_seeds" by="farmer" priority="0.8" action="sell_seeds">
    <when>actor.seeds_for_sale >= 30 and actor.seeds >= 60 and actor.gold &lt; 60 and is_trading_hour</when>
    <label>sell some spare seed</label>
  </goal>

  <goal name="meet_the_tax" by="farmer" priority="1.2" action="sell_land">
    <when>actor.tax_due > actor.gold and actor.product &lt; 40 and actor.sellable_land > 0 and actor.land > 2</when>
    <label>raise the money for the tax</label>
  </goal>

  <goal name="mend_a_quarrel" priority="0.7" action="make_peace" pause="480">
    <role name="other" where="friendship(actor, other) &lt; 3.5 and other is not player and is_about(other) and not bears_grudge(actor, other)" prefer="whim(other)" candidates="1"/>
    <when>actor.friendliness >= 6 and actor.happiness >= 5 and hour >= 16 and whim(actor) &lt; 0.1</when>
    <label>make peace with {other}</label>
  </goal>

  <!-- Happiness restrains killing. -->
  <define name="is_murderous" takes="who: character">who.aggressiveness >= 7 and who.integrity &lt;= 4 and who.happiness &lt;= 2.5</define>

  <goal name="kill_enemy" priority="3">
    <role name="enemy" where="friendship(actor, enemy) &lt;= 2" prefer="2 * whim(enemy) - friendship(actor, enemy)" candidates="2"/>
    <when>is_murderous(actor)</when>
    <wants>not enemy.alive</wants>
    <label>be rid of {enemy}</label>

    <quest name="kill_enemy" kind="kill" motive="hatred" hours="48">
      <when>friendship(giver, player) > 2</when>
      <reward good="gold">min(giver.gold, 100)</reward>
      <title>Kill {enemy}</title>
      <says>{enemy} has crossed me for the last time. See to it, and I'll make it worth your while.</says>
      <reminder>{enemy} is still breathing.</reminder>
      <thanks>So it's done. Take this, and we never spoke.</thanks>
    </quest>
  </goal>

  <goal name="collect_taxes" by="baron" priority="2">
    <role name="payer" type="farmer" where="payer.tax_due > 0 and is_about(payer)" prefer="payer.tax_due"/>
    <wants>payer.tax_due == 0</wants>
    <label>get the tax that {payer} owes</label>

    <quest name="collect_a_tax" kind="collect" motive="profit" hours="30">
      <when>friendship(giver, player) >= 3</when>
      <starts>player.collects_from = payer; player.collected = 0</starts>
      <needs>payer.tax_due == 0</needs>
      <does>player.gold -= player.collected; giver.gold += player.collected; player.collects_from = nobody</does>
      <reward good="gold">10</reward>
      <title>Collect the tax from {payer}</title>
      <says>{payer} owes me {payer.tax_due} gold. Bring it to me, and 10 of it is yours.</says>
      <reminder>I am still waiting for what {payer} owes.</reminder>
      <thanks>Every coin. You may be useful yet.</thanks>
    </quest>
  </goal>
</storyworld>

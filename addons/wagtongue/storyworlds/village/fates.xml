<!-- What changes a life for good: a household made or broken, a thief reformed, a trade lost, a departure, a newcomer. -->
<storyworld>
  <!-- Households. Two farmers who are dear to each other share a house, until one tires of the other's crimes. -->

  <link name="partner" to="character"/>
  <link name="own_house" to="place"/>

  <action name="move_in" by="farmer" seconds="3" at="sweetheart" holds="true" retry="1200">
    <role name="sweetheart" type="farmer" where="sweetheart.partner == nobody" else="{sweetheart} had chosen another"/>
    <needs else="{actor} was spoken for">actor.partner == nobody</needs>
    <consent>friendship(sweetheart, actor) >= 5 and not bears_grudge(sweetheart, actor)</consent>
    <does>actor.partner = sweetheart; sweetheart.partner = actor; actor.own_house = actor.home; actor.home = sweetheart.home</does>
    <label>set up house with {sweetheart}</label>
    <says>{actor} set up house with {sweetheart} at {sweetheart.home}.</says>
    <refusal>{actor} asked to share a house with {sweetheart}, and was turned down.</refusal>
  </action>

  <goal name="settle_down" by="farmer" priority="1.2" action="move_in">
    <role name="sweetheart" type="farmer" candidates="1" prefer="friendship(actor, sweetheart)"
          where="friendship(actor, sweetheart) >= 8 and sweetheart.partner == nobody and not bears_grudge(actor, sweetheart)"/>
    <when>hour >= 18 and day >= 3 and actor.partner == nobody and actor.own_house == nobody and actor.friendliness >= 6 and whim(actor) &lt; 0.03</when>
    <label>settle down</label>
  </goal>

  <flag name="has_had_enough" private="true"/>

  <reaction on="believed" to="crime">
    <when>actor != nobody and actor == self.partner and (actor.convictions >= 1 or target == self)</when>
    <does>self.has_had_enough = true</does>
  </reaction>

  <action name="move_out" by="farmer" seconds="4" at="actor.home">
    <role name="partner" is="actor.partner"/>
    <does when="actor.own_house != nobody">actor.home = actor.own_house</does>
    <does when="partner.own_house != nobody">partner.home = partner.own_house</does>
    <does>actor.partner = nobody; partner.partner = nobody; actor.has_had_enough = false</does>
    <does>friendship(actor, partner) = min(friendship(actor, partner), 3); friendship(partner, actor) -= 3; partner.happiness -= 2</does>
    <label>part from {partner}</label>
    <says>{actor} would no longer share a roof with {partner}.</says>
  </action>

  <goal name="break_up" by="farmer" priority="2" action="move_out">
    <when>actor.has_had_enough and lives_here(actor.partner)</when>
    <label>be done with a criminal</label>
  </goal>

  <!-- A thief who is forgiven after a second conviction may take it to heart. -->

  <flag name="is_chastened" private="true"/>

  <reaction on="did" to="make_amends" who="actor">
    <when>self.convictions >= 2 and would_steal(self) and whim(target) &lt; 0.6</when>
    <does>self.is_chastened = true</does>
  </reaction>

  <action name="go_straight">
    <needs else="{actor} had no wish to">actor.is_chastened</needs>
    <does>actor.integrity = 5; actor.is_chastened = false</does>
    <says>{actor} swore off thieving for good.</says>
  </action>

  <goal name="turn_over_a_new_leaf" priority="2" action="go_straight">
    <when>actor.is_chastened</when>
  </goal>

  <!-- A trade lost. The baron may turn a farmer off the land from a third conviction on, to live by odd jobs. -->

  <flag name="is_evicted"/>
  <link name="evicts" of="baron" to="character"/>

  <reaction on="did" to="arrest" who="target">
    <when>self is farmer and self.convictions >= 3 and not self.is_evicted and whim(actor) &lt; 0.5</when>
    <does>land_baron.evicts = self</does>
  </reaction>

  <action name="evict" by="baron" seconds="3" at="tenant" holds="true">
    <role name="tenant" is="actor.evicts"/>
    <does>tenant.is_evicted = true; actor.evicts = nobody; tenant.tax_due = 0; tenant.sellable_land = 0; tenant.happiness -= 1.5</does>
    <does>friendship(tenant, actor) -= 1</does>
    <label>turn {tenant} off the land</label>
    <says>{actor} turned {tenant} off the land for good, after {tenant.convictions} convictions.</says>
  </action>

  <goal name="be_rid_of_a_felon" by="baron" priority="2.5" action="evict">
    <when>actor.evicts.convictions >= 3 and not is_jailed(actor.evicts)</when>
    <label>be rid of a felon</label>
  </goal>

  <action name="do_odd_jobs" by="farmer" seconds="20" at="square" creates="gold">
    <gate>actor.is_evicted</gate>
    <cost>effort(actor, 20)</cost>
    <needs else="nobody was hiring at that hour">is_trading_hour</needs>
    <does>actor.gold += 20</does>
    <says>{actor} did odd jobs about the square, for 20 gold.</says>
  </action>

  <!-- A game that has bodies only for its own cast sets this. Then nobody leaves, and nobody new comes. -->
  <flag name="cast_is_fixed" of="world" external="true"/>

  <!-- A departure. Someone with no land has little to stay for. -->

  <action name="leave_the_village" by="farmer" seconds="2" at="forest">
    <does>actor.has_left = true; actor leaves</does>
    <says>{actor} took the forest road out of the village, and did not come back.</says>
  </action>

  <goal name="start_afresh" by="farmer" priority="2" action="leave_the_village">
    <when>actor.is_evicted and hour &lt; 9 and not actor.wanted and whim(actor) &lt; 0.08 and not world.cast_is_fixed</when>
    <label>start afresh</label>
  </goal>

  <!-- A newcomer. The baron finds a tenant for a house that a farmer has left, or died in. -->

  <type name="tenant" is="farmer"/>
  <link name="to_let" of="baron" to="place"/>

  <reaction on="did" to="leave_the_village">
    <when>self.partner == nobody</when>
    <does>land_baron.to_let = self.home</does>
  </reaction>

  <reaction on="died">
    <when>self is farmer and self.partner == nobody</when>
    <does>land_baron.to_let = self.home</does>
  </reaction>

  <action name="let_a_farm" by="baron" seconds="3" at="square" creates="gold, seeds, product">
    <needs else="there was no house to let">actor.to_let != nobody</needs>
    <does>create tenant at square; tenant.home = actor.to_let; actor.to_let = nobody</does>
    <label>let {actor.to_let}</label>
    <says>{actor} let {actor.to_let} to a newcomer, {tenant}.</says>
  </action>

  <goal name="find_a_tenant" by="baron" priority="1.5" action="let_a_farm">
    <when>actor.to_let != nobody and hour >= 10 and hour &lt; 13 and whim(actor) &lt; 0.15 and not world.cast_is_fixed</when>
    <label>fill an empty house</label>
  </goal>
</storyworld>

<!-- Presents and evenings out lead to a proposal, and that to a wedding. -->
<storyworld>
  <flag name="single"/>
  <!-- The one who proposed holds this, and arranges the wedding. -->
  <link name="betrothed" to="character"/>
  <link name="spouse" to="character"/>
  <number name="rebuffed_on"/>

  <define name="could_court" takes="one: character, other: character">
    one.single and other.single and one.home != other.home
  </define>

  <goal name="bring_a_present" by="villager" action="give" pause="3000">
    <role name="to" where="could_court(actor, to) and friendship(actor, to) >= 6" prefer="friendship(actor, to)" candidates="1"/>
    <role name="item" type="kind" where="taste(to, item) > 0 and is_open(item.sold_at)" prefer="whim(item)"/>
    <when>during(15:00, 16:00) and actor.gold >= 60</when>
    <label>please {to}</label>
  </goal>

  <action name="walk_out" by="villager" at="inn" seconds="25" retry="600">
    <role name="partner" type="villager" joins="friendship(partner, actor) + 4 * whim(actor) >= 5.5"/>
    <does>friendship(actor, partner) += whim(partner); friendship(partner, actor) += whim(actor)</does>
    <says>{actor} and {partner} spent the evening at the inn.</says>
    <refusal>{actor} asked {partner} out, and was turned down.</refusal>
  </action>
  <goal name="court" by="villager" action="walk_out" pause="1500">
    <role name="partner" where="could_court(actor, partner)" prefer="friendship(actor, partner) + 2 * whim(partner)" candidates="1"/>
    <when>during(19:30, 20:00) and is_open(inn) and whim(day) &lt; 0.3 and actor.rebuffed_on != day</when>
    <label>go out with {partner}</label>
  </goal>
  <reaction on="refused" to="walk_out"><does>self.rebuffed_on = day</does></reaction>

  <action name="propose" by="villager" at="pier" seconds="10" retry="3000">
    <role name="partner" where="could_court(actor, partner)" joins="friendship(partner, actor) >= 9"/>
    <does>actor.betrothed = partner; actor.single = false; partner.single = false</does>
    <says>{actor} asked {partner} for {partner:their} hand, on the pier.</says>
  </action>
  <goal name="propose" by="villager" action="propose" priority="1.5">
    <role name="partner" where="could_court(actor, partner) and friendship(actor, partner) >= 9 and friendship(partner, actor) >= 9"/>
    <when>during(19:30, 20:30) and not world.raining and whim(day) &lt; 0.1</when>
  </goal>

  <action name="marry" by="villager" at="hall" seconds="25">
    <role name="partner" is="actor.betrothed" joins="true"/>
    <role name="mayor" is="edda" joins="true"/>
    <does>actor.spouse = partner; partner.spouse = actor; actor.betrothed = nobody</does>
    <does>actor.home = partner.home</does>
    <does>for kin in villager where kin.home == partner.home: friendship(kin, actor) += 2</does>
    <says>{actor} and {partner} were married by {mayor}.</says>
  </action>
  <goal name="marry" by="villager" action="marry" priority="1.5">
    <when>actor.betrothed != nobody and weekday == sunday and during(11:00, 13:00)</when>
  </goal>

  <news name="engagement" about="propose">
    <importance>6</importance>
    <says>{actor} is to marry {target}</says>
  </news>
  <reply name="news" priority="1" tells-news="true"/>

  <arc name="romance" hours="1400">
    <role name="one"/><role name="other"/>
    <event to="give" actor="one" target="other"/>
    <event to="propose" actor="one" target="other"/>
    <says>{one} won {other} with presents.</says>
  </arc>
</storyworld>

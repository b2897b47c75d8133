<!-- A shop is open in its hours, if its keeper is in. -->
<storyworld>
  <type name="shop" is="place">
    <link name="keeper" to="character"/>
    <number name="opens"/>
    <number name="closes"/>
    <number name="closed_on"/>
  </type>
  <link name="sold_at" of="kind" to="shop"/>

  <define name="is_open" takes="it: shop">
    during(it.opens, it.closes) and weekday != it.closed_on and it.keeper.place == it
  </define>

  <action name="buy" at="item.sold_at" seconds="3" amount="1" quiet="true">
    <role name="item" type="kind" where="item.sold_at != nobody"/>
    <let name="shop">item.sold_at</let>
    <needs else="{shop} was shut">is_open(shop)</needs>
    <does>actor.gold -= amount * item.price; stock(actor, item) += amount</does>
    <label>buy {item} ({item.price} gold)</label>
    <says>{actor} bought {item}.</says>
  </action>

  <action name="sell" by="player" at="square" amount="1">
    <role name="item" type="kind" where="stock(actor, item) > 0"/>
    <needs else="it was not market day">weekday == saturday and during(10:00, 13:00)</needs>
    <does>stock(actor, item) -= amount; actor.gold += amount * floor(item.price / 2)</does>
    <label>sell {item}</label>
    <says>{actor} sold {item} at the market.</says>
  </action>

  <reply name="opening_hours" priority="0.5">
    <role name="shop" type="shop" where="shop.keeper == self"/>
    <says>I keep {shop} from {clock(shop.opens)} to {clock(shop.closes)}.</says>
  </reply>
</storyworld>

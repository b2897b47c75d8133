<!-- Three zones, each with a scene. The positions here serve until a scene's nodes give better ones. -->
<storyworld name="three_scenes" format="1">
  <clock start-hour="8" day-seconds="1200"/>
  <number name="speed" replaces="true" default="2.5" min="0" max="1000"/>
  <number name="radius" of="place" replaces="true" default="1" min="0" max="1000"/>
  <type name="keeper" is="character"/>
  <type name="villager" is="character"/>
  <good name="bread"/>
  <good name="meals"/>

  <place id="table" name="the table" zone="house" x="3.5" y="3.5"/>
  <place id="counter" name="the counter" zone="shop" x="5.5" y="4.5"/>
  <place id="till" name="the till" zone="shop" x="5.5" y="2.3" radius="0.3"/>

  <passage id="house_door" name="the house door"
    from="street" from-x="4.5" from-y="5.6" to="house" to-x="5.5" to-y="6.3"/>
  <passage id="shop_door" name="the shop door"
    from="street" from-x="19.5" from-y="5.6" to="shop" to-x="5.5" to-y="6.3"
    needs="hour >= 7 and hour &lt; 20" free-return="true"/>

  <character id="mira" name="Mira" pronoun="she" type="villager" home="table" bread="1"/>
  <character id="odo" name="Odo" pronoun="he" type="keeper" home="till"/>

  <action name="buy" by="villager" seconds="4" at="counter">
    <does>actor.bread += 1</does>
    <label>buy a loaf</label>
    <says>{actor} bought a loaf.</says>
  </action>
  <action name="eat" by="villager" seconds="3" at="table">
    <does>actor.bread -= 1; actor.meals += 1</does>
    <label>eat</label>
    <says>{actor} ate the last of the bread.</says>
  </action>
  <goal name="meal" by="villager"><wants>actor.meals > now(actor.meals)</wants></goal>
</storyworld>

<!-- Three zones that the 2D example has scenes for, and the rest of the valley down the lane. -->
<storyworld>
  <place id="square" name="the square" zone="street" x="16" y="9" radius="2"/>
  <place id="farm" name="the farmhouse" zone="house" x="3.5" y="3.5"/>
  <place id="store" name="the store" type="shop" zone="shop" x="5.5" y="4.5"
         keeper="pia" opens="9:00" closes="17:30" closed_on="wednesday"/>
  <place id="inn" name="the inn" type="shop" zone="valley" x="10" y="-12"
         keeper="gus" opens="12:00" closes="22:00" closed_on="monday"/>
  <place id="hall" name="the hall" zone="valley" x="-8" y="-14"/>
  <place id="forge" name="the forge" zone="valley" x="24" y="0"/>
  <place id="field" name="the field" zone="valley" x="-14" y="10"/>
  <place id="hut" name="the hut" zone="valley" x="6" y="18"/>
  <place id="pier" name="the pier" zone="valley" x="24" y="22"/>

  <passage id="house_door" name="the house door" from="street" from-x="4.5" from-y="5.6" to="house" to-x="5.5" to-y="6.3"/>
  <passage id="shop_door" name="the shop door" from="street" from-x="19.5" from-y="5.6" to="shop" to-x="5.5" to-y="6.3"/>
  <passage id="lane" name="the lane" from="street" from-x="21.5" from-y="8.5" to="valley" to-x="0" to-y="0"/>
</storyworld>

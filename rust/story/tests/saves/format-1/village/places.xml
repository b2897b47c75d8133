<!-- Positions are in metres. An NpcEntity with the same id moves a place to its own position. -->
<storyworld>
  <!-- plot1 to plot48, in six rows of eight. -->
  <grid id="plot" type="plot" columns="8" rows="6" spacing="5" x="-17.5" y="-37"/>

  <place id="square" name="the square" x="0" y="0" radius="4"/>
  <place id="shop" name="the shop" x="-10" y="-4"/>
  <place id="smithy" name="the smithy" x="10" y="-4"/>
  <place id="tavern" name="the tavern" x="-10" y="7"/>
  <place id="jail" name="the jail" x="11" y="7"/>
  <place id="manor" name="the manor" x="0" y="12"/>
  <place id="forest" name="the forest" x="30" y="-8"/>
  <place id="lodge" name="the lodge" x="22" y="2"/>
  <place id="shack" name="the shack" x="-21" y="2"/>

  <place id="house1" type="house" name="the willow cottage" x="-24" y="-25"/>
  <place id="house2" type="house" name="the stone cottage" x="24" y="-22"/>
  <place id="house3" type="house" name="the crooked cottage" x="24" y="-34"/>
  <place id="house4" type="house" name="the low cottage" x="-24" y="-13"/>
</storyworld>

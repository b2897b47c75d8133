<storyworld>
  <!-- A brain that names no stereotype is given one, in these shares. -->
  <stereotype name="farmer" share="12" type="farmer" home="any house" land="3" sellable_land="1"
              gold="80..200" seeds="20..60" product="20..80"
              friendliness="4..9" greed="2..7" aggressiveness="1..5" activeness="4..10"
              emotional_instability="2..8" integrity="5..10"/>
  <stereotype name="rogue" share="2" type="farmer" home="any house" land="2" sellable_land="1" weapon="1"
              gold="40..120" seeds="10..40" product="10..40"
              friendliness="1..4" greed="7..10" aggressiveness="7..10" activeness="8..10"
              emotional_instability="5..9" integrity="0..1"/>
  <stereotype name="shopkeeper" share="3" type="grocer" home="shop"
              gold="500" seeds="300" seeds_for_sale="300" product="80" friendliness="5..9" greed="4..8"/>
  <stereotype name="blacksmith" share="1" type="smith" home="smithy" weapon="1"
              gold="500" product="80" blades="2" friendliness="3..7" greed="3..7"/>
  <stereotype name="sheriff" share="1" type="lawman" home="jail" weapon="1" trained="1"
              gold="100" product="30" aggressiveness="6..8" activeness="8..10" integrity="8..10"/>
  <stereotype name="hunter" share="1" type="woodsman" home="lodge" weapon="1" trained="2"
              gold="80" product="40" aggressiveness="5..7" activeness="7..10" integrity="7..10"/>
  <stereotype name="drunk" share="1" type="drinker" home="shack"
              gold="30" product="20" friendliness="7..10" activeness="1..3" integrity="1..5"/>
  <stereotype name="traveller" share="1" type="player" gold="120"/>

  <character id="farmer1" file="cast/farmer1.xml"/>
  <character id="farmer2" file="cast/farmer2.xml"/>
  <character id="farmer3" file="cast/farmer3.xml"/>
  <character id="farmer4" file="cast/farmer4.xml"/>
  <character id="land_baron" file="cast/land_baron.xml"/>
  <character id="blacksmith" file="cast/blacksmith.xml"/>
  <character id="shopkeeper" file="cast/shopkeeper.xml"/>
  <character id="sheriff" file="cast/sheriff.xml"/>
  <character id="hunter" file="cast/hunter.xml"/>
  <character id="drunk" file="cast/drunk.xml"/>

  <!-- The first player to join takes this id. -->
  <character id="player" name="the stranger" stereotype="traveller" place="square"/>
</storyworld>

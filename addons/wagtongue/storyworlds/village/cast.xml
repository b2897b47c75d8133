<storyworld>
  <!-- Once the posts in settlement.xml are filled, newcomers are given these, in their shares. -->
  <stereotype name="farmer" share="12" type="farmer, neighbour" orientation="good"
              home="any house" land="3" sellable_land="1"
              gold="80..200" seeds="20..60" product="20..80"
              friendliness="4..9" greed="2..7" aggressiveness="1..5" activeness="4..10"
              emotional_instability="2..8" integrity="5..10"/>
  <stereotype name="rogue" share="2" type="farmer, neighbour" orientation="bad"
              home="any house" land="2" sellable_land="1" weapon="1"
              gold="40..120" seeds="10..40" product="10..40"
              friendliness="1..4" greed="7..10" aggressiveness="7..10" activeness="8..10"
              emotional_instability="5..9" integrity="0..1"/>
  <stereotype name="shopkeeper" share="2" type="grocer, neighbour" orientation="random" home="shop"
              gold="500" seeds="300" seeds_for_sale="300" product="80" friendliness="5..9" greed="4..8"/>
  <stereotype name="blacksmith" share="1" type="smith, neighbour" orientation="good" home="smithy" weapon="1"
              gold="500" product="80" blades="2" friendliness="3..7" greed="3..7"/>
  <stereotype name="sheriff" share="1" type="lawman, neighbour" orientation="good" home="jail" hat="wide" weapon="1" trained="1"
              gold="100" product="30" aggressiveness="6..8" activeness="8..10" integrity="8..10"/>
  <stereotype name="hunter" share="1" type="woodsman, neighbour" orientation="random" home="lodge" weapon="1" trained="2"
              gold="80" product="40" aggressiveness="5..7" activeness="7..10" integrity="7..10"/>
  <stereotype name="drunk" share="1" type="drinker, neighbour" orientation="random" home="shack"
              gold="30" product="20" friendliness="7..10" activeness="1..3" integrity="1..5"/>
  <stereotype name="baron" type="baron, neighbour" orientation="random" home="manor" trained="1" sellable_land="10"
              gold="300..500" product="60" friendliness="3..6" greed="7..10" aggressiveness="4..7" activeness="5..8" integrity="4..7"/>
  <stereotype name="traveller" share="1" type="player" gold="120"/>
  <!-- Only the baron brings these in. -->
  <stereotype name="tenant" type="tenant" land="3" sellable_land="1" gold="60..160" seeds="20..60" product="20..60"
              friendliness="2..9" greed="2..9" aggressiveness="1..7" activeness="6..10"
              emotional_instability="2..8" integrity="0..8"/>

  <character id="farmer1" file="cast/farmer1.xml" pronoun="she"
             skin="#e8b98f" hair_colour="#8a4b24" hair_style="bun" height="0.98" girth="0.95" clothes_colour="#4f8a4b" hat="straw"/>
  <character id="farmer2" file="cast/farmer2.xml" pronoun="he"
             skin="#b97a4e" hair_colour="#2b211c" hair_style="curly" height="1" girth="1.2" clothes_colour="#c9a23f" hat="straw"/>
  <character id="farmer3" file="cast/farmer3.xml" pronoun="he"
             skin="#f6d9c0" hair_colour="#2b211c" hair_style="long" height="1.08" girth="0.9" clothes_colour="#3d3a45" hat="hood"/>
  <character id="farmer4" file="cast/farmer4.xml" pronoun="she"
             skin="#f6d9c0" hair_colour="#d9b457" hair_style="long" height="0.92" girth="0.95" clothes_colour="#c9733f" hat="none"/>
  <character id="land_baron" file="cast/land_baron.xml" pronoun="he"
             skin="#e8b98f" hair_colour="#b8b4ac" hair_style="short" height="1.03" girth="1.2" clothes_colour="#6d3f8c" hat="cap"/>
  <character id="blacksmith" file="cast/blacksmith.xml" pronoun="she"
             skin="#8a5636" hair_colour="#2b211c" hair_style="bun" height="1.08" girth="1.12" clothes_colour="#7a5a3c" hat="none"/>
  <character id="shopkeeper" file="cast/shopkeeper.xml" pronoun="he"
             skin="#d49a6a" hair_colour="#553623" hair_style="bald" height="0.94" girth="1.1" clothes_colour="#d8d0bc" hat="none"/>
  <character id="sheriff" file="cast/sheriff.xml" pronoun="he"
             skin="#5c3a24" hair_colour="#2b211c" hair_style="short" height="1.08" girth="1.03" clothes_colour="#3f629c" hat="wide"/>
  <character id="hunter" file="cast/hunter.xml" pronoun="she"
             skin="#e8b98f" hair_colour="#b5442a" hair_style="long" height="1.02" girth="0.88" clothes_colour="#4f8a4b" hat="hood"/>
  <character id="drunk" file="cast/drunk.xml" pronoun="he"
             skin="#f6d9c0" hair_colour="#b8b4ac" hair_style="curly" height="0.93" girth="1.08" clothes_colour="#a63d3d" hat="none"/>

  <!-- The first player to join takes this id. -->
  <character id="player" name="the stranger" stereotype="traveller" place="square"/>
</storyworld>

<!-- The shape of a day. Sleep and shop hours outrank the five goals, and idling comes last. -->
<storyworld>
  <!-- Someone who gets home after dawn has only a nap. -->
  <action name="sleep" until="if(is_night, 6, hour + 0.1)" at="actor.home" quiet="true" silent="true">
    <needs else="it was already day">is_night or hour &lt; 7</needs>
    <says>{actor} slept at {actor.home}.</says>
  </action>

  <goal name="sleep" priority="9" action="sleep">
    <when>is_night</when>
  </goal>

  <action name="mind_shop" by="merchant" seconds="6" at="actor.home" quiet="true" idle="true">
    <label>mind {actor.home}</label>
    <says>{actor} minded {actor.home}.</says>
  </action>

  <goal name="keep_shop" by="merchant" priority="5" action="mind_shop">
    <when>hour >= 7 and hour &lt; 18</when>
  </goal>

  <goal name="keep_blades_in_stock" by="smith" priority="6" action="forge">
    <when>is_trading_hour and actor.blades &lt; 4</when>
  </goal>

  <action name="patrol" by="lawman" seconds="4" at="beat" quiet="true">
    <role name="beat" type="place" where="beat is not plot" prefer="whim(beat)" candidates="1"/>
    <label>patrol {beat}</label>
    <says>{actor} patrolled {beat}.</says>
  </action>

  <goal name="patrol" by="lawman" priority="0.5" action="patrol"/>

  <action name="drink" seconds="10" at="tavern" quiet="true" idle="true" destroys="gold">
    <needs else="the tavern was shut">hour >= 11</needs>
    <does>actor.gold -= 4; actor.happiness += 0.2; actor.drinks += 1</does>
    <label>have a drink</label>
    <says>{actor} had a drink at the tavern.</says>
  </action>

  <goal name="unwind" priority="if(actor is drinker, 0.9, 0.7 + whim(actor) / 2)" action="drink">
    <when>if(actor is drinker, hour >= 12 and actor.drinks &lt; 5, hour >= 18 and hour &lt; 21 and actor.drinks == 0)</when>
  </goal>

  <action name="draw_water" seconds="4" at="square" quiet="true">
    <does>actor.has_water = true</does>
    <says>{actor} drew water at the well.</says>
  </action>

  <goal name="fetch_water" priority="0.3">
    <when>actor is not merchant and actor is not lawman</when>
    <wants>actor.has_water</wants>
  </goal>

  <action name="loaf" seconds="6" at="haunt" quiet="true" idle="true">
    <role name="haunt" type="place" where="haunt == square or haunt == actor.home" prefer="whim(haunt)" candidates="1"/>
    <label>pass the time at {haunt}</label>
    <says>{actor} passed the time at {haunt}.</says>
  </action>

  <goal name="pass_the_time" priority="0" action="loaf"/>

  <upkeep name="a_new_day" each="character" at="5">
    <does>self.favours = 0; self.has_water = false; self.drinks = 0; self.thefts = 0</does>
  </upkeep>
</storyworld>

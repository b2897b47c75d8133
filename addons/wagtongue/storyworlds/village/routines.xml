<!-- The shape of a day. Sleep and shop hours outrank the five goals, and idling comes last. -->
<storyworld>
  <action name="sleep" until="6" at="actor.home" quiet="true">
    <needs else="it was already day">is_night or hour &lt; 7</needs>
    <says>{actor} slept at {actor.home}.</says>
  </action>

  <goal name="sleep" priority="9" action="sleep">
    <when>is_night</when>
  </goal>

  <action name="mind_shop" by="merchant" seconds="8" at="actor.home" quiet="true" idle="true">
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
    <role name="beat" type="place" where="beat is not plot and beat != actor.place" prefer="whim(beat)" candidates="1"/>
    <label>patrol {beat}</label>
    <says>{actor} patrolled {beat}.</says>
  </action>

  <goal name="patrol" by="lawman" priority="0.5" action="patrol"/>

  <action name="drink" seconds="10" at="tavern" idle="true" destroys="gold">
    <does>actor.gold -= 4; actor.happiness += 0.3</does>
    <label>have a drink</label>
    <says>{actor} had a drink at the tavern.</says>
  </action>

  <goal name="unwind" priority="if(actor is drinker, 0.9, 0.7 + whim(actor) / 2)" action="drink">
    <when>(hour >= 18 or (actor is drinker and hour >= 11)) and whim(tavern) &lt; 0.7</when>
  </goal>

  <action name="loaf" seconds="6" at="haunt" quiet="true" idle="true">
    <role name="haunt" type="place" where="haunt == square or haunt == actor.home" prefer="whim(haunt)" candidates="1"/>
    <label>pass the time at {haunt}</label>
    <says>{actor} passed the time at {haunt}.</says>
  </action>

  <goal name="pass_the_time" priority="0" action="loaf"/>
</storyworld>

<!-- The built-in valley, whose street, farmhouse and store each have a scene, and a lodger to follow. -->
<storyworld name="three_scenes" format="1">
  <include storyworld="valley"/>
  <clock start-hour="8" day-seconds="1200" ticks-per-second="20"/>
  <number name="speed" replaces="true" default="2.5" min="0" max="1000"/>
  <number name="radius" of="place" replaces="true" default="1" min="0" max="1000"/>
  <good name="bread"/>
  <good name="meals"/>

  <character id="mira" name="Mira" pronoun="she" home="farm" bread="1"/>

  <action name="buy_bread" by="mira" seconds="4" at="store">
    <does>actor.bread += 1</does>
    <label>buy a loaf</label>
    <says>{actor} bought a loaf.</says>
  </action>
  <action name="eat" by="mira" seconds="3" at="farm">
    <does>actor.bread -= 1; actor.meals += 1</does>
    <label>eat</label>
    <says>{actor} ate the last of the bread.</says>
  </action>
  <goal name="meal" by="mira"><wants>actor.meals > now(actor.meals)</wants></goal>
</storyworld>

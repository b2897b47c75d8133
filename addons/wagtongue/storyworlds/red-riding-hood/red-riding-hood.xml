<!-- Two characters with conflicting goals take turns, each planning afresh through its own noise.
     With no noise there is only one story, and the wolf wins it. -->
<storyworld name="red-riding-hood" format="1">
  <turns/>

  <!-- Nobody walks freely: the only way to get about is along a path. -->
  <number name="speed" replaces="true" default="0" min="0"/>
  <relation name="path" of="place" default="0" max="1"/>
  <number name="danger" of="place"/>
  <flag name="flowers" of="place"/>
  <flag name="has_flowers"/>
  <number name="tension" min="0" clamp="true"/>

  <place id="house" name="the house" x="0" y="0"><path with="woods">1</path></place>
  <place id="woods" name="the woods" x="20" y="0" danger="3">
    <path with="house">1</path> <path with="bridge">1</path> <path with="church">1</path> <path with="marsh">1</path>
  </place>
  <place id="church" name="the church" x="30" y="-15" danger="2" flowers="true">
    <path with="woods">1</path> <path with="bridge">1</path>
  </place>
  <place id="marsh" name="the marsh" x="30" y="15" danger="4">
    <path with="woods">1</path> <path with="bridge">1</path>
  </place>
  <place id="bridge" name="the bridge" x="40" y="0" danger="1">
    <path with="woods">1</path> <path with="church">1</path> <path with="marsh">1</path> <path with="grandma">1</path>
  </place>
  <place id="grandma" name="Grandma's" x="60" y="0"><path with="bridge">1</path></place>

  <character id="girl" name="Red Riding Hood" place="house" goals="visit_grandma" actions="move, pick"/>
  <character id="wolf" name="the wolf" place="bridge" goals="eat_the_girl" actions="move, kill"/>

  <action name="move" seconds="2">
    <role name="to" type="place" candidates="8"/>
    <role name="from" type="place" candidates="8" where="path(from, to) == 1" else="there was no such path"/>
    <needs>actor.place == from</needs>
    <does>actor.place = to; actor.tension += to.danger</does>
    <label>go from {from} to {to}</label>
    <says>{actor} went from {from} to {to}.</says>
  </action>

  <action name="pick" seconds="2" at="spot">
    <role name="spot" type="place" candidates="8"/>
    <needs else="none grew there">spot.flowers</needs>
    <does>spot.flowers = false; actor.has_flowers = true</does>
    <label>pick flowers at {spot}</label>
    <says>{actor} picked flowers at {spot}.</says>
  </action>

  <action name="kill" seconds="2" at="victim">
    <role name="victim"/>
    <does>victim.alive = false</does>
    <says>{actor} fell upon {victim} at {actor.place}.</says>
  </action>

  <goal name="visit_grandma" planner="graphplan">
    <wants>actor.has_flowers and actor.place == grandma</wants>
    <label>take flowers to Grandma</label>
  </goal>

  <goal name="eat_the_girl" planner="graphplan">
    <wants>not girl.alive</wants>
  </goal>

  <!-- Each turn some paths are overlooked. The flowers may be remembered somewhere else, and are then
       found there, as in the paper. Both chances are fitted to its results. -->
  <noise kind="omission" property="path" chance="0.25" connected="true"/>
  <noise kind="divergence" at="memory" property="flowers" chance="0.9" comes-true="true" obtainable="visit_grandma"/>

  <!-- Either goal, once reached, puts the other out of reach. -->
  <ending name="wolf_wins">
    <when>girl.place != nobody and not girl.alive</when>
    <says>The wolf won, at tension {wolf.tension} to her {girl.tension}.</says>
  </ending>

  <ending name="girl_wins">
    <when>girl.has_flowers and girl.place == grandma</when>
    <says>Grandma got her flowers, at tension {girl.tension} to the wolf's {wolf.tension}.</says>
  </ending>

  <measure name="tension" label="Tension" each="character">self.tension</measure>
</storyworld>

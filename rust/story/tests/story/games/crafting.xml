<storyworld name="emberdale" format="1">
  <good name="gold"/>
  <good name="log"/><good name="plank"/><good name="handle"/><good name="charcoal"/>
  <good name="ore"/><good name="ingot"/><good name="nail"/><good name="steel"/><good name="blade"/><good name="sword"/>
  <good name="wheat"/><good name="flour"/><good name="water"/><good name="bread"/><good name="berries"/>
  <good name="flax"/><good name="thread"/><good name="cloth"/><good name="shirt"/><good name="chair"/>
  <good name="clay"/><good name="pot"/>
  <good name="axe" max="1"/><good name="pick" max="1"/><good name="hammer" max="1"/>
  <good name="edge" noun="uses left in the axe"/>
  <good name="cottages"/>
  <number name="hunger" min="0" max="100" clamp="true" default="20"/>
  <number name="fatigue" min="0" max="100" clamp="true"/>
  <number name="dream" default="1500"/>
  <define name="load" takes="w: character">w.log + w.plank + w.handle + w.charcoal + w.ore + w.ingot + w.steel + w.blade + w.sword + w.wheat + w.flour + w.water + w.bread + w.flax + w.thread + w.cloth + w.shirt + w.chair + w.clay + w.pot</define>
  <define name="has_room" takes="w: character, n">load(w) + n &lt;= 10</define>
  <type name="smith" is="character"/><type name="carpenter" is="character"/><type name="baker" is="character"/>
  <type name="weaver" is="character"/><type name="potter" is="character"/><type name="jack" is="character"/>
  <place id="market" name="the market" x="0" y="0"/>
  <place id="forest" name="the forest" x="-30" y="10"/>
  <place id="mine" name="the mine" x="-25" y="-25"/>
  <place id="forge" name="the forge" x="-10" y="-8"/>
  <place id="workshop" name="the workshop" x="-10" y="8"/>
  <place id="field" name="the field" x="25" y="10"/>
  <place id="mill" name="the mill" x="18" y="-5"/>
  <place id="river" name="the river" x="15" y="-18"/>
  <place id="kiln" name="the kiln" x="5" y="-10"/>
  <place id="houses" name="the houses" x="0" y="14"/>
  <character id="sven" name="Sven" type="smith" home="houses" gold="40" dream="3000"/>
  <character id="cora" name="Cora" type="carpenter" home="houses" gold="10"/>
  <character id="bea" name="Bea" type="baker" home="houses" gold="5" dream="800"/>
  <character id="wyn" name="Wyn" type="weaver" home="houses" gold="20"/>
  <character id="pia" name="Pia" type="potter" home="houses" gold="0"/>
  <character id="jak" name="Jak" type="jack" home="houses" gold="0" dream="5000"/>

  <action name="gather_sticks" seconds="6" at="forest"><needs>has_room(actor,1)</needs><does>actor.log += 1</does><says>{actor} gathered deadwood.</says></action>
  <action name="chop" seconds="3" at="forest"><needs>actor.axe >= 1 and has_room(actor,2)</needs><does>actor.log += 2; actor.edge -= 1</does><says>{actor} felled a tree.</says></action>
  <action name="sharpen" seconds="2" at="forge"><needs>actor.axe >= 1</needs><does>actor.edge = 8</does><says>{actor} sharpened the axe.</says></action>
  <action name="saw" by="carpenter, jack, smith" seconds="2" at="workshop"><needs>has_room(actor,1)</needs><does>actor.log -= 1; actor.plank += 2</does><says>{actor} sawed planks.</says></action>
  <action name="carve" by="carpenter, jack, smith" seconds="2" at="workshop"><does>actor.plank -= 1; actor.handle += 1</does><says>{actor} carved a handle.</says></action>
  <action name="burn" by="smith, jack, potter, carpenter" seconds="2" at="kiln"><does>actor.log -= 1; actor.charcoal += 1</does><says>{actor} burnt charcoal.</says></action>
  <action name="dig_ore" by="smith, jack, carpenter" seconds="3" at="mine"><needs>actor.pick >= 1 and has_room(actor,1)</needs><does>actor.ore += 1</does><says>{actor} dug ore.</says></action>
  <action name="smelt" by="smith, jack, carpenter" seconds="3" at="forge"><does>actor.ore -= 2; actor.charcoal -= 1; actor.ingot += 1</does><says>{actor} smelted an ingot.</says></action>
  <action name="make_nails" by="smith, jack, carpenter" seconds="2" at="forge"><needs>actor.hammer >= 1</needs><does>actor.ingot -= 1; actor.nail += 8</does><says>{actor} made nails.</says></action>
  <action name="make_steel" by="smith, jack" seconds="3" at="forge"><does>actor.ingot -= 1; actor.charcoal -= 1; actor.steel += 1</does><says>{actor} made steel.</says></action>
  <action name="forge_blade" by="smith, jack" seconds="4" at="forge"><needs>actor.hammer >= 1</needs><does>actor.steel -= 2; actor.blade += 1</does><says>{actor} forged a blade.</says></action>
  <action name="make_sword" by="smith, jack" seconds="3" at="workshop"><does>actor.blade -= 1; actor.handle -= 1; actor.sword += 1</does><says>{actor} finished a sword.</says></action>
  <action name="make_chair" by="carpenter, jack" seconds="4" at="workshop"><needs>actor.hammer >= 1</needs><does>actor.plank -= 3; actor.nail -= 4; actor.chair += 1</does><says>{actor} made a chair.</says></action>
  <action name="reap" by="baker, jack" seconds="2" at="field"><needs>has_room(actor,1)</needs><does>actor.wheat += 1</does><says>{actor} reaped wheat.</says></action>
  <action name="grind" by="baker, jack" seconds="2" at="mill"><does>actor.wheat -= 2; actor.flour += 1</does><says>{actor} ground flour.</says></action>
  <action name="draw_water" seconds="1" at="river"><needs>has_room(actor,1)</needs><does>actor.water += 1</does><says>{actor} drew water.</says></action>
  <action name="bake" by="baker, jack" seconds="3" at="kiln"><does>actor.flour -= 1; actor.water -= 1; actor.bread += 2</does><says>{actor} baked.</says></action>
  <action name="pull_flax" by="weaver, jack" seconds="2" at="field"><needs>has_room(actor,1)</needs><does>actor.flax += 1</does><says>{actor} pulled flax.</says></action>
  <action name="spin" by="weaver, jack" seconds="2" at="workshop"><does>actor.flax -= 2; actor.thread += 1</does><says>{actor} spun thread.</says></action>
  <action name="weave" by="weaver, jack" seconds="3" at="workshop"><does>actor.thread -= 2; actor.cloth += 1</does><says>{actor} wove cloth.</says></action>
  <action name="sew" by="weaver, jack" seconds="3" at="workshop"><does>actor.cloth -= 2; actor.thread -= 1; actor.shirt += 1</does><says>{actor} sewed a shirt.</says></action>
  <action name="dig_clay" by="potter, jack" seconds="2" at="river"><needs>has_room(actor,1)</needs><does>actor.clay += 1</does><says>{actor} dug clay.</says></action>
  <action name="fire_pot" by="potter, jack" seconds="4" at="kiln"><does>actor.clay -= 2; actor.water -= 1; actor.charcoal -= 1; actor.pot += 1</does><says>{actor} fired a pot.</says></action>
  <action name="buy_axe" at="market"><does>actor.gold -= 25; actor.axe += 1</does><says>{actor} bought an axe.</says></action>
  <action name="buy_pick" at="market"><does>actor.gold -= 30; actor.pick += 1</does><says>{actor} bought a pick.</says></action>
  <action name="buy_hammer" at="market"><does>actor.gold -= 20; actor.hammer += 1</does><says>{actor} bought a hammer.</says></action>
  <action name="buy_bread" at="market"><needs>has_room(actor,1)</needs><does>actor.gold -= 9; actor.bread += 1</does><says>{actor} bought bread.</says></action>
  <action name="sell_log" at="market"><does>actor.log -= 1; actor.gold += 1</does><says>{actor} sold a log.</says></action>
  <action name="sell_bread" at="market"><does>actor.bread -= 1; actor.gold += 7</does><says>{actor} sold bread.</says></action>
  <action name="sell_sword" at="market"><does>actor.sword -= 1; actor.gold += 160</does><says>{actor} sold a sword.</says></action>
  <action name="sell_chair" at="market"><does>actor.chair -= 1; actor.gold += 45</does><says>{actor} sold a chair.</says></action>
  <action name="sell_shirt" at="market"><does>actor.shirt -= 1; actor.gold += 70</does><says>{actor} sold a shirt.</says></action>
  <action name="sell_pot" at="market"><does>actor.pot -= 1; actor.gold += 28</does><says>{actor} sold a pot.</says></action>
  <action name="buy_cottage" at="market"><does>actor.gold -= actor.dream; actor.cottages += 1</does><says>{actor} bought a cottage!</says></action>
  <action name="forage" seconds="5" at="forest"><does>actor.berries += 1</does><says>{actor} picked berries.</says></action>
  <action name="eat_bread" seconds="2"><does>actor.bread -= 1; actor.hunger -= 45</does><says>{actor} ate bread.</says></action>
  <action name="eat_berries" seconds="1"><does>actor.berries -= 1; actor.hunger -= 10</does><says>{actor} ate berries.</says></action>
  <action name="sleep" until="6" at="actor.home"><does>actor.fatigue = 0</does><says>{actor} woke.</says></action>
  <upkeep name="body" each="character" at="0" every="1"><does>self.hunger += 2; self.fatigue += 4</does></upkeep>
  <goal name="eat" priority="5"><when>actor.hunger >= 60</when><wants>actor.hunger &lt;= 25</wants></goal>
  <goal name="rest" priority="4"><when>(hour >= 22 or hour &lt; 4) and actor.fatigue > 30</when><wants>actor.fatigue &lt;= 5</wants></goal>
  <goal name="save_up" by="smith, carpenter, baker" priority="1"><wants>actor.gold >= now(actor.gold) + actor.dream</wants></goal>
  <goal name="own_cottage" by="weaver, potter, jack" priority="1"><wants>actor.cottages > now(actor.cottages)</wants></goal>
  <goal name="ordered"><when>false</when><wants>actor.water >= 3</wants></goal>
</storyworld>

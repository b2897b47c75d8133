<!-- Graphplan and moral orientation. The baker bakes to eat and the mother bakes to give, at one
     oven. Greta and Bruno both want the only pie, and go about it each in their own way. -->
<storyworld name="cake" format="1">
  <!-- What an action against a character's orientation costs extra. -->
  <orientation cost="10"/>

  <flag name="has_cake"/>
  <flag name="has_eaten"/>
  <flag name="has_given"/>
  <flag name="has_earned"/>

  <place id="kitchen" name="the kitchen" x="0" y="0"/>
  <place id="porch" name="the porch" x="12" y="0"/>
  <place id="yard" name="the yard" x="12" y="10"/>

  <!-- Items bring their own states, actions and goals. -->

  <type name="stove" is="object">
    <action name="bake" seconds="4">
      <needs>not actor.has_cake</needs>
      <does>actor.has_cake = true</does>
      <label>bake a cake</label>
      <says>{actor} baked a cake.</says>
    </action>
  </type>

  <type name="prize" is="object">
    <link name="holder" to="character"/>

    <action name="ask_for" alignment="good" seconds="2" retry="8">
      <needs else="it had gone">item.holder == nobody</needs>
      <needs>actor.has_earned</needs>
      <does>item.holder = actor</does>
      <label>ask for {item}</label>
      <says>{actor} asked for {item}, and was given it.</says>
    </action>

    <action name="snatch" alignment="bad" seconds="4" retry="8">
      <needs else="it had gone">item.holder == nobody</needs>
      <does>item.holder = actor</does>
      <label>snatch {item}</label>
      <says>{actor} snatched {item}.</says>
    </action>

    <goal name="have_the_prize" planner="graphplan">
      <wants>item.holder == actor</wants>
      <label>have {item}</label>
    </goal>
  </type>

  <object id="oven" name="the oven" type="stove" place="kitchen"/>
  <object id="pie" name="the pie" type="prize" place="porch"/>

  <action name="eat" seconds="2">
    <needs>actor.has_cake</needs>
    <does>actor.has_cake = false; actor.has_eaten = true</does>
    <says>{actor} ate the cake.</says>
  </action>

  <action name="give" alignment="good" seconds="2" at="child" holds="true">
    <needs>actor.has_cake</needs>
    <does>actor.has_cake = false; actor.has_given = true; child.has_cake = true</does>
    <says>{actor} gave the cake to {child}.</says>
  </action>

  <action name="sweep" alignment="good" seconds="2" at="porch" retry="8">
    <does>actor.has_earned = true</does>
    <label>sweep the porch</label>
    <says>{actor} swept the porch.</says>
  </action>

  <!-- Abilities that no goal here calls for still count toward an orientation. -->
  <action name="comfort" alignment="good"/>
  <action name="forgive" alignment="good"/>
  <action name="bully" alignment="bad"/>
  <action name="cheat" alignment="bad"/>
  <action name="sneer" alignment="bad"/>

  <goal name="eat_a_cake"><wants>actor.has_eaten</wants></goal>
  <goal name="give_a_cake"><wants>actor.has_given and not actor.has_cake</wants></goal>

  <character id="baker" name="the baker" place="kitchen" planner="graphplan" goals="eat_a_cake" actions="bake, eat"/>
  <character id="mother" name="the mother" place="kitchen" planner="graphplan" goals="give_a_cake" actions="bake, eat, give"/>
  <character id="child" name="her daughter" place="yard" goals=""/>
  <character id="greta" name="Greta" place="yard" goals="have_the_prize" actions="sweep, ask_for, comfort, forgive, snatch"/>
  <character id="bruno" name="Bruno" place="yard" goals="have_the_prize" actions="sweep, ask_for, snatch, bully, cheat, sneer"/>

  <ending name="all_settled">
    <when>baker.has_eaten and mother.has_given and pie.holder != nobody</when>
    <says>The cakes were gone, and {pie.holder} had the pie.</says>
  </ending>
</storyworld>

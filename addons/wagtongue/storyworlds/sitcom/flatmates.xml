<!-- The other three parts. Each is a task network, and they cross each other and Theo's. -->
<storyworld>
  <!-- Mira wants a quiet evening: a drink, and then something to do. -->

  <goal name="unwind" task="spend_the_evening" pause="5">
    <label>have a quiet evening</label>
  </goal>

  <task name="spend_the_evening">
    <method name="at_leisure">
      <label>take the evening slowly</label>
      <do task="get_a_drink"/>
      <do task="pass_the_time"/>
      <do action="potter"/>
    </method>
  </task>

  <task name="get_a_drink">
    <method name="share_the_pot" rank="2">
      <label>have some of Juno's coffee</label>
      <when>world.coffee >= 1</when>
      <do action="pour_coffee"/>
    </method>
    <method name="make_do" rank="1">
      <label>make do with water</label>
      <do action="drink_water"/>
    </method>
  </task>

  <task name="pass_the_time">
    <method name="television" rank="10 - actor.shyness">
      <label>watch television</label>
      <do action="watch_television" set="television"/>
    </method>
    <method name="write" rank="actor.shyness">
      <label>write up the diary</label>
      <do action="write_diary"/>
    </method>
    <method name="drift" rank="-1">
      <label>drift about the flat</label>
      <do action="potter"/>
    </method>
  </task>

  <action name="potter" seconds="20" at="room" quiet="true" idle="true">
    <role name="room" type="room" prefer="whim(room) + whim(time)" candidates="1"/>
    <says>{actor} pottered about in {room}.</says>
  </action>

  <action name="pour_coffee" seconds="4" at="kitchen">
    <needs else="the pot was empty">world.coffee >= 1</needs>
    <does>world.coffee -= 1</does>
    <label>pour a coffee</label>
    <says>{actor} poured a cup of Juno's coffee.</says>
  </action>

  <action name="drink_water" seconds="3" at="kitchen" quiet="true">
    <says>{actor} had a glass of water.</says>
  </action>

  <action name="watch_television" seconds="20" at="set">
    <role name="set" type="object" exclusive="true"/>
    <label>watch television</label>
    <says>{actor} watched television.</says>
  </action>

  <action name="write_diary" seconds="15" at="diary">
    <label>write in the diary</label>
    <says>{actor} wrote a page of her diary.</says>
  </action>

  <!-- Juno keeps the coffee pot full, and hates to be interrupted. -->

  <goal name="keep_house" task="look_after_the_flat" pause="5">
    <label>look after the flat</label>
  </goal>

  <task name="look_after_the_flat">
    <method name="coffee_first" rank="2">
      <label>fill the coffee pot</label>
      <when>world.coffee == 0</when>
      <do task="get_beans"/>
      <do action="make_coffee"/>
    </method>
    <method name="tidy" rank="1">
      <label>tidy the kitchen</label>
      <do action="wash_up"/>
    </method>
  </task>

  <task name="get_beans">
    <done>actor.beans >= 1</done>
    <method name="from_the_cupboard">
      <label>fetch coffee beans</label>
      <do action="fetch_beans"/>
    </method>
  </task>

  <action name="make_coffee" seconds="15" at="kitchen">
    <does>actor.beans -= 1; world.coffee += 2</does>
    <says>{actor} made coffee.</says>
  </action>

  <action name="fetch_beans" seconds="3" at="hall">
    <does>actor.beans += 2</does>
    <says>{actor} fetched coffee beans from the hall cupboard.</says>
  </action>

  <action name="wash_up" seconds="8" at="kitchen" quiet="true">
    <says>{actor} washed up.</says>
  </action>

  <reaction to="interrupt" who="target">
    <does>self.annoyance += 6</does>
  </reaction>

  <lie name="spite" property="taste">
    <role name="wrong_gift" type="gift"/>
    <when>rude or self.annoyance > 5</when>
  </lie>

  <goal name="storm_off" priority="3" action="fume" interrupts="true">
    <when>actor.annoyance > 5</when>
  </goal>

  <action name="fume" seconds="10" at="lounge">
    <does>actor.annoyance -= 4</does>
    <says>{actor} stormed off to the lounge, and fumed.</says>
  </action>

  <!-- Pax is Theo's rival. He charms Mira, and then competes with her for the coffee and the television. -->

  <goal name="charm_mira" task="be_good_company" pause="5">
    <label>charm Mira</label>
  </goal>

  <task name="be_good_company">
    <method name="charm_and_retire">
      <label>charm Mira, and leave her wanting more</label>
      <do task="amuse_her"/>
      <do task="get_a_drink"/>
      <do action="watch_television" set="television"/>
      <do action="potter"/>
    </method>
  </task>

  <task name="amuse_her">
    <method name="be_funny" rank="2">
      <label>make Mira laugh</label>
      <do action="joke"/>
    </method>
    <method name="flatter" rank="1">
      <label>flatter Mira</label>
      <do action="compliment"/>
    </method>
  </task>

  <action name="joke" seconds="8" at="mira" holds="true">
    <outcome chance="0.3" fails="true"><says>she had heard that one</says></outcome>
    <label>make Mira laugh</label>
    <says>{actor} made Mira laugh.</says>
  </action>

  <action name="compliment" seconds="4" at="mira" holds="true">
    <label>pay Mira a compliment</label>
    <says>{actor} paid Mira a compliment.</says>
  </action>
</storyworld>

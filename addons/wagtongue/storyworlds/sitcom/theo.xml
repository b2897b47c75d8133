<!-- Theo's part: one task network, and the reactions that can break into it. -->
<storyworld>
  <goal name="get_a_date" task="win_her_over">
    <label>get a date with Mira</label>
  </goal>

  <task name="win_her_over">
    <method name="the_direct_way">
      <label>win Mira over</label>
      <do task="learn_her_taste"/>
      <do task="get_a_present"/>
      <do action="ask_out" beloved="mira" wait="120"/>
    </method>
  </task>

  <!-- Methods are ranked by his personality and mood. -->
  <task name="learn_her_taste">
    <done>mira.taste != nobody</done>

    <method name="snoop" rank="actor.nosiness + 2">
      <label>sneak a look at the diary</label>
      <do action="read_diary"/>
    </method>

    <method name="barge_in" rank="14 - actor.patience - courtesy(actor, juno)">
      <label>get it out of Juno</label>
      <do action="interrupt" friend="juno"/>
    </method>

    <method name="ask_politely" rank="actor.patience / 2 + courtesy(actor, juno) - 3">
      <label>ask Juno nicely</label>
      <do action="ask_politely" friend="juno" wait="30"/>
    </method>
  </task>

  <task name="get_a_present">
    <done>actor.present == mira.taste</done>
    <method name="buy_it">
      <role name="gift" is="mira.taste"/>
      <label>buy {gift}</label>
      <while>gift == mira.taste</while>
      <do goal="have_the_money"/>
      <do action="buy"/>
    </method>
  </task>

  <!-- A task may end in a goal, which GOAP plans for. -->
  <goal name="have_the_money"><wants>actor.money >= 12</wants></goal>

  <action name="rummage" seconds="3" at="lounge">
    <does>actor.money += 6</does>
    <says>{actor} found some change in the sofa.</says>
  </action>

  <action name="read_diary" seconds="5" at="diary">
    <outcome chance="0.3" fails="true"><says>it was locked</says></outcome>
    <reveals>mira.taste</reveals>
    <label>read the diary</label>
    <says>{actor} read in the diary that Mira loves {mira.taste}.</says>
  </action>

  <action name="interrupt" seconds="2" at="friend" holds="true">
    <role name="friend" interrupted="true"/>
    <asks role="friend" fact="mira.taste" rude="true"/>
    <says>{actor} rudely interrupted {friend}, to ask what Mira likes.</says>
  </action>

  <action name="ask_politely" seconds="5" at="friend" holds="true">
    <role name="friend"/>
    <asks role="friend" fact="mira.taste"/>
    <says>{actor} waited for a good moment, and asked {friend} what Mira likes.</says>
  </action>

  <action name="buy" seconds="3" at="shop">
    <role name="gift" type="gift"/>
    <does>actor.money -= 12; actor.present = gift</does>
    <label>buy {gift}</label>
    <says>{actor} bought {gift}.</says>
  </action>

  <action name="ask_out" seconds="3" at="beloved" holds="true">
    <role name="beloved"/>
    <consent>actor.present == beloved.taste</consent>
    <does>actor.has_a_date = true</does>
    <label>ask {beloved} out</label>
    <says>{actor} gave {beloved} the {actor.present} and asked her out. She said yes.</says>
    <refusal>{actor} gave {beloved} the {actor.present} and asked her out. She said no.</refusal>
  </action>

  <reaction on="refused" to="ask_out">
    <does>self.has_asked = true</does>
  </reaction>

  <!-- Running into Mira before he is ready, he hides or chats. What a chat reveals counts toward his task. -->

  <define name="is_caught_out" takes="who: character">
    who.present == nobody and mira.taste == nobody and distance(who, mira) &lt; 4 and mira.place != mira.home
  </define>

  <goal name="hide" priority="5" action="hide" interrupts="true" pause="20">
    <when>is_caught_out(actor) and actor.shyness > 5</when>
  </goal>

  <action name="hide" seconds="3">
    <says>{actor} ducked behind a door until Mira had passed.</says>
  </action>

  <goal name="make_small_talk" priority="5" action="chat" interrupts="true" pause="30">
    <when>is_caught_out(actor) and actor.shyness &lt;= 5</when>
  </goal>

  <action name="chat" seconds="4" at="mira" holds="true">
    <outcome chance="0.5">
      <reveals>mira.taste</reveals>
      <says>{actor} chatted with Mira, who let slip that she loves {mira.taste}.</says>
    </outcome>
    <says>{actor} chatted with Mira about nothing much.</says>
  </action>

  <!-- Jealousy shortens his temper, and so changes how he goes about things. -->
  <goal name="sulk" priority="4" action="sulk" interrupts="true" pause="60">
    <when>pax.place == mira.place and pax.place != nobody and distance(actor, pax) &lt; 4</when>
  </goal>

  <action name="sulk" seconds="3">
    <does>actor.patience -= 2</does>
    <says>{actor} saw Pax with Mira, and seethed.</says>
  </action>
</storyworld>

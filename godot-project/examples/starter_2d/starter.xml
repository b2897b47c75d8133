<!-- A small storyworld to copy and extend. After a change, run `wagtongue check starter.xml`. -->
<storyworld name="starter" format="1">
  <clock ticks-per-second="20" day-seconds="120" start-hour="6"/>

  <type name="farmer" is="character"/>

  <!-- A trait runs from 0 to 10, and becomes a slider on every NpcBrain. -->
  <trait name="diligence"/>
  <good name="crops"/>
  <good name="gold"/>
  <relation name="friendship"/>

  <!-- Positions are in metres. An NpcEntity with the same id moves a place to its own position. -->
  <place id="cottage" name="the cottage" x="-1" y="-3"/>
  <place id="field" name="the field" x="-10" y="3" radius="4"/>
  <place id="shop" name="the shop" x="10" y="2"/>

  <!-- An NpcBrain with the same character_id starts with these values. -->
  <character id="mab" name="Mab" type="farmer" home="cottage" diligence="9"/>
  <character id="tom" name="Tom" type="farmer" home="cottage" diligence="3"/>

  <!-- Actions say what can be done. The planner chains them, and adds the walks between. -->

  <action name="work" seconds="3" at="field">
    <does>actor.crops += 1</does>
    <label>work the field</label>
    <says>{actor} worked the field.</says>
  </action>

  <!-- Goods never go below zero, so selling needs two crops without saying so. -->
  <action name="sell" seconds="2" at="shop">
    <does>actor.crops -= 2; actor.gold += 10</does>
    <label>sell crops</label>
    <says>{actor} sold two crops for 10 gold.</says>
  </action>

  <action name="rest" seconds="5" at="actor.home" quiet="true" idle="true">
    <says>{actor} rested.</says>
  </action>

  <!-- Needs are checked when a step starts and again when it ends, which here is at six. -->
  <action name="sleep" until="6" at="actor.home">
    <needs else="it was already day">hour >= 21 or hour &lt; 7</needs>
    <says>{actor} slept until morning.</says>
  </action>

  <!-- Goals say what is wanted. A character pursues the highest priority whose `when` holds. -->

  <goal name="sleep" priority="9" action="sleep">
    <when>hour >= 21 or hour &lt; 6</when>
  </goal>

  <goal name="earn" by="farmer" priority="1">
    <!-- Diligence sets the length of the working day: Mab stops at 19, and Tom at 13. -->
    <when>hour &lt; 10 + actor.diligence</when>
    <wants>actor.gold >= now(actor.gold) + 10</wants>
    <label>earn some gold</label>

    <!-- A quest is a goal that is handed to the player. -->
    <quest name="fetch_crops" kind="fetch" hours="24">
      <does>player.crops -= 2; giver.crops += 2</does>
      <reward good="gold">5</reward>
      <title>Bring two crops to {giver}</title>
      <says>Would you bring me two crops from the field? I'll pay 5 gold.</says>
      <reminder>Two crops, please. They are in the field.</reminder>
      <thanks>Lovely crops! Here is your gold.</thanks>
    </quest>
  </goal>

  <goal name="take_it_easy" priority="0" action="rest"/>

  <!-- When the player talks to someone, the reply of highest priority that fits is given. -->

  <reply name="quest" priority="2" offers-quest="true">
    <when>self.gold >= 5</when>
  </reply>

  <reply name="small_talk" kind="information">
    <says>I have {self.gold} gold to my name. Ask me for work when I have been to the shop.</says>
  </reply>

  <reaction on="quest_completed">
    <does>friendship(self, target) += 2</does>
  </reaction>
</storyworld>

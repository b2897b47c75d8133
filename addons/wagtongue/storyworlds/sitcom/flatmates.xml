<!-- What the other three get up to. -->
<storyworld>
  <goal name="potter" action="potter"/>

  <action name="potter" seconds="20" at="room" quiet="true" idle="true">
    <role name="room" type="room" prefer="whim(room) + whim(time)" candidates="1"/>
    <says>{actor} pottered about in {room}.</says>
  </action>

  <goal name="charm_mira" priority="2" action="joke" pause="90"/>

  <action name="joke" seconds="8" at="mira" holds="true">
    <label>make Mira laugh</label>
    <says>{actor} made Mira laugh.</says>
  </action>

  <goal name="make_coffee" action="make_coffee"/>

  <action name="make_coffee" seconds="30" at="kitchen" quiet="true">
    <says>{actor} made coffee.</says>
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
</storyworld>

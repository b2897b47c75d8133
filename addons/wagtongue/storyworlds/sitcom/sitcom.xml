<!-- Four flatmates. Theo wants a date with Mira, and his chances hang on the right present. -->
<storyworld name="sitcom" format="1">
  <clock day-seconds="1440" start-hour="17"/>

  <type name="room" is="place"/>
  <type name="gift" is="object"/>

  <link name="place" replaces="true" of="thing" to="place" private="true" fades="1"/>
  <number name="sight" replaces="true" default="5" min="0"/>

  <trait name="nosiness"/>
  <trait name="shyness"/>
  <trait name="patience"/>
  <relation name="courtesy"/>
  <number name="annoyance" min="0" max="10" clamp="true"/>
  <good name="money"/>
  <good name="beans"/>
  <number name="coffee" of="world" default="1" min="0"/>
  <link name="present" to="gift"/>
  <!-- Only Mira and her best friend know what she likes. -->
  <link name="taste" noun="favourite present" to="gift" private="true" known-to="self == juno" fades="1000"/>
  <flag name="has_asked"/>
  <flag name="has_a_date"/>

  <place id="hall" name="the hall" type="room" x="0" y="0"/>
  <place id="kitchen" name="the kitchen" type="room" x="-9" y="0"/>
  <place id="lounge" name="the lounge" type="room" x="0" y="9"/>
  <place id="bedroom" name="Mira's room" type="room" x="9" y="0"/>
  <place id="study" name="the study" type="room" x="9" y="9"/>
  <place id="shop" name="the shop" x="0" y="-30"/>

  <object id="diary" name="Mira's diary" place="bedroom"/>
  <object id="television" name="the television" place="lounge"/>
  <object id="roses" name="roses" type="gift" place="shop"/>
  <object id="chocolates" name="chocolates" type="gift" place="shop"/>

  <character id="theo" name="Theo" home="study" place="random room" nosiness="2..9" shyness="2..9" patience="2..8" money="0..20"
             goals="get_a_date, hide, make_small_talk, sulk"/>
  <character id="mira" name="Mira" home="bedroom" place="random room" taste="roses" shyness="2..9" goals="unwind"/>
  <character id="juno" name="Juno" home="kitchen" place="random room" beans="0..2" goals="keep_house, storm_off"/>
  <character id="pax" name="Pax" home="lounge" place="random room" goals="charm_mira"/>

  <hearsay><role name="haunt" type="room" candidates="8" prefer="if(haunt == sought.home, 1, 0)"/></hearsay>

  <include file="theo.xml"/>
  <include file="flatmates.xml"/>
  <include file="advice.xml"/>

  <ending name="accepted">
    <when>theo.has_a_date</when>
    <says>Theo had his date.</says>
  </ending>

  <ending name="refused">
    <when>theo.has_asked</when>
    <says>Theo spent the evening alone, with {theo.present}.</says>
  </ending>
</storyworld>

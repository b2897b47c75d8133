<!-- Where everyone is, hour by hour. Of two exceptions that overlap, the one lower down wins. -->
<storyworld>
  <link name="workplace" to="place"/>
  <number name="fairs" whole="true"/>

  <action name="work" by="villager" quiet="true"><does>actor.gold += 10</does></action>
  <action name="sleep" by="villager" quiet="true" silent="true"/>
  <action name="browse" by="villager" quiet="true" idle="true"/>
  <action name="dance" by="villager">
    <does>actor.fairs += 1</does>
    <says>{actor} danced at the fair.</says>
  </action>

  <timetable name="everyone" by="villager">
    <row from="7:00" at="actor.home"/>
    <row from="9:00" at="actor.workplace" action="work"/>
    <row from="18:30" at="actor.home">have supper at home</row>
    <row from="22:30" at="actor.home" action="sleep" priority="3"/>
    <row from="9:00" at="actor.home" when="world.raining and actor.workplace == field">wait for the rain to stop</row>
    <row from="9:00" at="actor.home" on="sunday">rest</row>
    <row from="19:30" at="inn" on="friday">have a drink</row>
    <row from="10:00" to="13:00" at="square" action="browse" on="saturday">go to market</row>
  </timetable>

  <timetable name="pia" by="pia">
    <row from="9:00" to="17:30" at="pier" on="wednesday">watch the boats</row>
    <row from="9:00" to="17:30" at="store" action="work" on="saturday, sunday"/>
  </timetable>

  <timetable name="summer" by="hazel, tom, finn" on="summer">
    <row from="16:00" to="17:30" at="pier" when="not world.raining">swim</row>
  </timetable>

  <timetable name="fair" by="villager" on="fair_day" priority="2">
    <row from="13:00" to="18:00" at="square" action="dance"/>
  </timetable>
</storyworld>

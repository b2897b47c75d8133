<!-- A dozen people with timetables, shops, gifts, courtship, a market, a fair and a chain of quests. -->
<storyworld name="valley" format="1">
  <clock day-seconds="600" ticks-per-second="10"/>
  <calendar weekdays="Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday"
            seasons="Spring, Summer, Autumn, Winter" season-days="28">
    <date name="fair_day" on="spring 13, summer 18, autumn 16, winter 25"/>
  </calendar>

  <type name="villager" is="character"/>
  <good name="gold"/>
  <relation name="friendship" default="4"/>

  <flag name="raining" of="world"/>
  <upkeep name="weather" at="6:00"><does>world.raining = whim(day) &lt; 0.2 and not fair_day</does></upkeep>

  <include file="places.xml"/>
  <include library="stock"/>
  <table file="items.csv" type="kind"/>
  <table file="people.csv" of="character" type="villager"/>
  <character id="newcomer" name="the newcomer" type="player" home="square" gold="300" stock="leek 3, daisy 2"/>

  <include file="days.xml"/>
  <include file="shops.xml"/>
  <include file="gifts.xml"/>
  <include file="courtship.xml"/>
  <include file="quests.xml"/>
  <include file="health.xml"/>
</storyworld>

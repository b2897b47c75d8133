<!-- A farming village of ten. Start here: the other files build on what this one declares. -->
<storyworld name="village" format="1">
  <clock ticks-per-second="20" day-seconds="240" start-hour="6"/>

  <type name="farmer" is="character"/>
  <type name="merchant" is="character"/>
  <type name="grocer" is="merchant"/>
  <type name="smith" is="merchant"/>
  <type name="baron" is="character"/>
  <type name="lawman" is="character"/>
  <type name="woodsman" is="character"/>
  <type name="drinker" is="character"/>
  <type name="plot" is="place"/>
  <type name="house" is="place"/>

  <!-- Personality and mood, each from 0 to 10. High integrity means honest. -->
  <trait name="friendliness"/>
  <trait name="greed"/>
  <trait name="aggressiveness" default="3" alias="agressivness"/>
  <trait name="activeness" default="7"/>
  <trait name="emotional_instability"/>
  <trait name="integrity" default="7"/>
  <trait name="happiness" private="true"/>
  <ignore name="easygoing"/>

  <relation name="friendship" private="true"/>
  <relation name="trust" default="6" private="true"/>

  <!-- People are taken to be at home, unless they were seen elsewhere in the last two hours. -->
  <link name="place" replaces="true" of="thing" to="place" alias="start_location" private="true" fades="2"/>

  <!-- Conserved goods only change hands, except in rules that say `creates` or `destroys`. -->
  <good name="gold" conserved="true" private="true" assume="100"/>
  <good name="seeds" conserved="true" private="true" assume="60"/>
  <good name="product" noun="produce" conserved="true" private="true" assume="60"/>
  <good name="blades" of="smith" conserved="true" private="true" assume="2"/>

  <link name="owner" of="plot" to="character" default="land_baron"/>
  <tally name="land" counts="owner" list="land_owned"/>
  <number name="value" default="100" min="0" whole="true"/>
  <number name="sellable_land" noun="land for sale" min="0" whole="true"/>
  <number name="seeds_for_sale" min="0" whole="true"/>
  <number name="tax_due" min="0" whole="true"/>

  <!-- Anyone who starts a fight expects one blow to finish it. -->
  <number name="health" default="100" min="0" max="100" whole="true" clamp="true" private="true" assume="35"/>
  <number name="trained" min="0" max="3" whole="true"/>
  <number name="weapon" min="0" max="3" whole="true"/>
  <link name="killer" to="character" private="true"/>

  <!-- Counted afresh each day. -->
  <number name="favours" min="0" whole="true" private="true"/>
  <flag name="has_water"/>
  <number name="drinks" min="0" whole="true"/>
  <number name="thefts" min="0" whole="true" private="true"/>

  <!-- What a player has done to whom, and is doing for the baron. Quests go by these. -->
  <relation name="blows" default="0" max="1000000" private="true"/>
  <relation name="pickings" default="0" max="1000000" private="true"/>
  <link name="collects_from" of="player" to="character"/>
  <number name="collected" of="player" min="0" whole="true"/>

  <!-- How many wrongs one blames on another, and the `time` when it learnt of the latest. -->
  <relation name="wrongs" default="0" max="1000000" clamp="false" private="true"/>
  <relation name="wronged_at" default="-1000" min="-1000" max="1000000000" clamp="false" private="true"/>
  <!-- The `time` before which a thief dares not try again. -->
  <number name="lies_low_until" private="true"/>

  <flag name="has_grievance" private="true"/>
  <relation name="suspicion" of="lawman" default="0" min="-100" max="100" clamp="false" private="true"/>
  <!-- The victim of the crime that he has yet to solve. -->
  <link name="case" of="lawman" to="character" private="true"/>
  <!-- The `time` when he heard of it, and when he last questioned each person. -->
  <number name="case_opened" of="lawman" default="-100" private="true"/>
  <relation name="questioned" of="lawman" default="-100" min="-100" max="1000000000" private="true"/>
  <flag name="wanted"/>
  <flag name="has_left"/>
  <link name="accused_by" to="character"/>
  <number name="convictions" min="0" whole="true"/>
  <!-- The `time` when a sentence is over. -->
  <number name="jailed_until"/>
  <number name="repute" default="5" min="0" max="10" clamp="true"/>

  <define name="is_night">hour >= 22 or hour &lt; 6</define>
  <define name="is_trading_hour">hour >= 8 and hour &lt; 18</define>
  <define name="is_open" takes="keeper: character">is_trading_hour and keeper.place == keeper.home</define>
  <define name="is_jailed" takes="who: character">who.jailed_until > time</define>
  <define name="lives_here" takes="who: character">who.alive and not who.has_left</define>
  <define name="is_about" takes="who: character">not is_night and not is_jailed(who)</define>
  <!-- A grudge lasts from three days in the friendliest to eight in the coldest. No amends are taken in the first two. -->
  <define name="bears_grudge" takes="who: character, other: character">
    wrongs(who, other) >= 1 and time &lt; wronged_at(who, other) + 192 - 12 * who.friendliness
  </define>
  <define name="is_smarting" takes="who: character, other: character">wrongs(who, other) >= 1 and time &lt;= wronged_at(who, other) + 48</define>
  <!-- A friend drops an errand on learning that the sender has wronged them. -->
  <define name="will_serve" takes="who: character, sender: character">who == sender or not bears_grudge(who, sender)</define>
  <!-- The purse that a character would be content with. -->
  <define name="enough_gold" takes="who: character">80 + 50 * who.greed</define>
  <!-- Effort costs the lazy more, until asking a friend is the cheaper plan. -->
  <define name="effort" takes="who: character, seconds">seconds * (12 - who.activeness) / 3</define>

  <include file="places.xml"/>
  <include file="trade.xml"/>
  <include file="crime.xml"/>
  <include file="hearsay.xml"/>
  <include file="law.xml"/>
  <include file="routines.xml"/>
  <include file="goals.xml"/>
  <include file="favours.xml"/>
  <include file="feelings.xml"/>
  <include file="grudges.xml"/>
  <include file="fates.xml"/>
  <include file="talk.xml"/>
  <include file="barks.xml"/>
  <include file="pastimes.xml"/>
  <include file="looks.xml"/>
  <include file="settlement.xml"/>
  <include file="cast.xml"/>
  <include file="arcs.xml"/>
  <include file="health.xml"/>
</storyworld>

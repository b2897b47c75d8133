<!-- A whodunit. Eight people spend an evening at Harrowgate, and one of them plans a killing.
     Who does it, how, and who has an alibi all differ by seed. A second of play is a minute. -->
<storyworld name="manor" format="1">
  <clock ticks-per-second="5" day-seconds="1440" start-hour="19"/>

  <include file="house.xml"/>
  <include file="evening.xml"/>
  <include file="killing.xml"/>
  <include file="testimony.xml"/>
  <include file="inquiry.xml"/>
  <include file="pacing.xml"/>

  <flag name="has_verdict" of="world"/>
  <flag name="is_solved" of="world"/>
  <link name="culprit" of="world" to="guest" private="true"/>

  <reaction on="accused" to="killing" who="target">
    <when>actor is detective</when>
    <does>world.has_verdict = true; world.is_solved = self == world.culprit</does>
  </reaction>

  <ending name="solved">
    <when>world.is_solved</when>
    <says>The case was solved: {world.culprit} had killed {host}, over {world.culprit.grievance}.</says>
  </ending>

  <ending name="unsolved">
    <when>world.has_verdict or time >= 48</when>
    <says>The case went unsolved. {world.culprit: nobody=There had been no crime | other={world.culprit} had got away with it}.</says>
  </ending>

  <measure name="killings" label="Killings" on="did" to="strike" min="1" share="0.95"/>
  <measure name="lies" label="Lies told" on="lied" min="1" share="0.9"/>
  <measure name="solved" label="Cases solved" on="ended" to="solved" min="1" share="0.8"/>
</storyworld>

<!-- What villagers say aloud. Of the barks that apply, the one with the most conditions wins. -->
<storyworld>
  <barks pause="4" silence="90" rest="60"/>

  <define name="is_blunt" takes="who: character">who.aggressiveness >= 6</define>
  <define name="is_timid" takes="who: character">who.aggressiveness &lt;= 2</define>

  <!-- Passing on a rumour. A lie is told in the same words. -->

  <bark name="tell" on="told" rest="0">
    <when>culprit != self</when>
    <says>{shuffle: Have you heard? {what}. | {what}, you know. | Between ourselves, {what}.}</says>
  </bark>
  <bark name="tell_bluntly" on="told" rest="0">
    <when>culprit != self and is_blunt(self)</when>
    <says>{what}. {shuffle: Plain as day. | And that's a fact. | Somebody should pay for it.}</says>
  </bark>
  <bark name="tell_timidly" on="told" rest="0">
    <when>culprit != self and is_timid(self)</when>
    <says>{shuffle: I hate to say it, but {what}. | Don't say that I told you, but {what}. | Oh dear. It seems that {what}.}</says>
  </bark>

  <!-- Hearing one -->

  <bark name="hear" on="told" who="target" to="crime" chance="0.3">
    <says>{shuffle: Well I never. | What is this place coming to? | You don't say!}</says>
  </bark>
  <bark name="hear_of_a_friend" on="told" who="target" to="crime">
    <when>culprit != nobody and culprit != self and friendship(self, culprit) >= 7</when>
    <says>{culprit}? I would never have thought it of {culprit:them}.</says>
  </bark>
  <bark name="hear_of_an_enemy" on="told" who="target" to="crime">
    <when>culprit != nobody and culprit != self and friendship(self, culprit) &lt;= 3</when>
    <says>{shuffle: I never did trust {culprit}. | That is {culprit} all over.}</says>
  </bark>

  <!-- What they see -->

  <bark name="see_a_theft" on="saw" to="theft" rest="20">
    <when>victim != self</when>
    <says>{shuffle: That is {victim}'s, {culprit}! | I saw that, {culprit}.}</says>
  </bark>
  <bark name="catch_a_thief" on="saw" to="theft" priority="1" rest="0">
    <when>victim == self</when>
    <says>{shuffle: Thief! | Give that back, {culprit}!}</says>
  </bark>
  <bark name="see_a_fight" on="saw" to="assault" rest="20">
    <when>victim != self</when>
    <says>Leave {victim} alone!</says>
  </bark>
  <bark name="find_a_loss" on="inferred" to="theft" priority="1" rest="0">
    <says>{shuffle: I've been robbed! | It was here a moment ago...}</says>
  </bark>
  <bark name="see_through_a_lie" on="exposed">
    <says>So {target} was lying!</says>
  </bark>

  <!-- What they plan -->

  <bark name="plan" on="decided" to="more_land, meet_the_tax, mend_a_quarrel, report_a_wrong" chance="0.5">
    <says>{shuffle: I had better {what}. | Time to {what}.}</says>
  </bark>
  <bark name="plan_bed" on="decided" to="sleep" chance="0.3">
    <says>{shuffle: That will do for today. | Bed, I think.}</says>
  </bark>

  <!-- What they feel, when they have been silent for a while -->

  <bark name="greet">
    <when>listener != nobody and not is_night</when>
    <says>{hour &lt; 12: Morning | Good day}{listener is player: |, {listener}}.</says>
  </bark>
  <bark name="glower">
    <when>listener != nobody and not is_night and friendship(self, listener) &lt;= 2</when>
    <says>{shuffle: Keep walking, {listener}. | Oh. It's you.}</says>
  </bark>
  <bark name="content">
    <when>self.happiness >= 8 and not is_night</when>
    <says>{shuffle: What a day to be alive! | I can't complain.}</says>
  </bark>
  <bark name="glum">
    <when>self.happiness &lt;= 2 and not is_night</when>
    <says>{shuffle: Nothing ever goes right. | Why do I bother?}</says>
  </bark>
  <bark name="count_coins">
    <when>self.gold &lt; 10 and not is_night</when>
    <says>{self.gold: 0=Not a coin | one=One coin | other={self.gold} coins} to my name.</says>
  </bark>
  <bark name="pine" priority="1">
    <when>is_jailed(self)</when>
    <says>{sequence: Let me out! | Hello? Anybody? | These walls again.}</says>
  </bark>

  <!-- Their dealings -->

  <bark name="hawk" starting="sell"><says>{shuffle: Fresh from the field! | What will you give me?}</says></bark>
  <bark name="call_the_pedlar" starting="sell_to_pedlar"><says>Pedlar! Over here!</says></bark>
  <bark name="want_seeds" starting="buy_seeds"><says>{shuffle: Any seeds today? | I need seeds.}</says></bark>
  <bark name="want_supper" starting="buy_product"><says>Something for supper, please.</says></bark>
  <bark name="want_land" starting="buy_land"><says>Name your price for that plot.</says></bark>
  <bark name="want_a_blade" starting="buy_weapon"><says>Your sharpest, please.</says></bark>
  <bark name="ask_a_favour" starting="send_friend"><says>{shuffle: Do me a favour? | Could you spare an hour?}</says></bark>
  <bark name="hand_over" starting="hand_over"><says>Here you are.</says></bark>
  <bark name="want_tax" starting="collect_tax"><says>Your tax is due.</says></bark>
  <bark name="want_half" starting="ask_nicely"><says>Shall we say half?</says></bark>
  <bark name="threaten" starting="intimidate" priority="1"><says>Pay up, or else!</says></bark>
  <bark name="strike" starting="attack" priority="1" rest="0"><says>{shuffle: You had this coming! | Take that!}</says></bark>
  <bark name="call_the_law" starting="report"><says>Sheriff! A word!</says></bark>
  <bark name="question" starting="question"><says>{shuffle: What did you see? | Where were you?}</says></bark>
  <bark name="arrest" starting="arrest" priority="1" rest="10"><says>You're coming with me, {target}.</says></bark>
  <bark name="release" starting="release"><says>You're free to go.</says></bark>
  <bark name="toast" starting="drink"><says>{shuffle: Cheers! | Same again!}</says></bark>

  <bark name="buy" on="did" to="sell" who="target"><says>A fair price.</says></bark>
  <bark name="sell_seeds" on="did" to="buy_seeds" who="target"><says>Sow them well.</says></bark>
  <bark name="do_a_favour" on="did" to="send_friend" who="target"><says>Leave it to me.</says></bark>
  <bark name="pay_tax" on="did" to="collect_tax" who="target"><says>If I must.</says></bark>
  <bark name="give_in" on="did" to="intimidate" who="target" priority="1"><says>All right, take it!</says></bark>
  <bark name="cry_out" on="did" to="attack" who="target" priority="2" rest="0"><says>{shuffle: Help! | Argh!}</says></bark>
  <bark name="protest" on="did" to="arrest" who="target" priority="1" rest="10"><says>It wasn't me!</says></bark>
  <bark name="refuse" on="refused" who="target" rest="10"><says>{shuffle: No. | Not a chance. | Not today.}</says></bark>
</storyworld>

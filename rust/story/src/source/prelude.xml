<!-- What every storyworld has. The engine refers to the properties and actions by their order. -->
<storyworld>
  <link name="place" of="thing" to="place" alias="start_location"/>
  <link name="home" of="thing" to="place" alias="home_location"/>
  <flag name="alive" default="true"/>
  <number name="speed" default="4" min="0" max="1000"/>
  <number name="reach" default="3" min="0" max="1000"/>
  <number name="radius" of="place" default="3" min="0" max="1000"/>
  <number name="sight" default="15" min="0" max="1000"/>
  <flag name="immortal"/>
  <flag name="off_limits" of="thing"/>

  <orientation cost="5"/>
  <willingness>if(alike + unlike == 0, 1, floor(1000 * alike / (alike + unlike)) / 1000)</willingness>

  <news name="lie"><says>{actor} lied about {target}</says></news>

  <action name="go" quiet="true" retry="30">
    <role name="destination" type="thing" dead="true"/>
    <label>go to {destination}</label>
    <says>{actor} went to {destination}.</says>
  </action>

  <action name="hand_over" seconds="1" at="sender">
    <role name="sender" type="character"/>
    <label>report back to {sender}</label>
    <says>{actor} reported back to {sender}.</says>
  </action>

  <line name="did">{actor} finished: {what}.</line>
  <line name="failed">{actor} could not {what}: {why}.</line>
  <line name="refused">{actor} tried to {what}, but {target} refused.</line>
  <line name="errand">{asking} to {job}</line>
  <line name="errand_agreed">{actor} sent {target} to {what}.</line>
  <line name="errand_refused">{actor} asked {target} to {what}, but {target} refused.</line>
  <line name="on_behalf">On an errand for {patron}, {deed}</line>
  <line name="handed_over">{actor} came back to {target} and handed over {what}.</line>
  <line name="amount">{amount} {good}</line>
  <line name="both">{first} and {second}</line>
  <line name="died">{actor} died.</line>
  <line name="killed">{actor} was killed by {target}.</line>
  <line name="decided">{actor} decided to {what}.</line>
  <line name="achieved">{actor} managed to {what}.</line>
  <line name="stuck">{actor} wanted to {what}, but found no way: {why}.</line>
  <line name="happened">{actor}: {what}.</line>
  <line name="upkeep_failed">{actor}: {what} failed, since {why}.</line>
  <line name="reaction_failed">A reaction of {actor} failed, since {why}.</line>
  <line name="talked">{actor} said to {target}: "{what}"</line>
  <line name="saw">{actor} saw that {what}.</line>
  <line name="inferred">{actor} found that {what}.</line>
  <line name="told">{actor} told {target} that {what}.</line>
  <line name="lied">{actor} lied to {target} that {what}.</line>
  <line name="exposed">{actor} realised that {target} had lied in saying that {what}.</line>
  <line name="doubted">{actor} wrongly took {target} for a liar, for saying that {what}.</line>
  <line name="accused">{actor} accused {target} before everyone: {what}.</line>
  <line name="asked">{actor} asked {target} a question.</line>
  <line name="asked_rudely">{actor} demanded an answer of {target}.</line>
  <line name="whereabouts">{target} was at {place}</line>
  <line name="says_own">{what}. I know it for a fact.</line>
  <line name="says_heard">{what}, or so {witness} says.</line>
  <line name="says_where">Last I knew, {target} was at {place}.</line>
  <line name="fact_is">{subject}'s {property} was {value}</line>
  <line name="balked">{actor} was unwilling to {what}.</line>
  <line name="gave_up">{actor} gave up trying to {what}.</line>
  <line name="gave_up_because">{actor} gave up trying to {what}: {why}.</line>
  <line name="instead_of">{what} instead of trying to {other}</line>
  <line name="taken">{target} was taken away.</line>
  <line name="moved">{target} was moved to {place}.</line>
  <line name="advised">{target} was advised: {what}.</line>
  <line name="advice_ignored">{target} paid no heed to the advice: {what}.</line>
  <line name="no_reply">...</line>
  <line name="quest_offered">{actor} offered {target} a quest: {what}.</line>
  <line name="quest_accepted">{target} accepted {actor}'s quest: {what}.</line>
  <line name="quest_declined">{target} declined {actor}'s quest: {what}.</line>
  <line name="quest_completed">{target} completed {actor}'s quest: {what}.</line>
  <line name="quest_rewarded">{target} completed {actor}'s quest, for {reward}: {what}.</line>
  <line name="quest_failed">{target} failed {actor}'s quest, as {why}: {what}.</line>
  <line name="quest_dropped">{actor}'s quest for {target} came to nothing, as {why}: {what}.</line>
  <line name="own_quest_begun">{target} has a new quest: {what}.</line>
  <line name="own_quest_completed">{target} completed a quest: {what}.</line>
  <line name="own_quest_ended">{target}'s quest ended, as {why}: {what}.</line>
  <line name="quest_reason">{actor} wants to {what}.</line>
  <line name="quest_belief">{actor} has it that {what}.</line>
  <line name="route_ask">ask {target} about it</line>
  <line name="route_tell">tell {target} that {what}</line>
  <line name="route_report">tell {target} what comes to light</line>
  <line name="route_call">go and see {target}</line>
  <line name="route_help">let {actor} {what}</line>
  <line name="quest_thanks">Thank you.</line>
  <line name="why_unmet">it needs `{condition}`</line>
  <line name="why_too_little">{target} had too little {property}</line>
  <line name="why_too_much">{target} had no room for more {property}</line>
  <line name="why_no_value">working out the {property} of {target} meant dividing by zero</line>
  <line name="why_uncomputable">`{condition}` divides by zero</line>
  <line name="why_no_duration">working out how long it takes meant dividing by zero</line>
  <line name="why_gone">{target} was gone</line>
  <line name="why_dead">{target} was dead</line>
  <line name="why_out_of_reach">{target} was out of reach</line>
  <line name="why_not_found">{target} was nowhere to be found</line>
  <line name="why_in_use">{target} was in use</line>
  <line name="why_too_soon">it was too soon to do it again</line>
  <line name="why_blocked">the way was blocked</line>
  <line name="why_went_wrong">it went wrong</line>
  <line name="why_better_way">it was better to {what}</line>
  <line name="why_late">time ran out</line>
  <line name="why_abandoned">it was abandoned</line>
  <line name="why_forbidden">it was not allowed</line>
  <line name="why_no_longer_wanted">it was no longer called for</line>
  <line name="why_no_route">there was no way left to do it</line>
  <line name="why_forgotten">the matter was forgotten</line>
  <line name="why_overtaken">{target} got there first</line>
  <line name="why_settled">the matter had settled itself</line>
  <line name="why_pointless">it could no longer be done</line>
  <line name="someone">someone</line>
  <line name="nobody">nobody</line>
  <line name="yes">yes</line>
  <line name="no">no</line>
</storyworld>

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

  <!-- The English of a player's typed or spoken words. -->
  <phrases name="padding">
    please|pls|kindly|thanks, thank you, excuse|trust|believe me, sorry, if you can|could|would|like|please, if you don't mind,
    hey|hi|hello|oh|ah|um|uh|er|erm|hmm|well|ok|okay|alright|right|yes|yeah|look|listen, all right, come on, go on|ahead,
    for goodness|heaven's|god's|pity's sake, my friend|dear, mate|buddy|dear|sir|madam, by the way, of course, for me,
    can|could|would|will|won't|can't|couldn't you, would|do you mind, do you think, why don't|can't|won't you, why not, how|what about,
    if i were|was you, if i were|was you i'd, believe it or not, it wouldn't kill|hurt you, would it kill|hurt you, shouldn't|hadn't you,
    may|might|can|could i suggest|ask|recommend, i'd suggest|recommend|say|advise|appreciate, i recommend|advise|promise|swear|suppose|wish,
    you|you'd|you'll, should|must|could|might|can|better|gotta, had better, need|have|ought|got|want to, you've got to,
    i|i'd want|need|like|beg|urge you, i would like you, i suggest|think|reckon|guess|believe|hear|heard|know|bet|said|mean,
    i'm sure|told, i am sure|told, i'm telling you, they say, it seems, you know|see, did you know, let's, it's time, it is time,
    it|it'd|that would|might be|help, it|it'd be, good|best|great|better if|to, if you, try, remember, make|be sure, don't forget,
    just|really|very|so|quite|rather|simply|actually|honestly|seriously|absolutely|definitely|totally|truly|apparently|maybe|perhaps,
    also|still|always|more|much|extra|now|then|again|too|today|tonight|immediately, a bit|little|lot, at once, right|straight away,
    for a second|moment|minute|while|bit|change, the|a|an|some|that|to
  </phrases>
  <phrases name="negation">
    don't|doesn't|didn't|isn't|aren't|wasn't|weren't|hasn't|haven't|hadn't|can't|cannot|couldn't|won't|wouldn't|shouldn't|mustn't|needn't,
    not|never|less|anymore, do not, no way|longer, just|only kidding|joking, never mind
  </phrases>
  <phrases name="against">
    no|nobody|stop|quit|avoid|without|hate|hates|dislikes|detests|allergic, anything but, stay|keep away|out, out of,
    he|she|they|we|my|he's|she's|they're|we're|was|were
  </phrases>
  <phrases name="joining">and|but|because</phrases>
  <phrases name="me">i|me|i'm|i'll|i've|i'd</phrases>
  <phrases name="you">you|yourself</phrases>
  <phrases name="who">who|whom</phrases>
  <phrases name="ask_news">
    what's new|happening|up, what is new|happening, what's going on, what is going on, what happened, any news|gossip|rumours,
    what's the news|gossip, what is the news|gossip, what have you heard|seen, what did you see|hear, heard|seen anything,
    have you heard|seen anything, have you heard|got any news|gossip|rumours, is there any news|gossip, did you see|hear anything,
    tell me the news|gossip, tell me what happened
  </phrases>
  <phrases name="ask_about">
    tell me about {person}, tell me where {person}, where is|was {person}, where's {person}, where can i find {person},
    do you know where|about {person}, what|anything about {person}, what do you know about {person},
    what can you tell me about {person}, what have you heard about|of {person}, do you know anything about {person},
    have you heard about|of|from {person}, have you heard anything about|of {person}, any news about|of|on {person},
    have|did you seen|see {person}, what happened to {person}, what did|has|does|is {person}, did|has|does {person}
  </phrases>
  <phrases name="accuse">i accuse|blame {person}, {person} did it, it was {person}, {person} is guilty</phrases>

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

  <form name="they">{this: speaker=I | listener=you | she=she | he=he | it=it | other=they}</form>
  <form name="them">{this: speaker=me | listener=you | she=her | he=him | it=it | other=them}</form>
  <form name="their">{this: speaker=my | listener=your | she=her | he=his | it=its | other=their}</form>
  <form name="theirs">{this: speaker=mine | listener=yours | she=hers | he=his | it=its | other=theirs}</form>
  <form name="themself">{this: speaker=myself | listener=yourself | she=herself | he=himself | it=itself | other=themself}</form>
  <form name="a">{this: proper={this} | vowel=an {this} | other=a {this}}</form>
  <form name="the">{this: proper={this} | other=the {this}}</form>
  <form name="subject">{this: speaker, listener, named={this:they} | other={this}}</form>
  <form name="object">{this: speaker, listener, named={this:them} | other={this}}</form>
  <form name="possessive">{this: speaker, listener, named={this:their} | other={this}'s}</form>
  <form name="to">to {this:object}</form>
  <form name="of">of {this:object}</form>

  <line name="did">{actor} finished: {what}.</line>
  <line name="failed">{actor} could not {what}: {why}.</line>
  <line name="refused">{actor} tried to {what}, but {target: named=was refused | other={target} refused}.</line>
  <line name="errand">{asking} to {job}</line>
  <line name="errand_agreed">{actor} sent {target} to {what}.</line>
  <line name="errand_refused">{actor} asked {target} to {what}, but was refused.</line>
  <line name="on_behalf">On an errand for {patron}, {deed}</line>
  <line name="handed_over">{actor} came back to {target} and handed over {what}.</line>
  <line name="amount">{amount} {good:counted(amount)}</line>
  <line name="both">{first} and {second}</line>
  <line name="listed">{first}, {second}</line>
  <line name="died">{actor} died.</line>
  <line name="killed">{actor} was killed by {target}.</line>
  <line name="decided">{actor} decided to {what}.</line>
  <line name="achieved">{actor} managed to {what}.</line>
  <line name="stuck">{actor} wanted to {what}, but found no way: {why}.</line>
  <line name="happened">{actor}: {what}.</line>
  <line name="upkeep_failed">{actor}: {what} failed, since {why}.</line>
  <line name="reaction_failed">A reaction of {actor} failed, since {why}.</line>
  <line name="talked">{actor} said to {target}: "{what:quote(actor, target)}"</line>
  <line name="saw">{actor} saw that {what}.</line>
  <line name="inferred">{actor} found that {what}.</line>
  <line name="told">{what: unclear={actor} told {target}, "{what:quote(actor, target)}." | other={actor} told {target} that {what}.}</line>
  <line name="lied">{what: unclear={actor} lied to {target}: "{what:quote(actor, target)}." | other={actor} lied to {target} that {what}.}</line>
  <line name="exposed">{actor} realised that {target} had lied in {what: unclear=saying, "{what:quote(target, actor)}." | other=saying that {what}.}</line>
  <line name="doubted">{actor} wrongly took {target} for a liar, for {what: unclear=saying, "{what:quote(target, actor)}." | other=saying that {what}.}</line>
  <line name="accused">{actor} accused {target} before everyone: {what: unclear="{what:quote(actor, target)}." | other={what}.}</line>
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
  <line name="why_too_little">{target} did not have enough {property}</line>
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
  <line name="why_stayed_away">{target} did not come</line>
  <line name="why_left">{target} left</line>
  <line name="joining">join {actor}</line>
  <line name="why_shut">{target} was shut</line>
  <line name="why_no_way">no way led to {target}</line>
  <line name="heard">{actor} heard something.</line>
  <line name="heard_at">{actor} heard something at {place}.</line>
  <line name="spotted">{actor} caught sight of {target}.</line>
  <line name="lost_sight">{actor} lost sight of {target}.</line>
  <line name="back_off">get away from {target}</line>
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
  <line name="false_account">{actor} gave a false account</line>
  <line name="alone">{what} alone</line>
  <line name="since">{what} from {from}</line>
  <line name="at_time">{what} at {time}</line>
  <line name="throughout">{what} from {from} to {until}</line>
  <line name="between">{what} between {from} and {until}</line>
  <line name="something">something</line>
  <line name="somewhere">somewhere</line>
  <line name="found">{actor} found from {target} that {what}.</line>
  <line name="says_found">{what}, to judge by {witness}.</line>
  <line name="marked">{actor} left a trace on {target}.</line>
  <line name="showed">{actor} showed {what} to {target}.</line>
  <line name="unmasked">{actor} was seen to be {target}.</line>
  <line name="noticed">{actor} noticed that it cannot be both that {first}, and that {second}.</line>
  <line name="confronted">{actor} put it to {target} that {what}.</line>
  <line name="confessed">{actor} confessed to {target} that {what}.</line>
  <line name="deduced">{actor} concluded that {what}.</line>
  <line name="directed">The director chose a beat, at tension {tension} where {target} was wanted: {what}.</line>
  <line name="why_watched">{target} was watching</line>
  <line name="someone">someone</line>
  <line name="nobody">nobody</line>
  <line name="former">the former</line>
  <line name="latter">the latter</line>
  <line name="yes">yes</line>
  <line name="no">no</line>

  <!-- The narrator's. `what` is another line, whole, or else some news. -->
  <line name="story_heading">{title} ({days})</line>
  <line name="story_day">day {day}</line>
  <line name="story_days">days {first} to {last}</line>
  <line name="story_nothing">Nothing worth telling happened.</line>
  <line name="story_when">{when}, {what}</line>
  <line name="story_on_day">on day {day}</line>
  <line name="story_that_morning">that morning</line>
  <line name="story_that_afternoon">that afternoon</line>
  <line name="story_that_evening">that evening</line>
  <line name="story_that_night">that night</line>
  <line name="story_next_morning">{cycle: the next morning | the following morning}</line>
  <line name="story_next_afternoon">{cycle: the next afternoon | the following afternoon}</line>
  <line name="story_next_evening">{cycle: the next evening | the following evening}</line>
  <line name="story_next_night">the next night</line>
  <line name="story_soon">{cycle: soon afterwards | a little later | before long}</line>
  <line name="story_meanwhile">meanwhile</line>
  <line name="story_earlier">earlier that day</line>
  <line name="story_often">{cycle: time and again | over and over | again and again}, {what}</line>
  <line name="story_wanting">{cycle: wanting to | out to | meaning to | hoping to} {goal}, {what}</line>
  <line name="story_wanted">{actor} {cycle: wanted | meant | had a mind} to {goal}.</line>
  <line name="story_sent">It was {patron} who had sent {actor}.</line>
  <line name="story_sent_for">{cycle: It was {patron} who had sent {actor}, wanting to {goal}. | Behind it was {patron}, who wanted to {goal}. | {actor} was acting for {patron}, who wanted to {goal}. | The idea came from {patron}, who was out to {goal}. | {patron} had put {actor} up to it. | {actor} did it at the bidding of {patron}.}</line>
  <line name="story_repeated">{what} {count: 2=twice | 3=three times | 4=four times | other={count} times}.</line>
  <line name="story_in_all">{cycle: In all | All told | First to last}, {what} {count: 3=three | 4=four | 5=five | 6=six | 7=seven | 8=eight | 9=nine | other={count}} times.</line>
  <line name="story_went_back">{cycle: It went back to | That had its root in | It had begun on} day {day}, when {what}.</line>
  <line name="story_came_after">{cycle: It went back to | The cause lay in} day {day}, when {what}</line>
  <line name="story_remembered">{actor} {cycle: had not forgotten | remembered well} that {what}.</line>
  <line name="story_misled">{actor} {cycle: believed, wrongly, | was wrongly convinced | had the false idea} that {what}.</line>
  <line name="story_others">{count: 3=three | 4=four | 5=five | 6=six | 7=seven | 8=eight | 9=nine | other={count}} others</line>
  <line name="story_unseen">{cycle: Nobody saw it happen. | There were no witnesses. | Nobody was watching. | It went unseen.}</line>
  <line name="story_seen">{cycle: {witnesses} saw it happen. | It happened in front of {witnesses}. | It did not escape {witnesses}.}</line>
  <line name="story_seen_by_target">{cycle: Nobody saw it but {target}. | Only {target} saw it happen. | There was no witness but {target}.}</line>
  <line name="story_seen_by_others">{cycle: {witnesses} saw it happen, though {target} did not. | {target} noticed too late, but {witnesses} had seen it all. | {target} missed it, but {witnesses} did not.}</line>
  <line name="story_unaware">{cycle: {target} found out too late to see who it was. | Nobody saw it, and {target} had no idea who it had been. | By the time {target} noticed, there was no telling who had done it.}</line>
  <line name="story_mistook">{actor} caught a glimpse, and came away thinking that {what}.</line>
  <line name="story_victim_heard">{cycle: {target} learnt from {teller} who it was. | {teller} gave {target} the name. | {teller} told {target} who had done it.}</line>
  <line name="story_lied">{cycle: {actor} lied to {listeners}, saying that {what}. | {actor} told {listeners} a lie: that {what}.}</line>
  <line name="story_in_truth">{cycle: In truth, | The truth was that} {what}.</line>
  <line name="story_made_up">{cycle: No such thing had happened. | There was not a word of truth in it. | It was made up from start to finish.}</line>
  <line name="story_lucky_lie">{cycle: As it happened, that was the truth. | By chance, it was true.}</line>
  <line name="story_saw_through">{cycle: {people} saw through the lie. | {people} realised that {liar} was lying. | {people} knew it for a lie.}</line>
  <line name="story_on_word">{cycle: on the word of {teller} | tipped off by {teller} | acting on what {teller} said}, {what}</line>
  <line name="story_never_learnt">{target} {cycle: never learnt who it was | never did get a name | was left wondering who had done it}.</line>
  <line name="story_never_found_out">{cycle: {actor} was never found out. | Nobody ever learnt that it was {actor}. | {actor}'s part in it stayed a secret.}</line>
  <line name="story_nothing_came">{cycle: Nothing came of it for {actor}. | People knew that it was {actor}, but there it ended. | For {actor}, that was the end of it.}</line>
</storyworld>

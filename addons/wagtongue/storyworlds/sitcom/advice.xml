<!-- The four kinds of advice. A player's words are matched against the phrases, where `|` parts words that will each do.
     If none fits, a hint anywhere in them will do. -->
<storyworld>
  <!-- Words that add nothing in this story. -->
  <phrases name="padding">box|bunch of, red|big|your, off you, start, at least, i happen to know, rumour|word has it, my advice is,
    do me a favour|favor, promise me, i wish you'd, i'd be grateful if you were, i'm pretty sure, a little bird tells me, could i ask you, there's,
    say|says|said|me she|he|she's|he's, told me, between you and me, wouldn't|won't|can't hurt|kill, wouldn't go amiss, shall we,
    you can't go wrong with, i'd really|also|definitely|probably, haven't you noticed|heard, don't|didn't you know, how much, i want|need you</phrases>
  <phrases name="against">is kind, such a kind</phrases>
  <phrases name="names" of="hall">hallway|corridor</phrases>
  <phrases name="names" of="lounge">living|sitting|front room</phrases>
  <phrases name="names" of="shop">store</phrases>
  <phrases name="names" of="study">office</phrases>
  <phrases name="names" of="chocolates">chocs|choccies|chocoholic|candy|sweets</phrases>
  <phrases name="names" of="roses">flowers</phrases>

  <advice name="likes" kind="information">
    <role name="person"/>
    <role name="gift" type="gift"/>
    <phrase>{person} likes|loves|adores|enjoys|prefers|wants|fancies {gift}</phrase>
    <phrase>{person} would|will|does|has like|love|prefer|enjoy|appreciate {gift}</phrase>
    <phrase>{person} is fond|keen|mad|crazy of|on|about|for {gift}</phrase>
    <phrase>{person} favourite|favorite is|are {gift}</phrase>
    <phrase>{gift} are|is {person} favourite|favorite</phrase>
    <phrase>{person} favourite|favorite present|gift|thing is|are {gift}</phrase>
    <phrase>{person} is into {gift}</phrase>
    <phrase>{person} into {gift}</phrase>
    <phrase>{person} is a fan of {gift}</phrase>
    <phrase>{person} has a weakness|thing for {gift}</phrase>
    <phrase>{person} told me she|he likes|loves|wants {gift}</phrase>
    <phrase>buy|get|give|bring {person} {gift}</phrase>
    <phrase>buy|get|give|bring {gift} for|to {person}</phrase>
    <hints>
      like|love|adore|enjoy|prefer|want|fancy|fancies|crave|craving|appreciate|treasure|favourite|favorite|fond|keen|partial|fan|into,
      mad|crazy|wild|nuts|obsessed|addicted|thrilled|delighted|happy|pleased|smile|melt|swoon, weakness|sucker, soft spot, sweet tooth,
      thing for, can't|cannot|never resist|refuse, can't|cannot|never enough, can't|never no, can't wrong, anything|kill|die|dying|live for,
      heart|impress|surprise|win|wins|woo|please|cheer|treat|spoil, buy|get|give|bring|send|offer, go|goes with|for, down well, the|her|his thing, all about,
      chocoholic|digs|chuffed|heaven|pleasure|bouquet, over moon, lights up, big on, lives on, up street|alley, make|makes day, wish list, safe|safest|best|good bet,
      perfect|ideal|best|right gift|present, hand|grab|pick|fetch, butter up, score points, never turn|turns down,
      suggest|recommend|person|girl|guy|gal|type|lover|fiend|addict|idea|ticket|trick|winner|present|gift, for,
      happier|more|better|best than, makes|make happy|happier, loves|passion|enthusiast|nut|taste|dig|cherish|welcome|devour|flip|bonkers, hit with,
      i'd get|go|buy|give|bring, way to, works|work on, never fail|fails, can't beat, guilty pleasure, top|first choice|list, number one
    </hints>
    <informs>person.taste = gift</informs>
    <label>{person} likes {gift}</label>
  </advice>

  <advice name="be_kind" kind="conduct">
    <role name="person"/>
    <phrase>be|being kind|nice|polite|friendly|gentle|good|sweet|courteous|civil|patient|considerate|respectful to|with|towards {person}</phrase>
    <phrase>treat|ask {person} kindly|nicely|politely|gently|well</phrase>
    <phrase>don't|stop be|being rude|mean|nasty|unkind to|with {person}</phrase>
    <phrase>go easy on {person}</phrase>
    <phrase>speak|talk to {person} kindly|nicely|politely|gently</phrase>
    <phrase>speak|talk kindly|nicely|politely|gently to {person}</phrase>
    <phrase>mind|watch your manners with|around {person}</phrase>
    <phrase>don't|stop shout|yell|snap at {person}</phrase>
    <phrase>don't|stop interrupt|upset|annoy {person}</phrase>
    <hints>
      nice to|with, be|being|play|act|something nice, kind|kindness|nicer|nicely|polite|friendly|friendlier|gentle|gently|sweet|courteous|courtesy|civil|patient|patience|considerate|warm|decent|pleasant,
      respect|manners|compassion|sympathy|compliment|smile|comfort|apologise|apologize|welcome|support|encourage, go|take easy|easier, treat well|better|right,
      be good|there, look after, take care, cut slack, give break|chance|hug, show love|care, lay|ease off, ease up, cheer up, make feel,
      don't|stop|quit|no|never|not rude|mean|nasty|unkind|harsh|hard|cruel|cold|horrible|snap|snapping|shout|yell|hurt|upset|pick|tease|teasing|bully|insult,
      don't|stop|quit|no|never|not jerk|snide|bite|cry|mock|mickey|putting|having|giving|blame|criticise|criticize|ignore|ignoring|fight|argue|arguing,
      too harsh|hard|rough|mean|rude, enough snide|teasing|rudeness|insults, knock it off, get off back, watch|mind tone|tongue|mouth|language,
      lovely|tender|tenderness|softly|softer|understanding|thoughtful|generous, treated|deserves better, has feelings, have heart, use|needs friend|hug,
      kinder|gentler|sweeter|warmer, good to, treat better|well|properly, picking on, i'd be nice|kind|gentle|nicer|sweet, easy on, treat like|with, cut|give some, leave alone,
      gracious|charming|caring|loving|supportive|sympathetic|empathy|affection|warmth|grace|decency|gentleman|tact|tactful|mercy|charitable|neighbourly,
      kind word, something good, be friend|pal, make up|peace|amends, good side|books, stop|quit|don't bother|bothering|annoy|hassle|pester|nag|grief|rag|wind|belittle|sarcastic|grumpy|short,
      no need rude|mean|nasty|harsh|snap|shout, tone down with, spare feelings|thought, be mindful, don't|never make cry|sad|feel
    </hints>
    <does>courtesy(self, person) = 10</does>
    <label>be kind to {person}</label>
  </advice>

  <advice name="calm_down" kind="mood">
    <phrase>calm|settle|slow|cool down</phrase>
    <phrase>take it|things easy|slowly</phrase>
    <phrase>relax|chill|breathe|easy|steady|patience</phrase>
    <phrase>chill out</phrase>
    <phrase>keep|stay|be calm|cool|patient</phrase>
    <phrase>don't|stop panic|panicking|worry|rush|stress|fret</phrase>
    <phrase>take your time</phrase>
    <phrase>don't|stop be|get nervous|angry|upset|anxious|impatient|hasty</phrase>
    <phrase>don't get worked up</phrase>
    <phrase>have patience</phrase>
    <phrase>cool it</phrase>
    <phrase>do calm down</phrase>
    <phrase>pull yourself together</phrase>
    <hints>
      relax|unwind|breathe|breath|breathing|chillax|compose|collect, chill out|pill, just|dude|man chill, calm|settle|simmer|slow down|yourself|nerves,
      stay|keep|remain|be|try calm|cool, keep head|together, take easy|slow, easy|steady there|does|on|now, loosen|lighten|ease up, get grip, count to,
      hold horses, worked up, over nothing, be|is|everything's fine|okay|ok|alright, no rush|hurry,
      don't|stop|quit|no|not|nothing|needn't panic|panicking|worry|stress|fret|fretting|freak|nervous|anxious|tense|scared|afraid|upset|flustered|overthink|sweat|shaking,
      don't|stop|quit|no|not|needn't worked|wound|angry|mad|lose|losing|blow|flap|flapping|overreact|meltdown|fuss|frantic|worrying,
      mellow|temper|zen|peaceful|hysterics|unclench, cool off|jets, keep hair|shirt on, down notch, dial back|down, hold together, get hold yourself,
      nerves settle, let it go, no big deal, not end world, lower voice, take moment|minute|break|beat,
      don't|no knickers|panties|twist|tizzy, come down, keep cool, steady,
      let anger|it go, calmer|calmly|composure|relaxed|exhale|inhale|decompress|destress|serenity|meditate, cool down|it|head|heels, settle, pipe|quiet|wind down,
      take breather|five|easy|step, deep breath|breaths, step back, one at time, it'll|will|going fine|okay|ok|alright, all|it's good|right|okay, not worth getting|it,
      you're|stop overreacting|spiralling|spiraling|freaking|stressing|panicking, don't|stop|no|not heated|excited|hysterical|dramatic|agitated|riled|rattled|bent|uptight|edgy|cross|furious|alarmed,
      keep|stay level|steady|composed|grounded|lid, pull together, put feet up, slow roll, pump brakes, easy tiger|now|mate, there there,
      keep freaking|panicking|stressing|worrying, less shouting|panic|drama|stress|yelling, panicking|worrying|shouting|stressing won't|doesn't|isn't|never
    </hints>
    <does>self.patience += 4; self.annoyance = 0</does>
  </advice>

  <advice name="hurry_up" kind="mood">
    <phrase>hurry|speed up</phrase>
    <phrase>hurry|quick|faster|move|run|rush</phrase>
    <phrase>be|go|move quick|fast</phrase>
    <phrase>get a move on</phrase>
    <phrase>get going|moving</phrase>
    <phrase>don't|stop dawdle|dawdling</phrase>
    <phrase>step on it</phrase>
    <phrase>get on with it</phrase>
    <phrase>move it</phrase>
    <phrase>make it quick|snappy</phrase>
    <phrase>pick up the pace</phrase>
    <phrase>don't take all day|night</phrase>
    <phrase>you're running out of time</phrase>
    <hints>
      hurry|hustle|faster|quicker|quickly|snappy|pronto|slowcoach|slowpoke, speed up, be|make quick, quick before|now|about, get move|moving|going|cracking|skates,
      get on with, pick pace, step on|up, chop chop, shake leg, look lively|sharp|alive, move along|feet|yourself, on double, too|so slow, taking long|forever|ages,
      you're|you'll|be late, clock|clock's|time ticking|running|wasting, running|out of time, no time, haven't|don't all day|night, we haven't|don't day|night|time,
      what you waiting, don't|stop|quit|no dawdle|dawdling|drag|dragging|wasting|waste|stall|dither|dilly|hang|messing|standing|delay|slow,
      briskly|urgency|sprint|sprinting|asap, any slower, taking you long, tick tock, leg|book it, jump to it, get wiggle|lead, finger out, foot down,
      double time, as fast|quick as, short on|of time, behind schedule, moment|time to lose|waste|spare, don't take forever|ages|long, go go go, let's move,
      no time to lose|waste|spare, run run, any time|day today|now, dawdling,
      time's|time short|up|tight|pressing|money|essence, hop|snap|get to it, speed|move|hurry things|it along|up, quick|fast as, make|be it fast|snappy, move|shift butt|arse|ass|backside|bum|tail|it,
      stop|quit|don't|no|enough faffing|faff|lollygagging|lollygag|procrastinating|dallying|dally|loitering|lingering|linger|idling|fooling|mucking|slacking|shuffling|crawling|waiting,
      get|put gear|gas|speed|hustle|step|move in|on|into, get shift|crack|wriggle, crack on, make haste, haste|speedy|swift|swiftly|sharpish|urgent|hurrying, full speed, floor it, pedal metal,
      we're|running|getting late|behind, run|race for it, rush|fast|quick now|please, bit|more speed|pace|hustle, up pace|tempo, keep up|moving, wrap it up, like snail|tortoise|molasses,
      sooner better, haven't|don't have|got all|forever|long, can't|won't wait all|forever, seconds|minute count|counts, today please, why so slow|long, are you slow, giddy up, vamos|vamoose,
      if don't hurry|move|rush, i'd hurry|quick|fast|rush, sometime today|soon, what's taking|keeping, running out time
    </hints>
    <does>self.patience -= 4</does>
  </advice>

  <advice name="go_to" kind="action" goal="go_somewhere">
    <role name="spot" type="place"/>
    <phrase>go|going|walk|run|head|get|move|come|return|pop|nip|hurry to|into|in|towards|for {spot}</phrase>
    <phrase>go|walk|run|head|get|come back|over|down|up|out|off|straight|upstairs|downstairs to|into {spot}</phrase>
    <phrase>visit|try|check {spot}</phrase>
    <phrase>wait|look in|at {spot}</phrase>
    <phrase>have|take a look in|at|around {spot}</phrase>
    <phrase>meet me in|at {spot}</phrase>
    <phrase>you're needed|wanted in|at {spot}</phrase>
    <phrase>make my way to {spot}</phrase>
    <phrase>to|into {spot}</phrase>
    <phrase>{spot} now|please|next</phrase>
    <hints>
      swing|drop|stop by|in|into,
      go|head|walk|run|get|move|come|return|pop|nip|hurry|dash|rush|step|sneak|slip|wander|stroll|visit|try|check|enter|look|wait|meet|trip,
      make way|for, take yourself, off|over|back|down|on to, should|need|must|ought|better|time|belong in|at|to|for, needed|wanted, next stop, place to be,
      proceed|report|march|mosey|toddle|trot|retire|hit|scoot|stepping|getting|going|heading, out|through to|into, call in|at, into the,
      i'd get|go|head|try|check|make, bring|drag|haul|shift yourself, run|nip|pop along, meet|see|find|join me|you, skedaddle|hustle|venture|travel|relocate|duck|jog|shuffle|saunter|amble|pay|explore|search|peek|destination,
      popping|nipping|walking|running|moving|dropping|swinging|visiting|checking, want|need you in|at
    </hints>
    <label>go to {spot}</label>
  </advice>

  <goal name="go_somewhere">
    <role name="spot" type="place"/>
    <wants>actor.place == spot</wants>
    <label>go to {spot}</label>
  </goal>
</storyworld>

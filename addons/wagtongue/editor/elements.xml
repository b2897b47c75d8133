<!--
  The elements of a storyworld, as the editor's forms show them. The text of each is its help.

  holds     text, expression, words, flag, or a list of NpcWorkbench.get_names, to pick from
  choices   fixed words to pick from
  is        shown: it has a field even while it is left out. many: it may repeat. list: it takes commas.
  shelf     a declaration's heading in the browser
  sheet     it also takes the starting values of a character, place or object
  <new>     an entry in the New menu, with the attributes that it starts with
  <shared>  parts that <use> puts in several places
-->
<elements>
  <shared name="name">
    <attribute name="name" is="shown">Its name in rules and scripts: letters, digits and _.</attribute>
  </shared>
  <shared name="replaces">
    <attribute name="replaces" holds="flag">Takes the place of the earlier one of this name.</attribute>
  </shared>
  <shared name="tags">
    <attribute name="tags">Further names for reactions to use.</attribute>
  </shared>
  <shared name="by">
    <attribute name="by" holds="character_types" is="shown list">The types that have it: all, by default.</attribute>
  </shared>
  <shared name="balance">
    <attribute name="creates" holds="goods" is="list">The conserved goods that it brings into the world.</attribute>
    <attribute name="destroys" holds="goods" is="list">The conserved goods that it takes out of the world.</attribute>
  </shared>
  <shared name="let">
    <element name="let" holds="expression" is="many">Names an expression for this rule.<use name="name"/></element>
  </shared>
  <shared name="casting">
    <use name="name"/>
    <attribute name="type" holds="types" is="shown">The type that fills it. The default is character.</attribute>
    <attribute name="where" holds="expression">What a candidate must meet now.</attribute>
    <attribute name="is" holds="expression">The one entity that fills it.</attribute>
    <attribute name="prefer" holds="expression">A score. Candidates who score higher come first.</attribute>
    <attribute name="candidates">How many a planner weighs first. It weighs more if those give no plan. The default is 3.</attribute>
    <attribute name="dead" holds="flag">The dead may fill it too.</attribute>
  </shared>
  <shared name="roles">
    <element name="role" is="many" icon="NpcRole">Someone or something else that it concerns.<use name="casting"/></element>
    <use name="let"/>
  </shared>
  <shared name="when">
    <element name="when" holds="expression" is="shown">What must hold for it to apply.</element>
  </shared>
  <shared name="does">
    <element name="does" holds="expression" is="shown many">Effects, such as actor.gold += 10. Put ; between several.
      <attribute name="when" holds="expression">These effects happen only if this holds.</attribute>
    </element>
  </shared>
  <shared name="label">
    <element name="label" holds="words" is="shown">What menus and explanations call it. Expressions go in braces.</element>
  </shared>
  <shared name="says">
    <element name="says" holds="words" is="shown">Its line in the story. Expressions go in braces, such as {actor}.</element>
  </shared>
  <shared name="reveals">
    <element name="reveals" holds="expression" is="many">A private fact that the actor finds out.</element>
  </shared>
  <shared name="exchange">
    <attribute name="role" is="shown">The role of the other party.</attribute>
    <attribute name="about" holds="news" is="list">The news or tags that are passed on.</attribute>
    <attribute name="concerning" holds="expression">Only stories about this one.</attribute>
    <attribute name="fact" holds="expression">A private fact to pass on instead.</attribute>
  </shared>

  <shared name="action">
    <element name="action" shelf="Actions" icon="NpcAction">Something that a character can do. Its expressions see actor and its roles.
      <new>Action</new>
      <use name="name"/>
      <use name="by"/>
      <attribute name="refines" holds="actions">The action whose roles, conditions and effects it inherits.</attribute>
      <attribute name="seconds" holds="expression" is="shown">How long it takes: 1, by default.</attribute>
      <attribute name="until" holds="expression">The hour at which it ends, instead of seconds.</attribute>
      <attribute name="at" holds="expression" is="shown">Where the actor walks to first. It is a place, a character or an object.</attribute>
      <element name="role" is="many" icon="NpcRole">Someone or something else that it concerns.
        <use name="casting"/>
        <attribute name="else" holds="words">Why it fails if the role no longer suits on arrival.</attribute>
        <attribute name="exclusive" holds="flag">One step at a time may use it.</attribute>
        <attribute name="interrupted" holds="flag">It drops its step and plan when the action succeeds.</attribute>
      </element>
      <use name="let"/>
      <element name="gate" holds="expression" is="shown many">What the actor's personality must allow.
        <attribute name="in-person" holds="flag">It does not stop the actor from sending a friend.</attribute>
      </element>
      <element name="needs" holds="expression" is="shown many">What must hold when it begins and ends. A planner can bring it about.
        <attribute name="else" holds="words">How a failure is told.</attribute>
      </element>
      <element name="consent" holds="expression">What the other party decides by.
        <attribute name="of">The role that is asked. The default is the first character.</attribute>
      </element>
      <element name="do" is="many" icon="NpcSubtask">One step of a sequence.
        <attribute name="action" holds="actions" is="shown">The action to do.</attribute>
      </element>
      <use name="does"/>
      <element name="cost" holds="expression" is="shown">What plans minimise: its seconds, by default.</element>
      <use name="label"/>
      <use name="says"/>
      <element name="refusal" holds="words">Its line when the other party refuses.</element>
      <element name="outcome" is="many">Something that may come of it by chance.
        <attribute name="chance" holds="expression" is="shown">From 0 to 1.</attribute>
        <attribute name="fails" holds="flag" is="shown">The step fails.</attribute>
        <use name="does"/><use name="reveals"/><use name="says"/><use name="balance"/>
      </element>
      <use name="reveals"/>
      <element name="tells" is="many">The actor passes news on.<use name="exchange"/></element>
      <element name="asks" is="many">The other party passes news on.
        <use name="exchange"/>
        <attribute name="rude" holds="expression">Whether the question is rude.</attribute>
      </element>
      <element name="misconception">What a character may wrongly expect of it.
        <attribute name="chance" holds="expression" is="shown">From 0 to 1.</attribute>
        <use name="does"/>
      </element>
      <attribute name="alignment" choices="good bad">Its moral colour, unless it is neutral.</attribute>
      <attribute name="delegable" holds="flag">A friend can be sent to do it.</attribute>
      <attribute name="sends">The role of the friend whom it sends on an errand.</attribute>
      <attribute name="errand-priority">Only goals above this take the friend away from the errand.</attribute>
      <attribute name="retry">Seconds before the same target is tried again. The default is 20.</attribute>
      <attribute name="abstract" holds="flag">Nobody has it. It serves only to be refined, or to be a step.</attribute>
      <attribute name="quiet" holds="flag">It is left out of stories.</attribute>
      <attribute name="holds" holds="flag">The character that it is done at stands still for it, willing or not.</attribute>
      <attribute name="idle" holds="flag">Its actor does not count as busy.</attribute>
      <use name="balance"/><use name="tags"/><use name="replaces"/>
    </element>
  </shared>

  <shared name="errand">
    <use name="name"/>
    <attribute name="kind" is="shown">Your word for the game's UI.</attribute>
    <attribute name="motive">Your word for why.</attribute>
    <attribute name="again">Hours before the giver offers it again, or never. The default is 24.</attribute>
    <attribute name="hours">It fails after this long. The default is 24.</attribute>
    <attribute name="receiver" holds="expression">Whom the player talks to, to complete it.</attribute>
    <element name="story" holds="words">The thanks, for a quest that is made of an account that the giver holds. It adds culprit and victim.
      <attribute name="about" holds="news" is="shown list">The news or tags that it is made of.</attribute>
      <attribute name="judge" holds="expression">Who must be brought to see it otherwise. The default is the giver.</attribute>
    </element>
    <use name="roles"/>
    <use name="when"/>
    <element name="starts" holds="expression" is="many">Effects on accepting.
      <attribute name="when" holds="expression">These effects happen only if this holds.</attribute>
    </element>
    <element name="needs" holds="expression" is="shown">The condition for completing it.</element>
    <attribute name="action" holds="actions">An action for the player to do.</attribute>
    <use name="does"/>
    <element name="fails" holds="expression">It fails when this holds.</element>
    <element name="reward" holds="expression">How much the giver pays.
      <attribute name="good" holds="goods" is="shown">What it pays in.</attribute>
    </element>
    <element name="title" holds="words" is="shown">Its line in a journal.</element>
    <element name="says" holds="words" is="shown">The offer.</element>
    <element name="reason" holds="words">Why the giver asks.</element>
    <element name="reminder" holds="words">What the giver says meanwhile.</element>
    <element name="thanks" holds="words">What is said on completion.</element>
    <use name="balance"/><use name="tags"/>
  </shared>
  <shared name="wish">
    <attribute name="priority" holds="expression" is="shown">Higher comes first: 1, by default.</attribute>
    <use name="roles"/>
    <element name="when" holds="expression" is="shown">Whether the character wants it now.</element>
    <element name="wants" holds="expression" is="shown">The state to reach, such as actor.gold >= now(actor.gold) + 30</element>
    <attribute name="action" holds="actions" is="shown">An action to do, instead or as well.</attribute>
    <attribute name="task" holds="tasks">A task whose methods say how to go about it.</attribute>
    <use name="label"/>
    <attribute name="planner" choices="goap graphplan htn">The default is the character's choice.</attribute>
    <attribute name="interrupts" holds="flag">It breaks off a step of lower priority as soon as it is wanted.</attribute>
    <attribute name="pause">Seconds for which it is left alone once achieved.</attribute>
    <use name="tags"/><use name="replaces"/>
    <element name="quest" is="many" icon="NpcQuest">A way to hand the goal to a player. It sees giver and player.<use name="errand"/></element>
  </shared>
  <shared name="goal">
    <element name="goal" shelf="Goals" icon="NpcGoal">A state to bring about, or something to do. Its expressions see actor and its roles.
      <new>Goal</new>
      <use name="name"/><use name="by"/><use name="wish"/>
    </element>
  </shared>

  <shared name="naming">
    <use name="name"/>
    <attribute name="of" holds="types" is="shown">The type that has it: character by default, or world for a global.</attribute>
    <attribute name="noun">What stories call it.</attribute>
    <attribute name="alias">Other spellings in character files.</attribute>
  </shared>
  <shared name="knowing">
    <attribute name="default" is="shown">Its value until one is given.</attribute>
    <attribute name="private" holds="flag" is="shown">Only its owner knows it, until others learn it.</attribute>
    <attribute name="assume">What others take it to be meanwhile.</attribute>
    <attribute name="visible" holds="flag">Anyone in sight learns it.</attribute>
    <attribute name="fades">Hours for which what others learn lasts. The default is 24.</attribute>
    <attribute name="known-to" holds="expression">Who always knows it. It sees self and subject.</attribute>
    <attribute name="external" holds="flag">The game sets it, so the checker allows for any value.</attribute>
    <use name="replaces"/>
  </shared>
  <shared name="top">
    <attribute name="max" is="shown">Its greatest value.</attribute>
    <attribute name="whole" choices="true false">Whether it takes only whole numbers.</attribute>
  </shared>
  <shared name="range">
    <attribute name="min" is="shown">Its least value.</attribute>
    <use name="top"/>
  </shared>
  <shared name="clamp">
    <attribute name="clamp" choices="true false">Whether it stops at its limits. Otherwise an action that would pass one cannot be done.</attribute>
  </shared>
  <shared name="properties">
    <element name="trait" shelf="Properties" icon="NpcProperty">Personality or mood, from 0 to 10. It is a slider on every brain.
      <new>Trait</new>
      <use name="naming"/><use name="range"/><use name="knowing"/>
    </element>
    <element name="good" shelf="Properties" icon="Item">A possession: a whole number from 0.
      <new>Good</new>
      <use name="naming"/><use name="top"/>
      <attribute name="conserved" holds="flag" is="shown">It only changes hands, except where a rule creates or destroys it.</attribute>
      <use name="knowing"/>
    </element>
    <element name="number" shelf="Properties" icon="float">Any number.
      <new>Number</new>
      <use name="naming"/><use name="range"/><use name="clamp"/><use name="knowing"/>
    </element>
    <element name="flag" shelf="Properties" icon="bool">True or false.
      <new>Flag</new>
      <use name="naming"/><use name="knowing"/>
    </element>
    <element name="link" shelf="Properties" icon="Instance">Leads to an entity, or to nobody.
      <new to="character">Link</new>
      <use name="naming"/>
      <attribute name="to" holds="types" is="shown">The type that it leads to.</attribute>
      <use name="knowing"/>
    </element>
    <element name="relation" shelf="Properties" icon="NpcReaction">A number from one entity toward another.
      <new>Relation</new>
      <use name="naming"/>
      <attribute name="flag" holds="flag" is="shown">It is there or not, and has no number.</attribute>
      <attribute name="opposite">Declares a second relation, which is its opposite.</attribute>
      <attribute name="inverse">Declares a second relation, which is the same from the other end.</attribute>
      <use name="range"/><use name="clamp"/><use name="knowing"/>
    </element>
    <element name="tally" shelf="Properties" icon="int">How many entities link to this one.
      <new>Tally</new>
      <use name="naming"/>
      <attribute name="counts" holds="links" is="shown">The link that is counted.</attribute>
      <attribute name="list">The name under which a character lists those entities.</attribute>
    </element>
  </shared>

  <shared name="entity">
    <attribute name="id" is="shown">Its name in rules and scripts: letters, digits and _.</attribute>
    <attribute name="name" is="shown">What stories call it.</attribute>
  </shared>
  <shared name="position">
    <attribute name="x" is="shown">In metres. An NpcEntity with the same id moves it.</attribute>
    <attribute name="y" is="shown">In metres.</attribute>
    <attribute name="zone">Things in different zones are never within reach of each other.</attribute>
  </shared>
  <shared name="repertoire">
    <attribute name="type" holds="character_types" is="shown list">Its types.</attribute>
    <attribute name="goals" holds="goals" is="shown list">Those of its types, by default.</attribute>
    <attribute name="actions" holds="actions" is="shown list">Those of its types, by default.</attribute>
    <attribute name="planner" choices="goap graphplan htn">For its goals that choose none.</attribute>
  </shared>

  <use name="action"/>
  <use name="goal"/>

  <element name="pattern" shelf="Patterns" icon="NpcPattern">A situation among its roles, which gives goals to those in it.
    <new>Pattern</new>
    <use name="name"/>
    <attribute name="priority" is="shown">The priority of its goals: 1, by default.</attribute>
    <use name="roles"/><use name="when"/><use name="replaces"/>
    <element name="goal" is="many" icon="NpcGoal">A goal for one of the roles. It sees them all.
      <use name="name"/>
      <attribute name="for" is="shown">The role that gets it.</attribute>
      <attribute name="by" holds="character_types" is="list">A pattern's goal goes by its role instead.</attribute>
      <use name="wish"/>
    </element>
  </element>

  <element name="quest" shelf="Quests" icon="NpcQuest">A job that a character offers to a player. It sees giver and player.
    <new>Quest</new>
    <use name="errand"/>
    <attribute name="giver" holds="characters" is="shown">The one who offers it.</attribute>
    <attribute name="by" holds="character_types" is="list">Or the types that do.</attribute>
    <attribute name="priority" holds="expression">A giver offers its most pressing quest.</attribute>
    <use name="replaces"/>
  </element>

  <shared name="binding">
    <attribute name="action" holds="actions" is="shown">The action. Add an id or a type for any of its roles.</attribute>
    <attribute name="actor" holds="characters" is="shown">An id or a type.</attribute>
  </shared>
  <element name="can" shelf="Bindings" icon="Unlock">Lets particular characters do an action with particular things.
    <new>Permission</new>
    <use name="binding"/>
  </element>
  <element name="cannot" shelf="Bindings" icon="Lock">Keeps particular characters from an action with particular things.
    <new>Ban</new>
    <use name="binding"/>
    <attribute name="else" holds="words" is="shown">How a failure is told.</attribute>
  </element>

  <element name="task" shelf="Tasks" icon="NpcTask">Something to get done, in one of several ways.
    <new>Task</new>
    <use name="name"/>
    <use name="roles"/>
    <element name="done" holds="expression" is="shown">The task is over as soon as this holds.</element>
    <use name="replaces"/>
    <element name="method" is="many" icon="NpcMethod">One way to do it, step by step.
      <use name="name"/>
      <attribute name="rank" holds="expression" is="shown">Higher is tried first.</attribute>
      <attribute name="interrupts" holds="flag">It takes over from a lesser method as soon as it could begin.</attribute>
      <use name="roles"/>
      <use name="when"/>
      <element name="while" holds="expression">What must hold throughout.</element>
      <use name="label"/>
      <element name="do" is="many" icon="NpcSubtask">One step. It names one action, task or goal.
        <attribute name="action" holds="actions">An action to do.</attribute>
        <attribute name="task" holds="tasks">A task to do.</attribute>
        <attribute name="goal" holds="goals">A goal to plan for.</attribute>
        <attribute name="wait">Seconds to keep trying what cannot be done yet.</attribute>
      </element>
    </element>
  </element>

  <element name="reaction" shelf="Reactions" icon="NpcReaction">How an event changes someone. It sees self, actor and target.
    <new>Reaction</new>
    <use name="name"/>
    <attribute name="on" holds="events" is="shown">The kind of event. The default is did.</attribute>
    <attribute name="to" holds="actions" is="shown list">The names or tags that it answers. The default is all.</attribute>
    <attribute name="who" choices="actor target patron" is="shown">Which party reacts. The default is actor.</attribute>
    <use name="let"/><use name="when"/><use name="does"/><use name="balance"/><use name="replaces"/>
  </element>
  <element name="upkeep" shelf="Reactions" icon="Clock">What happens by the clock. It sees self.
    <new>Upkeep</new>
    <use name="name"/>
    <attribute name="each" holds="types" is="shown">The type that it happens to. The default is once, for the world.</attribute>
    <attribute name="at" is="shown">The hour at which it first happens.</attribute>
    <attribute name="every" is="shown">The hours between times.</attribute>
    <use name="let"/><use name="when"/><use name="does"/><use name="says"/>
    <use name="balance"/><use name="tags"/><use name="replaces"/>
  </element>

  <element name="type" shelf="Types" icon="Type">A kind of character, place or item. Actions and goals inside it are done to an item of that kind.
    <new is="character">Type of character</new>
    <new is="place">Type of place</new>
    <new is="object">Type of item</new>
    <use name="name"/>
    <attribute name="is" holds="types" is="shown">The type that it is a kind of.</attribute>
    <use name="properties"/><use name="action"/><use name="goal"/>
  </element>
  <use name="properties"/>

  <element name="character" shelf="Characters" icon="NpcBrain" sheet="character">One of the cast. A brain with this id starts with these values.
    <new>Character</new>
    <use name="entity"/>
    <attribute name="stereotype" holds="stereotypes" is="shown">The values that its own are laid over.</attribute>
    <attribute name="file">A character file, in this file's folder or below it.</attribute>
    <use name="repertoire"/>
  </element>
  <element name="stereotype" shelf="Stereotypes" icon="NpcRole" sheet="character">Starting values that many share. A range such as 3..7 is drawn for each.
    <new>Stereotype</new>
    <use name="name"/>
    <attribute name="share" is="shown">Its part of the newcomers who ask for no stereotype.</attribute>
    <attribute name="roles" holds="stereotypes" is="list">Stereotypes of which one is drawn, to be laid under this.</attribute>
    <attribute name="orientation" choices="good bad random">Which way its drawn abilities lean.</attribute>
    <use name="repertoire"/><use name="replaces"/>
  </element>
  <element name="place" shelf="Places" icon="NpcEntity" sheet="place">Somewhere to be.
    <new x="0" y="0">Place</new>
    <use name="entity"/>
    <attribute name="type" holds="place_types" is="shown list">Its types.</attribute>
    <use name="position"/>
  </element>
  <element name="grid" shelf="Places" icon="GridContainer" sheet="place">Rows of like places, numbered from 1.
    <new columns="2" rows="2">Grid of places</new>
    <use name="entity"/>
    <attribute name="type" holds="place_types" is="shown list">Their types.</attribute>
    <attribute name="columns" is="shown">How many are in a row.</attribute>
    <attribute name="rows" is="shown">How many rows there are.</attribute>
    <attribute name="spacing" is="shown">In metres. The default is 6.</attribute>
    <use name="position"/>
  </element>
  <element name="object" shelf="Items" icon="Item" sheet="object">One thing that lies somewhere.
    <new>Item</new>
    <use name="entity"/>
    <attribute name="type" holds="object_types" is="shown list">Its types, which bring their actions and goals.</attribute>
    <attribute name="place" holds="places" is="shown">Where it starts.</attribute>
  </element>

  <element name="reply" shelf="Talk" icon="Story">What a character may say to a player. It sees self, player, busy and mood.
    <new>Reply</new>
    <use name="name"/>
    <attribute name="kind" is="shown">Your word for the game's UI.</attribute>
    <attribute name="priority" holds="expression" is="shown">Higher is tried first.</attribute>
    <use name="roles"/><use name="when"/><use name="says"/>
    <attribute name="offers-quest" holds="flag">It offers a quest instead.</attribute>
    <attribute name="tells-news" holds="flag">It tells a story instead.</attribute>
    <use name="tags"/><use name="replaces"/>
  </element>
  <element name="advice" shelf="Talk" icon="Story">What a player can say to sway a character. It sees self and adviser.
    <new kind="conduct">Advice</new>
    <use name="name"/>
    <attribute name="kind" choices="information conduct mood action" is="shown">What sort of advice it is.</attribute>
    <use name="roles"/>
    <element name="phrase" holds="words" is="shown many">What the player types, with roles in braces.</element>
    <use name="when"/>
    <element name="informs" holds="expression" is="many">What the hearer comes to believe of a private fact.
      <attribute name="when" holds="expression">It is believed only if this holds.</attribute>
    </element>
    <use name="does"/>
    <attribute name="goal" holds="goals">The goal that the hearer then puts first.</attribute>
    <use name="label"/><use name="balance"/><use name="tags"/><use name="replaces"/>
  </element>

  <element name="news" shelf="Hearsay" icon="NpcMessageManager">An event that is remembered and told. It sees self, actor and target.
    <new>News</new>
    <use name="name"/>
    <attribute name="about" holds="actions" is="shown list">The actions or tags that make it.</attribute>
    <attribute name="on" choices="did died">The kind of event. The default is did.</attribute>
    <use name="let"/>
    <element name="importance" holds="expression" is="shown">What is told first. The default is 5.</element>
    <element name="noticed" holds="expression" is="shown">Whether someone in sight is a witness.</element>
    <element name="secret" holds="expression" is="shown">Whether it is never told truly.</element>
    <use name="says"/><use name="tags"/><use name="replaces"/>
  </element>
  <element name="lie" shelf="Hearsay" icon="NpcMessageManager">A motive for blaming its first role. It sees self, listener, culprit, victim, asked and rude.
    <new>Lie</new>
    <use name="name"/>
    <attribute name="about" holds="news" is="shown list">The news or tags that it twists.</attribute>
    <attribute name="invents" holds="news">The news that it makes up instead.</attribute>
    <attribute name="property" holds="links">The private link that it lies about instead.</attribute>
    <use name="roles"/><use name="when"/><use name="replaces"/>
  </element>
  <element name="noise" shelf="Hearsay" icon="NoiseTexture2D">What characters miss or get wrong.
    <new kind="omission" chance="0.1">Noise</new>
    <use name="name"/>
    <attribute name="kind" choices="omission divergence" is="shown">Whether it is missed, or got wrong.</attribute>
    <attribute name="property" holds="properties" is="shown">The property that it touches.</attribute>
    <attribute name="news" holds="news" is="shown list">Or the news.</attribute>
    <attribute name="chance" holds="expression" is="shown">From 0 to 1. It sees self.</attribute>
    <attribute name="at" choices="perception memory">When it strikes. The default is perception.</attribute>
    <attribute name="every">In memory, the hours between strikes. The default is 24.</attribute>
    <attribute name="connected" holds="flag">The relation is a map, which never falls apart.</attribute>
    <attribute name="obtainable" holds="goals" is="list">It never takes away the last plan for these goals.</attribute>
    <element name="protects" holds="expression">What it leaves alone. It sees subject and toward.</element>
    <use name="replaces"/>
  </element>
  <element name="hearsay" shelf="Hearsay" icon="Tools">How gossip works.
    <new>Gossip settings</new>
    <attribute name="memories" is="shown">The accounts that one character holds. The default is 48.</attribute>
    <attribute name="fade" is="shown">The importance that a story loses in a day. The default is 1.</attribute>
    <attribute name="pause" is="shown">The hours for which a teller keeps quiet. The default is 1.</attribute>
    <element name="trust" holds="expression" is="shown">From 0 to 1, for self and teller.</element>
    <element name="confides" holds="expression" is="shown">Whether self tells listener.</element>
    <element name="role" icon="NpcRole">The places in which someone is sought.<use name="casting"/></element>
  </element>

  <shared name="audience">
    <attribute name="for" holds="stereotypes" is="shown list">The stereotypes that it is for. The default is all.</attribute>
  </shared>
  <element name="gene" shelf="Generation" icon="NpcGenerator">Part of how a character looks: one of some words, or a number in a range.
    <new min="0" max="1">Gene</new>
    <use name="name"/>
    <attribute name="choices" is="shown">Words or #rrggbb colours, with commas between.</attribute>
    <attribute name="min" is="shown">Or its least value.</attribute>
    <attribute name="max" is="shown">And its greatest.</attribute>
    <use name="replaces"/>
  </element>
  <element name="look" shelf="Generation" icon="NpcGenerator" sheet="gene">A pick that others' looks are bred from.
    <new>Look</new>
    <use name="audience"/>
    <element name="property" holds="words" is="many">The choice for a gene whose name cannot be an attribute.
      <attribute name="name" is="shown">The gene.</attribute>
    </element>
  </element>
  <element name="names" shelf="Generation" icon="NpcGenerator" holds="words">A generated name takes one word from each list that applies.
    <new>Names</new>
    <use name="name"/><use name="audience"/><use name="replaces"/>
  </element>
  <element name="abilities" shelf="Generation" icon="NpcGenerator">The actions that generated characters draw from.
    <new slots="1" good="0" bad="0">Abilities</new>
    <attribute name="slots" is="shown">How many a character draws.</attribute>
    <attribute name="good" is="shown">The sum of an ideal good character.</attribute>
    <attribute name="bad" is="shown">The sum of an ideal bad character.</attribute>
    <attribute name="tolerance">How far from its target a sum may be.</attribute>
    <use name="replaces"/>
    <element name="ability" is="many">One action that can be drawn.
      <attribute name="action" holds="actions" is="shown">Which action.</attribute>
      <attribute name="value" is="shown">What it adds to the sum.</attribute>
    </element>
  </element>
  <element name="settlement" shelf="Generation" icon="NpcGenerator">How a generated cast is settled.
    <new>Settlement</new>
    <attribute name="size" is="shown">How many live in one copy of the map.</attribute>
    <attribute name="gap" is="shown">The metres between copies.</attribute>
    <use name="replaces"/>
    <element name="post" is="many">A part that every settlement fills first.
      <attribute name="stereotype" holds="stereotypes" is="shown">Who fills it.</attribute>
      <attribute name="as" holds="characters">The character whose counterpart it is.</attribute>
    </element>
    <element name="ties" is="many">Relations that newcomers start with.
      <attribute name="relation" holds="relations" is="shown">Which relation.</attribute>
      <attribute name="value" is="shown">A number, or a range such as 6..8.</attribute>
      <attribute name="count" is="shown">Toward how many others.</attribute>
      <attribute name="at-home" holds="flag">Only toward those of the same home.</attribute>
      <use name="audience"/>
    </element>
  </element>

  <element name="arc" shelf="Story health" icon="Curve">A run of events that makes a story.
    <new>Arc</new>
    <use name="name"/>
    <attribute name="importance" is="shown">Its claim to a place in a summary: 5, by default.</attribute>
    <attribute name="hours" is="shown">How long it may take: a week, by default.</attribute>
    <element name="role" is="many" icon="NpcRole">One who has a part in it.
      <use name="name"/>
      <attribute name="type" holds="types">The type that fills it. The default is character.</attribute>
    </element>
    <element name="event" holds="expression" is="many">A condition on the roles, just after the event. It may be blank.
      <attribute name="on" holds="events" is="shown">The kind of event: did, by default.</attribute>
      <attribute name="to" holds="actions" is="shown list">The names or tags that it is about.</attribute>
      <attribute name="actor">The role of its actor.</attribute>
      <attribute name="target">The role of its target.</attribute>
      <attribute name="patron">The role of its patron.</attribute>
      <attribute name="culprit">The role of the one whom its account blames.</attribute>
      <attribute name="victim">The role of its account's victim.</attribute>
      <attribute name="caused" holds="flag">The event before must be among its causes.</attribute>
    </element>
    <use name="says"/><use name="replaces"/>
  </element>
  <element name="measure" shelf="Story health" icon="Ruler" holds="expression">What a sweep reports: an expression, a figure, or a count of events.
    <new>Measure</new>
    <use name="name"/>
    <attribute name="label">What the report calls it.</attribute>
    <attribute name="min" is="shown">Its least healthy value.</attribute>
    <attribute name="max" is="shown">Its greatest healthy value.</attribute>
    <attribute name="share">The share of runs that must be healthy: 1, by default.</attribute>
    <attribute name="figure">One of the sweep's own figures.</attribute>
    <attribute name="each" holds="types">The type that it is read for.</attribute>
    <attribute name="toward" holds="types">The type of other, for a relation.</attribute>
    <attribute name="where" holds="expression">Narrows those that it is read for.</attribute>
    <attribute name="take">How its values are put together.</attribute>
    <attribute name="on" holds="events">The kind of event to count.</attribute>
    <attribute name="to" holds="actions" is="list">Only events about these.</attribute>
    <attribute name="except" holds="actions" is="list">No events about these.</attribute>
    <attribute name="last-days">Only events in this many days at the end.</attribute>
    <use name="replaces"/>
  </element>

  <element name="define" shelf="Definitions" icon="MemberMethod" holds="expression">Names an expression for the whole storyworld.
    <new>Definition</new>
    <use name="name"/>
    <attribute name="takes" is="shown">Its parameters, such as who: character, amount</attribute>
    <use name="replaces"/>
  </element>

  <element name="ending" shelf="Settings" icon="Stop">A state in which the story is over.
    <new>Ending</new>
    <use name="name"/><use name="when"/><use name="says"/><use name="replaces"/>
  </element>
  <element name="include" shelf="Settings" icon="File">Reads another storyworld.
    <new>Include</new>
    <attribute name="file" is="shown">A file in this file's folder, or below it.</attribute>
    <attribute name="storyworld" holds="storyworlds" is="shown">Or a built-in storyworld.</attribute>
    <attribute name="library" choices="items" is="shown">Or a library of rules.</attribute>
  </element>
  <element name="clock" shelf="Settings" icon="Clock">The length of ticks and days.
    <new>Clock</new>
    <attribute name="ticks-per-second" is="shown">The default is 20.</attribute>
    <attribute name="day-seconds" is="shown">The default is 240.</attribute>
    <attribute name="start-hour" is="shown">The default is 6.</attribute>
  </element>
  <element name="quests" shelf="Settings" icon="NpcQuest">Limits on quests.
    <new>Quest limits</new>
    <attribute name="open" is="shown">How many one player has at a time: 8, by default.</attribute>
    <attribute name="routes" is="shown">The routes of each: 6, by default.</attribute>
    <attribute name="pause" is="shown">Hours before a giver offers another: 2, by default.</attribute>
  </element>
  <element name="temper" shelf="Settings" icon="Tools" holds="expression">Multiplies each change of feeling that a reaction makes. It sees self.
    <new>Temper</new>
  </element>
  <element name="mood" shelf="Settings" icon="Tools" holds="expression">How open a character is to being talked to.
    <new>Mood</new>
  </element>
  <element name="orientation" shelf="Settings" icon="Tools">What going against one's nature costs.
    <new>Orientation</new>
    <attribute name="cost" is="shown">The default is 5.</attribute>
  </element>
  <element name="turns" shelf="Settings" icon="Tools">Characters act one at a time.<new>Turns</new></element>
  <element name="line" shelf="Settings" icon="Story" holds="words">Rewords one of the engine's own lines.
    <new>Line</new>
    <use name="name"/>
  </element>
  <element name="ignore" shelf="Settings" icon="Tools">A name that character files may hold, and that means nothing here.
    <new>Ignored name</new>
    <use name="name"/>
  </element>
</elements>

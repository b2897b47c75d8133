//! Actions, goals, patterns, tasks, reactions and upkeep.

use super::common::{
    BY, CASTING, CHANCE, CREATES, DESTROYS, DOES, LABEL, LET, NAME, ON, OPTIONAL_NAME, REPLACES,
    ROLE, SAYS, TAGS, WHEN,
};
use super::part::Holds::{Choice, Expression, Flag, Name, Nothing, Number, Text, Words};
use super::part::{Extras, List, Part, Shelf, attribute, element, group};
use super::social::GOAL_QUEST;

pub const ALIGNMENTS: [&str; 3] = ["good", "bad", "neutral"];
pub const PLANNERS: [&str; 3] = ["goap", "graphplan", "htn"];
pub const PARTIES: [&str; 3] = ["actor", "target", "patron"];

pub const ACTION: Part = element(
    "action",
    Nothing,
    "Something that a character can do. Its expressions see `actor` and its roles.",
)
.shelved(Shelf::Actions, "NpcAction", &[("Action", &[])])
.has(&[
    NAME,
    BY,
    TAGS,
    attribute("seconds", Expression, "How long it takes: 1, by default.").shown(),
    attribute("until", Expression, "The hour at which it ends, instead of `seconds`."),
    attribute(
        "at",
        Expression,
        "Where the actor walks to first. It is a place, a character or an object.",
    )
    .shown(),
    attribute("within", Expression, "How near the actor must be to that, in metres. The default is its reach."),
    attribute("keep-away", Expression, "How far from it the actor would rather stay. With no `within`, it flees."),
    attribute("needs-sight", Flag, "The actor must see it."),
    attribute(
        "progress",
        Expression,
        "A number, such as `wall.work`, that keeps how much is done. Several can then share the work.",
    ),
    attribute("patience", Number, "Seconds that the actor waits for those who join it. The default is 60."),
    attribute("cooldown", Expression, "Seconds for which the actor cannot do it again."),
    attribute("interrupted-by", Name(List::Actions), "The actions or tags that break it off when they are done to its actor.").list(),
    attribute("amount", Expression, "A figure that its event carries, such as the force of a blow. Its expressions see it as `amount`."),
    ACTION_ROLE,
    LET,
    GATE,
    element("cost", Expression, "What plans minimise: its seconds, by default.").shown(),
    NEEDS,
    CONSENT,
    SEQUENCE_STEP,
    DOES,
    TELLS,
    ASKS,
    super::evidence::IN_ACTION,
    CALLS,
    REVEALS,
    OUTCOME,
    MISCONCEPTION,
    LABEL,
    SAYS,
    element("refusal", Words, "Its line when the other party refuses."),
    attribute("delegable", Flag, "A friend can be sent to do it."),
    attribute("sends", Text, "The role of the friend whom it sends on an errand."),
    attribute(
        "errand-priority",
        Number,
        "Only goals above this take the friend away from the errand.",
    ),
    CREATES,
    DESTROYS,
    attribute("retry", Number, "Seconds before the same target is tried again. The default is 20."),
    attribute("unseen", Flag, "Nobody may be watching, but for those in its roles. A planner can see to that."),
    attribute("quiet", Flag, "It is left out of stories."),
    attribute(
        "loudness",
        Expression,
        "Metres within which others hear it done. They learn where, but not who did it.",
    ),
    attribute("idle", Flag, "Its actor does not count as busy."),
    attribute("silent", Flag, "Its actor neither gossips nor listens meanwhile, as in sleep."),
    attribute(
        "holds",
        Flag,
        "The character that it is done `at` stands still for it, willing or not.",
    ),
    attribute("alignment", Choice(&ALIGNMENTS), "Its moral colour, unless it is neutral."),
    attribute(
        "refines",
        Name(List::Actions),
        "The action whose roles, conditions and effects it inherits.",
    ),
    attribute("abstract", Flag, "Nobody has it. It serves only to be refined, or to be a step."),
    REPLACES,
]);

pub const ACTION_ROLE: Part = ROLE.has(&[
    CASTING,
    attribute("else", Words, "Why the action fails if the role no longer suits on arrival."),
    attribute(
        "joins",
        Expression,
        "It agrees if this holds, comes to the place, and is busy there too.",
    ),
    RESERVING,
    attribute("interrupted", Flag, "It drops its step and plan when the action succeeds."),
]);

pub const GOAL_ROLE: Part = ROLE.has(&[CASTING, RESERVING]);

const RESERVING: Part = group(&[
    attribute("exclusive", Flag, "A plan reserves it, and others leave it alone."),
    attribute("room", Expression, "The same for several: how many may reserve it at once."),
]);

pub const GATE: Part =
    element("gate", Expression, "What the actor's personality must allow. Players skip it.")
        .shown()
        .many()
        .has(&[attribute(
            "in-person",
            Flag,
            "The gate does not stop the actor from sending a friend.",
        )]);

pub const NEEDS: Part = element(
    "needs",
    Expression,
    "What must hold when it begins and ends. A planner can bring it about.",
)
.shown()
.many()
.has(&[attribute("else", Words, "How a failure is told.")]);

pub const CONSENT: Part = element("consent", Expression, "What the other party decides by.")
    .has(&[attribute("of", Text, "The role that is asked. The default is the first character.")]);

pub const SEQUENCE_STEP: Part = element("do", Nothing, "One step of a sequence.")
    .many()
    .icon("NpcSubtask")
    .extras(Extras::Roles)
    .has(&[attribute("action", Name(List::Actions), "The action to do.").required()]);

pub const EXCHANGE: Part = group(&[
    attribute("role", Text, "The role of the other party.").required(),
    attribute("about", Name(List::News), "The news or tags that are passed on.").list(),
    attribute("concerning", Expression, "Only stories about this one."),
    attribute(
        "from",
        Expression,
        "Only stories of this `time` or later. All are then told, whereabouts included.",
    ),
    attribute("until", Expression, "Only stories of this `time` or earlier."),
    attribute("fact", Expression, "A private fact to pass on instead."),
]);

pub const TELLS: Part = element(
    "tells",
    Words,
    "The actor passes news on. With `as`, it may hold the words for what is said.",
)
.many()
.has(&[
    EXCHANGE,
    attribute(
        "as",
        Expression,
        "What the `fact` is said to be, true or not. A planner can count on its being believed.",
    ),
]);

pub const ASKS: Part = element("asks", Nothing, "The other party passes news on.")
    .many()
    .has(&[EXCHANGE, attribute("rude", Expression, "Whether the question is rude.")]);

pub const CALLS: Part = element(
    "calls",
    Nothing,
    "The actor calls out to all in earshot. It sees each of them as `self`.",
)
.many()
.has(&[
    attribute("within", Expression, "How many metres the call carries.").required(),
    attribute("to", Name(List::CharacterTypes), "The type that heeds it: all, by default.").shown(),
    attribute("about", Expression, "They learn where the actor believes this one to be.").shown(),
    WHEN.help("Whether one who hears it heeds it."),
    DOES,
    CREATES,
    DESTROYS,
]);

pub const REVEALS: Part =
    element("reveals", Expression, "A private fact that the actor finds out.").many();

pub const OUTCOME: Part =
    element("outcome", Nothing, "Something that may come of it by chance.").many().has(&[
        CHANCE,
        attribute("fails", Flag, "The step fails.").shown(),
        DOES,
        REVEALS,
        SAYS,
        CREATES,
        DESTROYS,
    ]);

pub const MISCONCEPTION: Part =
    element("misconception", Nothing, "What a character may wrongly expect of it.").has(&[
        attribute(
            "chance",
            Expression,
            "The chance that a character has the wrong idea: 1, by default.",
        )
        .shown(),
        DOES,
    ]);

pub const BOUND_ACTION: Part = attribute(
    "action",
    Name(List::Actions),
    "The action. Add an id or a type for any of its roles.",
)
.required();

pub const BOUND_ACTOR: Part =
    attribute("actor", Name(List::Characters), "An id or a type.").shown();

pub const CAN: Part =
    element("can", Nothing, "Lets particular characters do an action with particular things.")
        .extras(Extras::Roles)
        .shelved(Shelf::Bindings, "Unlock", &[("Permission", &[])])
        .has(&[BOUND_ACTION, BOUND_ACTOR]);

pub const CANNOT: Part = element(
    "cannot",
    Nothing,
    "Keeps particular characters from an action with particular things.",
)
.extras(Extras::Roles)
.shelved(Shelf::Bindings, "Lock", &[("Ban", &[])])
.has(&[BOUND_ACTION, attribute("else", Words, "How a failure is told.").shown(), BOUND_ACTOR]);

pub const GOAL: Part = element(
    "goal",
    Nothing,
    "A state to bring about, or something to do. Its expressions see `actor` and its roles.",
)
.shelved(Shelf::Goals, "NpcGoal", &[("Goal", &[])])
.has(&[NAME, BY, ANY_GOAL]);

pub const ANY_GOAL: Part = group(&[
    TAGS,
    attribute("priority", Expression, "Higher comes first: 1, by default. It can read the roles.")
        .shown(),
    GOAL_ROLE,
    LET,
    WHEN.help("Whether the character wants it now."),
    element("while", Expression, "The same, and it drops the goal in mid-step once this fails."),
    element(
        "wants",
        Expression,
        "The state to reach, such as `actor.gold >= now(actor.gold) + 30`.",
    )
    .shown(),
    attribute("action", Name(List::Actions), "An action to do, instead or as well.").shown(),
    attribute("task", Name(List::Tasks), "A task whose methods say how to go about it."),
    LABEL,
    attribute("planner", Choice(&PLANNERS), "The default is the character's choice."),
    attribute(
        "interrupts",
        Flag,
        "It breaks off a step of lower priority as soon as it is wanted.",
    ),
    attribute("pause", Number, "Seconds for which it is left alone once achieved."),
    REPLACES,
    GOAL_QUEST,
]);

pub const PATTERN: Part =
    element("pattern", Nothing, "A situation among its roles, which gives goals to those in it.")
        .shelved(Shelf::Patterns, "NpcPattern", &[("Pattern", &[])])
        .has(&[
            NAME,
            attribute("priority", Number, "The priority of its goals: 1, by default.").shown(),
            ROLE,
            LET,
            WHEN,
            REPLACES,
            PATTERN_GOAL,
        ]);

pub const PATTERN_GOAL: Part =
    element("goal", Nothing, "A goal for one of the roles. It sees them all.")
        .many()
        .icon("NpcGoal")
        .has(&[
            NAME,
            attribute("for", Text, "The role of the pattern that gets it.").required(),
            attribute(
                "by",
                Name(List::CharacterTypes),
                "A pattern's goal goes by its role instead.",
            )
            .list(),
            ANY_GOAL,
        ]);

pub const TASK: Part = element("task", Nothing, "Something to get done, in one of several ways.")
    .shelved(Shelf::Tasks, "NpcTask", &[("Task", &[])])
    .has(&[
        NAME,
        ROLE,
        LET,
        element("done", Expression, "The task is over as soon as this holds.").shown(),
        REPLACES,
        METHOD,
    ]);

pub const METHOD: Part = element(
    "method",
    Nothing,
    "One way to do a task, step by step. When one fails, the next is tried.",
)
.many()
.icon("NpcMethod")
.has(&[
    attribute("name", Text, "What explanations call it, unless it has a label.").required(),
    attribute("rank", Expression, "Higher is tried first. Ties go to the earlier method.").shown(),
    attribute(
        "interrupts",
        Flag,
        "It takes over from a lesser method as soon as it could begin. It does so once for \
             each way of filling its roles.",
    ),
    ROLE,
    LET,
    WHEN.help("What must hold to begin it."),
    element("while", Expression, "What must hold throughout. It breaks off a running step."),
    METHOD_STEP,
    LABEL,
]);

pub const METHOD_STEP: Part =
    element("do", Nothing, "One step. It names one action, task or goal.")
        .many()
        .icon("NpcSubtask")
        .extras(Extras::Roles)
        .has(&[
            attribute("action", Name(List::Actions), "An action to do."),
            attribute("task", Name(List::Tasks), "A task to do."),
            attribute("goal", Name(List::Goals), "A goal to plan for."),
            attribute("wait", Number, "Seconds to keep trying what cannot be done yet."),
        ]);

pub const REACTION: Part = element(
    "reaction",
    Nothing,
    "How an event changes someone. It sees `self`, `actor`, `target` and `amount`.",
)
.shelved(Shelf::Reactions, "NpcReaction", &[("Reaction", &[])])
.has(&[
    OPTIONAL_NAME,
    ON,
    attribute("to", Name(List::Actions), "The names or tags that it answers. The default is all.")
        .shown()
        .list(),
    attribute("who", Choice(&PARTIES), "Which party reacts. The default is `actor`.").shown(),
    attribute("by", Name(List::CharacterTypes), "The types or ids of those who react: all, by default.").list(),
    attribute("once-for", Expression, "A group, such as `self.faction` or `world`. Only its first member to react to an event does."),
    LET,
    WHEN,
    DOES,
    CREATES,
    DESTROYS,
    REPLACES,
]);

pub const UPKEEP: Part = element("upkeep", Nothing, "What happens by the clock. It sees `self`.")
    .shelved(Shelf::Reactions, "Clock", &[("Upkeep", &[])])
    .has(&[
        NAME,
        TAGS,
        attribute(
            "each",
            Name(List::Types),
            "The type that it happens to. The default is once, for the world.",
        )
        .shown(),
        attribute("at", Text, "The time at which it first happens, such as `17:30`.").shown(),
        attribute("every", Number, "The hours between times.").shown(),
        LET,
        WHEN,
        DOES,
        SAYS,
        CREATES,
        DESTROYS,
        REPLACES,
    ]);

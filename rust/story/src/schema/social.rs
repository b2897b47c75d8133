//! Quests, talk, hearsay, arcs and measures.

use super::common::{
    CASTING, CHANCE, CREATES, DESTROYS, DOES, LABEL, LET, NAME, ON, ONLY_WHEN, OPTIONAL_NAME,
    REPLACES, ROLE, ROLE_TYPE, SAYS, TAGS, WHEN,
};
use super::daily_life::OBJECTIVE;
use super::part::Holds::{Choice, Expression, Flag, Name, Nothing, Number, Text, Whole, Words};
use super::part::{Extras, List, Part, Shelf, attribute, element, group};

pub const ADVICE_KINDS: [&str; 4] = ["information", "conduct", "mood", "action"];
pub const NOISE_KINDS: [&str; 2] = ["omission", "divergence"];
pub const NOISE_STAGES: [&str; 2] = ["perception", "memory"];

/// The figures that every report has, and that a measure can give a range to.
pub const FIGURES: [&str; 13] = [
    "survivors",
    "trades",
    "failed_plans",
    "idle_share",
    "rumour_reach",
    "lies",
    "lies_exposed",
    "arcs",
    "quests_done",
    "punctuality",
    "days",
    "distinct_stories",
    "unused_actions",
];

pub const QUEST: Part = element(
    "quest",
    Nothing,
    "A job that a character offers to a player. It sees `giver` and `player`.",
)
.shelved(Shelf::Quests, "NpcQuest", &[("Quest", &[])])
.has(&[
    ANY_QUEST,
    attribute("by", Name(List::CharacterTypes), "The types that offer it, if it has no `giver`.")
        .list(),
    attribute("giver", Name(List::Characters), "The one who offers it.").shown(),
    attribute("priority", Expression, "A giver offers its most pressing quest."),
    REPLACES,
]);

pub const GOAL_QUEST: Part =
    element("quest", Nothing, "A way to hand the goal to a player. It sees `giver` and `player`.")
        .many()
        .icon("NpcQuest")
        .has(&[ANY_QUEST]);

pub const ANY_QUEST: Part = group(&[
    NAME,
    attribute("kind", Text, "Your word for the game's UI.").shown(),
    attribute("motive", Text, "Your word for why."),
    TAGS,
    attribute("hours", Text, "It fails after this long, or `never`. The default is 24."),
    attribute("after", Text, "The quests that the player must have done first.").list(),
    attribute(
        "again",
        Text,
        "Hours before the giver offers it again, or `never`. The default is 24.",
    ),
    attribute("receiver", Expression, "Whom the player talks to, to complete it."),
    STORY,
    ROLE,
    LET,
    WHEN,
    STARTS,
    element("needs", Expression, "The condition for completing it.").shown(),
    OBJECTIVE,
    attribute("action", Name(List::Actions), "An action for the player to do."),
    DOES,
    element("fails", Expression, "It fails when this holds."),
    REWARD,
    element("title", Words, "Its line in a journal.").shown(),
    SAYS.help("The offer."),
    element("reason", Words, "Why the giver asks."),
    element("reminder", Words, "What the giver says meanwhile."),
    element("thanks", Words, "What is said on completion."),
    CREATES,
    DESTROYS,
]);

pub const STORY: Part = element(
    "story",
    Words,
    "The thanks, for a quest that is made of an account that the giver holds. It adds `culprit` \
     and `victim`.",
)
.has(&[
    attribute("about", Name(List::News), "The news or tags that it is made of.").required().list(),
    attribute(
        "judge",
        Expression,
        "Who must be brought to see it otherwise. The default is the giver.",
    ),
    attribute("needs-witness", Flag, "It is offered only if someone could tell the player better."),
]);

pub const STARTS: Part =
    element("starts", Expression, "Effects on accepting.").many().has(&[ONLY_WHEN]);

pub const REWARD: Part = element("reward", Expression, "How much the giver pays.")
    .has(&[attribute("good", Name(List::Goods), "What it pays in.").required()]);

pub const REPLY: Part = element(
    "reply",
    Nothing,
    "What a character may say to a player. It sees `self`, `player`, `busy` and `mood`.",
)
.shelved(Shelf::Talk, "Story", &[("Reply", &[])])
.has(&[
    NAME,
    attribute("kind", Text, "Your word for the game's UI.").shown(),
    TAGS,
    attribute("priority", Expression, "Higher is tried first.").shown(),
    attribute(
        "by",
        Name(List::CharacterTypes),
        "The types or ids of those who say it: all, by default.",
    )
    .list(),
    ROLE,
    LET,
    WHEN,
    SAYS,
    attribute("offers-quest", Flag, "It offers a quest instead."),
    attribute("tells-news", Flag, "It tells a story instead."),
    REPLACES,
]);

pub const ADVICE: Part = element(
    "advice",
    Nothing,
    "What a player can say to sway a character. It sees `self` and `adviser`.",
)
.shelved(Shelf::Talk, "Story", &[("Advice", &[("kind", "conduct")])])
.has(&[
    NAME,
    attribute("kind", Choice(&ADVICE_KINDS), "What sort of advice it is.").required(),
    TAGS,
    ROLE,
    LET,
    element(
        "phrase",
        Words,
        "What the player says, with roles in braces and `|` between words that will each do.",
    )
    .shown()
    .many(),
    element(
        "hints",
        Words,
        "Wordings, parted by commas, that suggest it wherever they stand, if its roles are named too.",
    )
    .many(),
    WHEN,
    INFORMS,
    DOES,
    attribute("goal", Name(List::Goals), "The goal that the hearer then puts first."),
    LABEL,
    CREATES,
    DESTROYS,
    REPLACES,
]);

pub const PHRASE_LISTS: [&str; 11] = [
    "padding",
    "negation",
    "against",
    "joining",
    "me",
    "you",
    "who",
    "ask_news",
    "ask_about",
    "accuse",
    "names",
];

pub const PHRASES: Part = element(
    "phrases",
    Words,
    "Adds wordings, parted by commas, to a list that a player's words are matched against.",
)
.shelved(Shelf::Talk, "Story", &[("Phrases", &[("name", "padding")])])
.has(&[
    attribute("name", Choice(&PHRASE_LISTS), "Which list.").required(),
    attribute("of", Text, "For `names`, the id of what they name."),
    REPLACES,
]);

pub const INFORMS: Part =
    element("informs", Expression, "What the hearer comes to believe of a private fact.")
        .many()
        .has(&[ONLY_WHEN.help("It is believed only if this holds.")]);

pub const NEWS: Part = element(
    "news",
    Nothing,
    "An event that is remembered and told. It sees `self`, `actor`, `target`, `place` and the roles of its actions.",
)
.shelved(Shelf::Hearsay, "NpcMessageManager", &[("News", &[])])
.has(&[
    NAME,
    TAGS,
    attribute("on", Choice(&["did", "died", "present", "unmasked"]), "The kind of event. The default is `did`. With `present`, characters remember who was where."),
    attribute("timed", Flag, "Its words end with the time of day."),
    attribute("about", Name(List::Actions), "The actions or tags that make it.").shown().list(),
    LET,
    WHEN.help("Which of those events make it. An event makes the first news that fits."),
    element("importance", Expression, "What is told first. The default is 5.").shown(),
    element("noticed", Expression, "Whether someone in sight is a witness.").shown(),
    element("secret", Expression, "Whether it is never told truly.").shown(),
    element("phrase", Words, "Another way for a player to say it, with `{actor}` and `{target}`.")
        .many(),
    SAYS,
    REPLACES,
]);

pub const LIE: Part = element(
    "lie",
    Nothing,
    "A motive for blaming its first role, or for saying something else `instead`. It sees `self`, \
     `listener`, `culprit`, `victim`, `asked`, `rude`, `pressed` and the parts of the true account.",
)
.shelved(Shelf::Hearsay, "NpcMessageManager", &[("Lie", &[])])
.has(&[
    NAME,
    attribute("about", Name(List::News), "The news or tags that it twists.").shown().list(),
    attribute("invents", Name(List::News), "The news that it makes up instead."),
    attribute("property", Name(List::Properties), "The private property that it lies about instead."),
    ROLE,
    LET,
    WHEN,
    super::evidence::INSTEAD,
    element("label", Words, "What it is told for, such as `escape the blame`. It sees `self`."),
    REPLACES,
]);

pub const NOISE: Part = element("noise", Nothing, "What characters miss or get wrong.")
    .shelved(
        Shelf::Hearsay,
        "NoiseTexture2D",
        &[("Noise", &[("kind", "omission"), ("chance", "0.1")])],
    )
    .has(&[
        OPTIONAL_NAME,
        attribute("kind", Choice(&NOISE_KINDS), "Whether it is missed, or got wrong.").required(),
        attribute("at", Choice(&NOISE_STAGES), "When it strikes. The default is `perception`."),
        attribute("every", Number, "In memory, the hours between strikes. The default is 24."),
        attribute("property", Name(List::Properties), "The property that it touches.").shown(),
        attribute("news", Name(List::News), "Or the news.").shown().list(),
        attribute(
            "part",
            Text,
            "The one part of an account that it touches, such as `place`, `time` or a role.",
        ),
        attribute(
            "comes-true",
            Flag,
            "The world turns out to be as mistaken, once a step rests on the mistake.",
        ),
        CHANCE.help("From 0 to 1. It sees `self`."),
        attribute("connected", Flag, "The relation is a map, which never falls apart."),
        attribute(
            "obtainable",
            Name(List::Goals),
            "It never takes away the last plan for these goals.",
        )
        .list(),
        element("protects", Expression, "What it leaves alone. It sees `subject` and `toward`."),
        REPLACES,
    ]);

pub const HEARSAY: Part = element("hearsay", Nothing, "How gossip works.")
    .shelved(Shelf::Hearsay, "Tools", &[("Gossip settings", &[])])
    .has(&[
        attribute("memories", Whole, "The accounts that one character holds. The default is 48.")
            .shown(),
        attribute("fade", Number, "The importance that a story loses in a day. The default is 1.")
            .shown(),
        attribute("pause", Number, "The hours for which a teller keeps quiet. The default is 1.")
            .shown(),
        element("trust", Expression, "From 0 to 1, for `self` and `teller`.").shown(),
        element("confides", Expression, "Whether `self` tells `listener`.").shown(),
        HAUNTS,
        super::evidence::DISGUISE,
    ]);

pub const HAUNTS: Part = element("role", Nothing, "The places in which someone is sought.")
    .icon("NpcRole")
    .has(&[CASTING]);

pub const ARC: Part = element("arc", Nothing, "A run of events that makes a story.")
    .shelved(Shelf::StoryHealth, "Curve", &[("Arc", &[])])
    .has(&[
        NAME,
        attribute("hours", Number, "How long it may take: a week, by default.").shown(),
        attribute("importance", Number, "Its claim to a place in a summary: 5, by default.")
            .shown(),
        ARC_ROLE,
        ARC_EVENT,
        element(
            "title",
            Words,
            "The heading of a chapter in which it ends. It sees the first two roles.",
        ),
        SAYS,
        REPLACES,
    ]);

pub const ARC_ROLE: Part = element("role", Nothing, "One who has a part in it.")
    .many()
    .icon("NpcRole")
    .has(&[NAME, ROLE_TYPE]);

pub const ARC_EVENT: Part = element(
    "event",
    Expression,
    "A condition on the roles, just after the event. It may be blank.",
)
.many()
.extras(Extras::Roles)
.has(&[
    ON,
    attribute("to", Name(List::Actions), "The names or tags that it is about.").shown().list(),
    attribute("caused", Flag, "The event before must be among its causes."),
    attribute("actor", Text, "The role of its actor."),
    attribute("target", Text, "The role of its target."),
    attribute("patron", Text, "The role of its patron."),
    attribute("culprit", Text, "The role of the one whom its account blames."),
    attribute("victim", Text, "The role of its account's victim."),
]);

pub const MEASURE: Part = element(
    "measure",
    Expression,
    "What a sweep reports: an expression, a figure, or a count of events.",
)
.shelved(Shelf::StoryHealth, "Ruler", &[("Measure", &[])])
.has(&[ANY_MEASURE, FIGURE, EACH, AMONG, TAKE, EVENTS, LAST_DAYS]);

/// A measure takes one of three forms, each with some of its parts.
pub const FIGURE_MEASURE: Part = element("measure", Nothing, "").has(&[ANY_MEASURE, FIGURE]);

pub const STATE_MEASURE: Part = MEASURE.has(&[ANY_MEASURE, EACH, AMONG, TAKE]);

pub const EVENT_MEASURE: Part = MEASURE.has(&[ANY_MEASURE, EVENTS, TAKE, EACH, LAST_DAYS]);

pub const ANY_MEASURE: Part = group(&[
    NAME,
    attribute("label", Text, "What the report calls it."),
    attribute("min", Number, "Its least healthy value.").shown(),
    attribute("max", Number, "Its greatest healthy value.").shown(),
    attribute("share", Number, "The share of runs that must be healthy: 1, by default."),
    REPLACES,
]);

pub const FIGURE: Part = attribute("figure", Choice(&FIGURES), "One of the sweep's own figures.");

pub const EACH: Part = attribute("each", Name(List::Types), "The type that it is read for.");

pub const AMONG: Part = group(&[
    attribute("toward", Name(List::Types), "The type of `other`, for a relation."),
    attribute("where", Expression, "Narrows those that it is read for."),
]);

pub const TAKE: Part = attribute(
    "take",
    Choice(&["sum", "mean", "min", "max", "spread", "count", "days_without"]),
    "How its values are put together. The last two are for events.",
);

pub const EVENTS: Part = group(&[
    attribute("on", Name(List::Events), "The kind of event to count."),
    attribute("to", Name(List::Actions), "Only events about these.").list(),
    attribute("except", Name(List::Actions), "No events about these.").list(),
]);

pub const LAST_DAYS: Part =
    attribute("last-days", Whole, "Only events in this many days at the end.");

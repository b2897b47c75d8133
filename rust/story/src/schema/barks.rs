//! What characters remark on.

use super::common::{BY, LET, NAME, REPLACES, ROLE, SAYS, WHEN};
use super::part::Holds::{Choice, Expression, Name, Nothing, Number, Text};
use super::part::{List, Part, Shelf, attribute, element};

pub const SPEAKERS: [&str; 3] = ["actor", "target", "onlooker"];

pub const BARK: Part = element(
    "bark",
    Nothing,
    "A remark that a character makes aloud. It sees `self` and `listener`. On an event it also \
     sees `actor` and `target`, and on one about news `culprit`, `victim` and `witness`.",
)
.shelved(Shelf::Talk, "NpcBarkBubbles", &[("Bark", &[])])
.has(&[
    NAME,
    attribute("on", Name(List::Events), "The kind of event. With none, it is said now and then.")
        .shown(),
    attribute("to", Text, "The names or tags of what the event is about: any, by default.")
        .shown()
        .list(),
    attribute("who", Choice(&SPEAKERS), "Who says it. The default is the event's actor."),
    attribute(
        "starting",
        Text,
        "The names or tags of actions, as it starts one. It replaces `on`.",
    )
    .list(),
    attribute("cue", Text, "Your word for when a script asks for it, in place of `on`."),
    BY,
    attribute("priority", Number, "Higher wins over more specific. Above 0 it needs no pause."),
    attribute("chance", Expression, "From 0 to 1. The default is 1."),
    attribute("rest", Number, "Seconds before it is said again in the same company."),
    ROLE,
    LET,
    WHEN,
    SAYS.help("Its words. Expressions go in braces, and `{what}` is what the event is about."),
    REPLACES,
]);

pub const BARKS: Part = element("barks", Nothing, "How often characters bark.")
    .shelved(Shelf::Settings, "NpcBarkBubbles", &[("Pace of barks", &[])])
    .has(&[
        attribute("pause", Number, "Seconds between one's remarks on events: 5, by default.")
            .shown(),
        attribute("silence", Number, "Seconds before one speaks unprompted: 60, by default.")
            .shown(),
        attribute("rest", Number, "Seconds before a bark is said again: 120, by default.").shown(),
    ]);

//! Traces, confrontations, disguises, inferences and the parts of a lie.

use super::common::{BY, CREATES, DESTROYS, DOES, LET, NAME, REPLACES, ROLE, SAYS, TAGS, WHEN};
use super::part::Holds::{Expression, Flag, Name, Nothing, Number, Text};
use super::part::{List, Part, Shelf, attribute, element, group};

pub const INSTEAD: Part =
    element("instead", Expression, "What is said in place of one part of the truth.").many().has(
        &[attribute(
            "of",
            Text,
            "The part: `actor`, `target`, `place`, `time`, `ended`, `amount`, `alone` or a role.",
        )
        .shown()],
    );

pub const INFERENCE: Part = element(
    "inference",
    Nothing,
    "A conclusion that `self` draws on learning something, and keeps while it holds.",
)
.shelved(Shelf::Hearsay, "NpcMessageManager", &[("Inference", &[])])
.has(&[NAME, BY, TAGS, ROLE, LET, WHEN, DOES, SAYS, CREATES, DESTROYS, REPLACES]);

pub const DISGUISE: Part = group(&[
    element(
        "guise",
        Expression,
        "Who or what `self` seems to be, or `nobody` if it is not in disguise.",
    ),
    element("recognises", Expression, "Whether `self` knows `actor` in spite of its `guise`."),
]);

const OTHER_PARTY: Part = attribute("role", Text, "The role of the other party.").required();

pub const IN_ACTION: Part = group(&[
    TRACE,
    element("wipes", Expression, "A thing whose traces it removes.").many(),
    element(
        "examines",
        Expression,
        "A thing whose traces are read. A place is searched, with the objects and bodies in it.",
    )
    .many()
    .has(&[attribute(
        "role",
        Text,
        "The role of the one who is shown it. The default is the actor.",
    )]),
    element(
        "confronts",
        Nothing,
        "The actor puts to a witness whatever contradicts their accounts.",
    )
    .has(&[OTHER_PARTY]),
    element("unmasks", Nothing, "All who are watching learn who is behind a guise.")
        .has(&[OTHER_PARTY]),
    element(
        "accuses",
        Nothing,
        "The actor blames someone aloud for the latest such event that it knows of.",
    )
    .has(&[OTHER_PARTY, attribute("of", Name(List::News), "The news or tag.").required()]),
]);

const TRACE: Part =
    element("trace", Nothing, "Leaves part of an account on a thing, for others to find.")
        .many()
        .has(&[
            attribute("on", Expression, "The object, place or body that bears it.").required(),
            attribute("news", Name(List::News), "The news that it is an account of.").required(),
            attribute(
                "shows",
                Text,
                "The parts that it gives away: `actor`, `target`, `place`, `amount` and roles.",
            )
            .shown()
            .list(),
            attribute("within", Number, "It shows the time only to within this many hours."),
            attribute("plain", Flag, "Anyone who sees the thing finds it."),
            attribute("weight", Number, "How far it is trusted, from 0 to 1. The default is 0.9."),
            attribute(
                "blames",
                Expression,
                "Makes it a forgery, which blames this one for an event that the actor knows of.",
            ),
            attribute("when", Expression, "It is left only if this holds."),
        ]);

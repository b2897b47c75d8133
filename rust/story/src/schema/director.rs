//! The director, and its beats.

use super::common::{CREATES, DESTROYS, DOES, LABEL, LET, NAME, REPLACES, ROLE, SAYS, TAGS, WHEN};
use super::part::Holds::{Expression, Name, Nothing, Number};
use super::part::{List, Part, Shelf, attribute, element};

pub const DIRECTOR: Part =
    element("director", Nothing, "Plays the beat that brings the tension nearest to its target.")
        .shelved(Shelf::StoryHealth, "Curve", &[("Director", &[])])
        .has(&[
            attribute(
                "every",
                Number,
                "The hours between its looks at the story. The default is 1.",
            )
            .shown(),
            element("tension", Expression, "How tense the story is.").shown(),
            element("target", Expression, "How tense it should be by now.").shown(),
        ]);

pub const BEAT: Part = element("beat", Nothing, "Something that the director can make happen.")
    .shelved(Shelf::StoryHealth, "Curve", &[("Beat", &[])])
    .has(&[
        NAME,
        TAGS,
        attribute("raises", Number, "How far it is expected to raise the tension, or below 0 to lower it. The default is 1.").shown(),
        attribute("again", Number, "The hours before it can be played again. By default it is played once."),
        ROLE,
        LET,
        WHEN,
        DOES,
        GIVES,
        LABEL,
        SAYS,
        CREATES,
        DESTROYS,
        REPLACES,
    ]);

pub const GIVES: Part = element(
    "gives",
    Nothing,
    "Gives a character a goal, whose roles take the beat's of the same name.",
)
.many()
.has(&[
    attribute("goal", Name(List::Goals), "The goal.").required(),
    attribute("to", Expression, "Who gets it.").required(),
]);

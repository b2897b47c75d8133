//! Types, properties, characters, places and objects.

use super::behaviour::{ACTION, GOAL, PLANNERS};
use super::common::{NAME, REPLACES};
use super::part::Holds::{Choice, Expression, Flag, Name, Nothing, Number, Text, Whole};
use super::part::{Extras, List, Part, Shelf, attribute, element, group};

pub const TYPE: Part = element(
    "type",
    Nothing,
    "A kind of character, place or item. Actions and goals inside it are done to an item of that \
     kind.",
)
.shelved(
    Shelf::Types,
    "Type",
    &[
        ("Type of character", &[("is", "character")]),
        ("Type of place", &[("is", "place")]),
        ("Type of item", &[("is", "object")]),
    ],
)
.has(&[
    NAME,
    attribute("is", Name(List::Types), "The type that it is a kind of.").required(),
    PROPERTIES,
    ACTION,
    GOAL,
]);

pub const PROPERTIES: Part = group(&[TRAIT, GOOD, NUMBER, FLAG, LINK, RELATION, TALLY]);

pub const NAMING: Part = group(&[
    NAME,
    attribute(
        "of",
        Name(List::Types),
        "The type that has it: `character` by default, or `world` for a global.",
    )
    .shown(),
    attribute("noun", Text, "What stories call it."),
    attribute("alias", Text, "Other spellings in character files.").list(),
]);

pub const STORING: Part = group(&[
    attribute("default", Text, "Its value until one is given.").shown(),
    attribute("private", Flag, "Only its owner knows it, until others learn it.").shown(),
    attribute("assume", Text, "What others take it to be meanwhile."),
    attribute("visible", Flag, "Anyone in sight learns it."),
    attribute("fades", Number, "Hours for which what others learn lasts. The default is 24."),
    attribute("known-to", Expression, "Who always knows it. It sees `self` and `subject`."),
    attribute("external", Flag, "The game sets it, so the checker allows for any value."),
    REPLACES,
]);

pub const MIN: Part = attribute("min", Number, "Its least value.").shown();

pub const MAX: Part = attribute("max", Number, "Its greatest value.").shown();

/// Not a flag, since leaving it out may mean either.
pub const WHOLE: Part =
    attribute("whole", Choice(&["true", "false"]), "Whether it takes only whole numbers.");

pub const CLAMP: Part = attribute(
    "clamp",
    Choice(&["true", "false"]),
    "Whether it stops at its limits. Otherwise an action that would pass one cannot be done.",
);

pub const TRAIT: Part =
    element("trait", Nothing, "Personality or mood, from 0 to 10. It is a slider on every brain.")
        .shelved(Shelf::Properties, "NpcProperty", &[("Trait", &[])])
        .has(&[NAMING, STORING, MIN, MAX, WHOLE]);

pub const GOOD: Part = element("good", Nothing, "A possession: a whole number from 0.")
    .shelved(Shelf::Properties, "Item", &[("Good", &[])])
    .has(&[
        NAMING,
        STORING,
        MAX,
        WHOLE,
        attribute("singular", Text, "What stories call one of it, such as `bell` for `bells`."),
        attribute(
            "per",
            Name(List::Types),
            "A separate count for each of a type, read as `stock(who, kind)`.",
        ),
        attribute(
            "conserved",
            Flag,
            "The good only changes hands, except where a rule creates or destroys it.",
        )
        .shown(),
    ]);

pub const NUMBER: Part = element("number", Nothing, "Any number.")
    .shelved(Shelf::Properties, "float", &[("Number", &[])])
    .has(&[NAMING, STORING, MIN, MAX, WHOLE, CLAMP]);

pub const FLAG: Part = element("flag", Nothing, "True or false.")
    .shelved(Shelf::Properties, "bool", &[("Flag", &[])])
    .has(&[NAMING, STORING]);

pub const LINK: Part = element("link", Nothing, "Leads to an entity, or to `nobody`.")
    .shelved(Shelf::Properties, "Instance", &[("Link", &[("to", "character")])])
    .has(&[
        NAMING,
        STORING,
        attribute("to", Name(List::Types), "The type that the link leads to.").required(),
    ]);

pub const RELATION: Part = element("relation", Nothing, "A number from one entity toward another.")
    .shelved(Shelf::Properties, "NpcReaction", &[("Relation", &[])])
    .has(&[NAMING, STORING, PAIRING, MIN, MAX, WHOLE, CLAMP]);

pub const FLAG_RELATION: Part = RELATION.has(&[NAMING, STORING, PAIRING]);

pub const PAIRING: Part = group(&[
    attribute("flag", Flag, "The relation is there or not, and has no number.").shown(),
    attribute("opposite", Text, "Declares a second relation, which is its opposite."),
    attribute("inverse", Text, "Declares a second relation, which is the same from the other end."),
]);

pub const TALLY: Part = element("tally", Nothing, "How many entities link to this one.")
    .shelved(Shelf::Properties, "int", &[("Tally", &[])])
    .has(&[
        NAMING,
        attribute("counts", Name(List::Links), "The link that the tally counts.").required(),
        attribute(
            "list",
            Text,
            "The name under which a character lists the entities that the tally counts.",
        ),
    ]);

pub const IDENTITY: Part = group(&[
    attribute("id", Text, "Its name in rules and scripts: letters, digits and `_`.").required(),
    attribute("name", Text, "What stories call it.").shown().starting_value(),
    attribute(
        "pronoun",
        Text,
        "`she`, `he`, `they` or `it`. The default is `they` for a character.",
    )
    .starting_value(),
]);

pub const FILE: Part =
    attribute("file", Text, "A character file, in this file's folder or below it.");

pub const X: Part = attribute("x", Number, "In metres. An `NpcEntity` with the same id moves it.");

pub const Y: Part = attribute("y", Number, "In metres.");

/// It is read as a starting value where the storyworld has a property of this name.
pub const ELEVATION: Part =
    attribute("elevation", Number, "Its height in metres. Without one, it is on every floor.")
        .starting_value();

pub const ZONE: Part =
    attribute("zone", Text, "The room, floor or scene that it is in. The default is outdoors.");

pub const REPERTOIRE: Part = group(&[
    attribute("type", Name(List::CharacterTypes), "Its types.").shown().list().starting_value(),
    attribute("goals", Name(List::Goals), "Those of its types, by default.")
        .shown()
        .list()
        .starting_value(),
    attribute("actions", Name(List::Actions), "Those of its types, by default.")
        .shown()
        .list()
        .starting_value(),
    attribute("planner", Choice(&PLANNERS), "For its goals that choose none.").starting_value(),
]);

pub const CHARACTER: Part = element(
    "character",
    Nothing,
    "One of the cast. A brain with this id starts with these values.",
)
.extras(Extras::Values("character"))
.shelved(Shelf::Characters, "NpcBrain", &[("Character", &[])])
.has(&[
    IDENTITY,
    attribute("stereotype", Name(List::Stereotypes), "The values that its own are laid over.")
        .shown()
        .starting_value(),
    FILE,
    REPERTOIRE,
    X.help("In metres."),
    Y,
    ELEVATION,
    ZONE,
]);

pub const PLACE: Part = element("place", Nothing, "Somewhere to be.")
    .extras(Extras::Values("place"))
    .shelved(Shelf::Places, "NpcEntity", &[("Place", &[("x", "0"), ("y", "0")])])
    .has(&[
        IDENTITY,
        attribute("type", Name(List::PlaceTypes), "Its types.").shown().list().starting_value(),
        X.shown(),
        Y.shown(),
        ELEVATION,
        ZONE,
        FILE,
    ]);

pub const GRID: Part = element("grid", Nothing, "Rows of like places, numbered from 1.")
    .extras(Extras::Values("place"))
    .shelved(
        Shelf::Places,
        "GridContainer",
        &[("Grid of places", &[("columns", "2"), ("rows", "2")])],
    )
    .has(&[
        IDENTITY,
        attribute("type", Name(List::PlaceTypes), "Their types.").shown().list().starting_value(),
        attribute("columns", Whole, "How many are in a row.").required(),
        attribute("rows", Whole, "How many rows there are.").required(),
        attribute("spacing", Number, "In metres. The default is 6.").shown(),
        X.shown(),
        Y.shown(),
        ELEVATION,
        ZONE,
    ]);

pub const OBJECT: Part = element("object", Nothing, "One thing that lies somewhere.")
    .extras(Extras::Values("object"))
    .shelved(Shelf::Items, "Item", &[("Item", &[])])
    .has(&[
        IDENTITY,
        attribute(
            "type",
            Name(List::ObjectTypes),
            "Its types, which bring their actions and goals.",
        )
        .shown()
        .list()
        .starting_value(),
        attribute("place", Name(List::Places), "Where it starts.").shown().starting_value(),
        X,
        Y,
        ELEVATION,
        ZONE,
        FILE,
    ]);

pub const PASSAGE: Part =
    element("passage", Nothing, "A door, stairs or the like: an object that joins two zones.")
        .extras(Extras::Values("object"))
        .shelved(Shelf::Places, "NpcPassage", &[("Passage", &[("length", "1")])])
        .has(&[
            IDENTITY,
            attribute("type", Name(List::ObjectTypes), "Its types.")
                .shown()
                .list()
                .starting_value(),
            attribute("from", Text, "The place or zone that it leads from: outdoors, by default.")
                .shown(),
            attribute("from-x", Number, "Where it is in that zone, in metres."),
            attribute("from-y", Number, "In metres."),
            attribute("from-elevation", Number, "In metres."),
            attribute("to", Text, "The place or zone that it leads to: outdoors, by default.")
                .shown(),
            attribute("to-x", Number, "Where it is in that zone, in metres."),
            attribute("to-y", Number, "In metres."),
            attribute("to-elevation", Number, "In metres."),
            attribute(
                "length",
                Number,
                "The metres that going through counts as. The default is 1.",
            )
            .shown(),
            attribute(
                "needs",
                Expression,
                "What must hold to go through. It sees `actor` and `passage`.",
            )
            .shown(),
            attribute("free-return", Flag, "The way back needs nothing, so nobody is shut in."),
            attribute("one-way", Flag, "There is no way back through it."),
        ]);

/// The root of a character file holds nothing but starting values.
pub const CHARACTER_FILE: Part = element("AGENT", Nothing, "").extras(Extras::Values("character"));

/// An element that is named after a property.
pub const STARTING_VALUE: Part = element("value", Text, "").has(&[WITH]);

pub const NAMED_VALUE: Part =
    element("property", Text, "The value of a property whose name cannot be an element's.")
        .has(&[attribute("name", Text, "The property.").required(), WITH]);

pub const WITH: Part =
    attribute("with", Name(List::Characters), "For a relation, the one whom it is toward.");

pub const GOAL_LIST: Part = element("goals", Text, "A character's own goals.").has(&[element(
    "goal",
    Text,
    "One of them.",
)
.many()]);

pub const ACTION_LIST: Part = element("actions", Text, "A character's own actions.")
    .has(&[element("action", Text, "One of them.").many()]);

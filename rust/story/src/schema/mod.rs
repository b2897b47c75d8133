//! Every element and attribute of a storyworld, once.
//!
//! The checker, the editor's forms, the rule resources, the reference page and the XSD all read
//! this. It imports nothing, so that the Godot crate's build script can read it too.
//!
//! The order of an element's parts is the order of its form, and of the choices in a message.

pub(crate) mod barks;
pub(crate) mod behaviour;
pub(crate) mod common;
pub(crate) mod daily_life;
pub(crate) mod director;
pub(crate) mod evidence;
pub(crate) mod model;
mod part;
pub(crate) mod population;
mod reference;
pub(crate) mod settings;
pub(crate) mod social;
mod xsd;

pub use part::{Extras, Holds, List, Part, Shelf};
pub use reference::reference_page;
pub use xsd::{StartingValue, Vocabulary, xsd};

use part::Holds::{Choice, Nothing, Text};
use part::{attribute, element};

/// The root element. Its children are the declarations.
pub const STORYWORLD: Part =
    element("storyworld", Nothing, "The root of a storyworld file.").has(&[
        attribute("name", Text, "What saves and reports call it. The default is the file's name."),
        attribute("format", Choice(&["1"]), "The version of the file format."),
        model::PROPERTIES,
        settings::CLOCK,
        daily_life::CALENDAR,
        model::TYPE,
        settings::IGNORE,
        settings::DEFINE,
        behaviour::ACTION,
        behaviour::CAN,
        behaviour::CANNOT,
        behaviour::GOAL,
        daily_life::TIMETABLE,
        behaviour::PATTERN,
        social::QUEST,
        settings::QUESTS,
        social::ARC,
        social::MEASURE,
        behaviour::REACTION,
        settings::TEMPER,
        settings::MOOD,
        social::REPLY,
        barks::BARK,
        barks::BARKS,
        behaviour::UPKEEP,
        social::NEWS,
        social::LIE,
        social::HEARSAY,
        social::NOISE,
        evidence::INFERENCE,
        director::DIRECTOR,
        director::BEAT,
        behaviour::TASK,
        social::ADVICE,
        social::PHRASES,
        settings::ENDING,
        settings::TURNS,
        settings::ORIENTATION,
        settings::WILLINGNESS,
        settings::LINE,
        settings::FORM,
        settings::LANGUAGE,
        population::STEREOTYPE,
        population::SETTLEMENT,
        population::ABILITIES,
        population::NAMES,
        population::GENE,
        population::LOOK,
        model::GRID,
        model::CHARACTER,
        model::PLACE,
        model::OBJECT,
        daily_life::TABLE,
        model::PASSAGE,
        settings::INCLUDE,
    ]);

/// What any element takes that holds only text, such as `<when>` or `<says>`.
pub(crate) const TEXT_ONLY: Part = element("", Text, "");

/// The declarations, in the order of their shelves.
pub fn declarations() -> Vec<&'static Part> {
    let mut all: Vec<_> = STORYWORLD.children().collect();
    all.sort_by_key(|part| part.shelf);
    all
}

//! What holds for a storyworld as a whole.

use super::common::{NAME, REPLACES, SAYS, WHEN};
use super::part::Holds::{Choice, Expression, Name, Nothing, Number, Text, Whole, Words};
use super::part::{List, Part, Shelf, attribute, element};

pub const DEFINE: Part =
    element("define", Expression, "Names an expression for the whole storyworld.")
        .shelved(Shelf::Definitions, "MemberMethod", &[("Definition", &[])])
        .has(&[
            NAME,
            attribute("takes", Text, "Its parameters, such as `who: character, amount`.")
                .shown()
                .list(),
            REPLACES,
        ]);

pub const ENDING: Part = element("ending", Nothing, "A state in which the story is over.")
    .shelved(Shelf::Settings, "Stop", &[("Ending", &[])])
    .has(&[NAME, WHEN, SAYS, REPLACES]);

pub const INCLUDE: Part = element("include", Nothing, "Reads another storyworld.")
    .shelved(Shelf::Settings, "File", &[("Include", &[])])
    .has(&[
        attribute("file", Text, "A file in this file's folder, or below it.").shown(),
        attribute("storyworld", Name(List::Storyworlds), "Or a built-in storyworld.").shown(),
        attribute("library", Choice(&["items", "stock"]), "Or a library of rules.").shown(),
    ]);

pub const CLOCK: Part = element("clock", Nothing, "The length of ticks and days.")
    .shelved(Shelf::Settings, "Clock", &[("Clock", &[])])
    .has(&[
        attribute("ticks-per-second", Whole, "The default is 20.").shown(),
        attribute("day-seconds", Whole, "The default is 240.").shown(),
        attribute("start-hour", Text, "The time at which a day begins: `6:00`, by default.")
            .shown(),
    ]);

pub const QUESTS: Part = element("quests", Nothing, "Limits on quests.")
    .shelved(Shelf::Settings, "NpcQuest", &[("Quest limits", &[])])
    .has(&[
        attribute("open", Whole, "How many one player has at a time: 8, by default.").shown(),
        attribute("routes", Whole, "The routes of each: 6, by default.").shown(),
        attribute("pause", Number, "Hours before a giver offers another: 2, by default.").shown(),
    ]);

pub const TEMPER: Part = element(
    "temper",
    Expression,
    "Multiplies each change of feeling that a reaction makes. It sees `self`.",
)
.shelved(Shelf::Settings, "Tools", &[("Temper", &[])]);

pub const MOOD: Part = element(
    "mood",
    Expression,
    "How open a character is to being talked to. It sees `self` and `player`.",
)
.shelved(Shelf::Settings, "Tools", &[("Mood", &[])]);

pub const ORIENTATION: Part =
    element("orientation", Nothing, "What going against one's nature costs.")
        .shelved(Shelf::Settings, "Tools", &[("Orientation", &[])])
        .has(&[attribute("cost", Number, "The default is 5.").required()]);

pub const WILLINGNESS: Part = element(
    "willingness",
    Expression,
    "The chance that `self` goes through with a good or bad action. It sees `is_good`, and how \
     many of its abilities are `alike` and `unlike`.",
)
.shelved(Shelf::Settings, "Tools", &[("Willingness", &[])]);

pub const TURNS: Part = element("turns", Nothing, "Characters act one at a time.").shelved(
    Shelf::Settings,
    "Tools",
    &[("Turns", &[])],
);

pub const LINE: Part = element("line", Words, "Rewords one of the engine's own lines.")
    .shelved(Shelf::Settings, "Story", &[("Line", &[])])
    .has(&[attribute("name", Text, "Which line.").required()]);

pub const FORM: Part = element(
    "form",
    Words,
    "A form of a word, such as `their` in `{actor:their}`. Its one hole is `this`.",
)
.shelved(Shelf::Settings, "Story", &[("Form of a word", &[])])
.has(&[attribute("name", Text, "What lines call it. It replaces an earlier one.").required()]);

pub const LANGUAGE: Part =
    element("language", Nothing, "The language that its lines are written in.")
        .shelved(Shelf::Settings, "Translation", &[("Language", &[("code", "en")])])
        .has(
            &[attribute("code", Text, "Such as `es` or `pt_BR`. The default is `en`.").required()],
        );

pub const IGNORE: Part = element(
    "ignore",
    Nothing,
    "A name that character files may hold, and that means nothing here.",
)
.shelved(Shelf::Settings, "Tools", &[("Ignored name", &[])])
.has(&[attribute("name", Text, "The name.").required()]);

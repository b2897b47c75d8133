//! What generated characters are made from.

use super::common::{NAME, OPTIONAL_NAME, REPLACES};
use super::model::REPERTOIRE;
use super::part::Holds::{Choice, Flag, Name, Nothing, Number, Text, Whole, Words};
use super::part::{Extras, List, Part, Shelf, attribute, element};

pub const LEANINGS: [&str; 3] = ["good", "bad", "random"];

pub const AUDIENCE: Part = attribute(
    "for",
    Name(List::Stereotypes),
    "The stereotypes that it is for. The default is all.",
)
.shown()
.list();

pub const STEREOTYPE: Part = element(
    "stereotype",
    Nothing,
    "Starting values that many share. A range such as `3..7` is drawn for each.",
)
.extras(Extras::Values("character"))
.shelved(Shelf::Stereotypes, "NpcRole", &[("Stereotype", &[])])
.has(&[
    NAME,
    attribute("share", Whole, "Its part of the newcomers who ask for no stereotype.").shown(),
    attribute(
        "roles",
        Name(List::Stereotypes),
        "Stereotypes of which one is drawn, to be laid under this.",
    )
    .list(),
    attribute("orientation", Choice(&LEANINGS), "Which way its drawn abilities lean."),
    REPERTOIRE,
    REPLACES,
]);

pub const GENE: Part = element(
    "gene",
    Nothing,
    "Part of how a character looks: one of some words, or a number in a range.",
)
.shelved(Shelf::Generation, "NpcGenerator", &[("Gene", &[("min", "0"), ("max", "1")])])
.has(&[
    NAME,
    attribute("choices", Text, "Words or `#rrggbb` colours, with commas between.").shown().list(),
    attribute("min", Number, "Or its least value.").shown(),
    attribute("max", Number, "And its greatest.").shown(),
    REPLACES,
]);

pub const LOOK: Part = element("look", Nothing, "A pick that others' looks are bred from.")
    .extras(Extras::Values("gene"))
    .shelved(Shelf::Generation, "NpcGenerator", &[("Look", &[])])
    .has(&[AUDIENCE, LOOK_PROPERTY]);

pub const LOOK_PROPERTY: Part =
    element("property", Words, "The choice for a gene whose name cannot be an attribute.")
        .many()
        .has(&[attribute("name", Text, "The gene.").required()]);

pub const NAMES: Part =
    element("names", Words, "A generated name takes one word from each list that applies.")
        .shelved(Shelf::Generation, "NpcGenerator", &[("Names", &[])])
        .has(&[OPTIONAL_NAME, AUDIENCE, REPLACES]);

pub const ABILITIES: Part =
    element("abilities", Nothing, "The actions that generated characters draw from.")
        .shelved(
            Shelf::Generation,
            "NpcGenerator",
            &[("Abilities", &[("slots", "1"), ("good", "0"), ("bad", "0")])],
        )
        .has(&[
            attribute("slots", Whole, "How many a character draws.").required(),
            attribute("good", Number, "The sum of an ideal good character.").required(),
            attribute("bad", Number, "The sum of an ideal bad character.").required(),
            attribute("tolerance", Number, "How far from its target a sum may be."),
            REPLACES.help("Takes the place of the earlier one."),
            ABILITY,
        ]);

pub const ABILITY: Part =
    element("ability", Nothing, "One action that can be drawn.").many().has(&[
        attribute("action", Name(List::Actions), "Which action.").required(),
        attribute("value", Number, "What it adds to the sum.").required(),
    ]);

pub const SETTLEMENT: Part = element("settlement", Nothing, "How a generated cast is settled.")
    .shelved(Shelf::Generation, "NpcGenerator", &[("Settlement", &[])])
    .has(&[
        attribute("size", Whole, "How many live in one copy of the map.").required(),
        attribute("gap", Number, "The metres between copies.").shown(),
        REPLACES.help("Takes the place of the earlier one."),
        POST,
        TIES,
    ]);

pub const POST: Part =
    element("post", Nothing, "A part that every settlement fills first.").many().has(&[
        attribute("stereotype", Name(List::Stereotypes), "Who fills it.").required(),
        attribute("as", Name(List::Characters), "The character whose counterpart it is."),
    ]);

pub const TIES: Part =
    element("ties", Nothing, "Relations that newcomers start with.").many().has(&[
        attribute("relation", Name(List::Relations), "Which relation.").required(),
        attribute("value", Text, "A number, or a range such as `6..8`.").required(),
        attribute("count", Text, "Toward how many others.").shown(),
        attribute("at-home", Flag, "Only toward those of the same home."),
        AUDIENCE,
    ]);

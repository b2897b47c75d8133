//! Traits, goods, flags, numbers, links, tallies and relations.

use super::paired_relation;
use crate::rules::context::{Context, LARGEST};
use crate::rules::{
    Directory, EntityId, Expr, Kind, ONE, PropertyId, Rules, Twin, TypeId, Value, format_number,
};
use crate::schema;
use crate::source::{Element, Problem, Text};

/// Something that entities of a type have a value for.
// What every look at a fact reads comes first, and so shares a line of the processor's cache.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Property {
    /// For a private property, what others take it to be until they learn better.
    pub assumed: Option<Value>,
    /// How it is read and stored.
    pub shape: Shape,
    /// What kind of value it has.
    pub kind: Kind,
    /// The type that has it.
    pub owner: TypeId,
    /// What it is for.
    pub group: Group,
    /// Its value until one is given.
    pub default: Value,
    /// Its least value, or [`Value::MIN`].
    pub min: Value,
    /// Its greatest value, or [`Value::MAX`].
    pub max: Value,
    /// Whether it takes only whole numbers.
    pub whole: bool,
    /// Whether it stops at its limits, as a feeling does. Otherwise an action that would pass
    /// them cannot be done.
    pub clamps: bool,
    /// Whether an upkeep or a reaction that would pass its limits fails, as one that cannot pay
    /// does. Otherwise they take it as far as it goes.
    pub(crate) is_all_or_none: bool,
    /// For a gene, the words that its values from 0 stand for.
    pub choices: Vec<String>,
    /// Whether anyone in sight learns it.
    pub(crate) visible: bool,
    /// The hours for which something learnt of it is acted on.
    pub(crate) fades: Value,
    /// Who knows a private property without learning it, for `self` and `subject`.
    pub(crate) known_to: Option<Expr>,
    pub(crate) conserved: bool,
    /// Whether the game sets it, so that the checker allows for any value.
    pub(crate) external: bool,
    /// What stories call it.
    pub(crate) noun: String,
    /// For one of a pair of relations, the other.
    pub(crate) twin: Option<(PropertyId, Twin)>,
    /// Whether a pattern reads it, so that a change to it may make a match.
    pub(crate) is_matched: bool,
    /// For a flag, whether the world lists those who have it set, so that a role can find them.
    pub(crate) is_indexed: bool,
    pub(in crate::rules) tallies: Vec<PropertyId>,
}

/// How a property is read and stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shape {
    /// One value for each entity.
    Plain,
    /// The number of entities whose `link` leads to this one.
    Tally {
        /// The link that is counted.
        link: PropertyId,
        /// The name under which a sheet lists those entities.
        list: Option<String>,
    },
    /// One value for each ordered pair of entities.
    Relation,
}

/// What a property is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    /// Personality or mood.
    Trait,
    /// A possession that can change hands.
    Good,
    /// Part of how a character looks.
    Gene,
    /// Anything else.
    Other,
}

impl Property {
    /// A public property of characters, with no limits.
    pub(in crate::rules) fn plain(kind: Kind) -> Self {
        Self {
            shape: Shape::Plain,
            kind,
            owner: TypeId::CHARACTER,
            group: Group::Other,
            default: 0,
            min: Value::MIN,
            max: Value::MAX,
            whole: false,
            clamps: false,
            is_all_or_none: false,
            assumed: None,
            choices: Vec::new(),
            visible: false,
            fades: 24 * ONE,
            known_to: None,
            external: false,
            conserved: false,
            noun: String::new(),
            twin: None,
            is_matched: false,
            is_indexed: false,
            tallies: Vec::new(),
        }
    }
}

pub(in crate::rules) fn blank_facts(rules: &Rules) -> Vec<Value> {
    let blank = |(_, property): (_, &Property)| match property.kind {
        Kind::Entity(_) => EntityId::NOBODY.value(),
        _ => property.default,
    };
    rules.properties.iter().map(blank).collect()
}

impl PropertyId {
    /// Where a thing is. It is nobody on the road.
    pub const PLACE: Self = Self(0);
    /// Where a character lives.
    pub const HOME: Self = Self(1);
    /// Whether a character lives.
    pub const ALIVE: Self = Self(2);
    /// Metres that a character walks in a second.
    pub const SPEED: Self = Self(3);
    /// Metres within which a character can act on something.
    pub const REACH: Self = Self(4);
    /// Metres from its centre that still count as being at a place.
    pub const RADIUS: Self = Self(5);
    /// Metres within which a character sees what goes on.
    pub const SIGHT: Self = Self(6);
    /// Whether a character survives whatever is done to it.
    pub const IMMORTAL: Self = Self(7);
    /// Whether something is kept out of quests.
    pub const OFF_LIMITS: Self = Self(8);
}

impl Rules {
    /// The tallies that count a link.
    pub(crate) fn tallies_of(&self, link: PropertyId) -> impl Iterator<Item = PropertyId> {
        self.properties[link].tallies.iter().copied()
    }

    /// The properties that follow a change to one: its tallies, and its twin, which may be itself.
    pub(crate) fn properties_moved_with(
        &self,
        property: PropertyId,
    ) -> impl Iterator<Item = PropertyId> {
        self.tallies_of(property).chain(self.properties[property].twin.map(|(twin, _)| twin))
    }

    /// Says why a number does not suit a property, if it does not.
    pub(crate) fn check_number(&self, id: PropertyId, value: Value) -> Result<Value, String> {
        let Property { min, max, whole, .. } = self.properties[id];
        let (name, given) = (self.properties.name(id), || format_number(value));
        if whole && value % ONE != 0 {
            return Err(format!("`{name}` is a whole number, so it cannot be {}", given()));
        }
        let range = match (min, max) {
            _ if (min..=max).contains(&value) => return Ok(value),
            (Value::MIN, _) => format!("at most {}", format_number(max)),
            (_, Value::MAX) => format!("at least {}", format_number(min)),
            _ => format!("from {} to {}", format_number(min), format_number(max)),
        };
        Err(format!("`{name}` is {range}, so it cannot be {}", given()))
    }

    /// Reads a value for a property, as a sheet writes it.
    pub(crate) fn read_value(
        &self,
        id: PropertyId,
        text: &Text,
        directory: &dyn Directory,
    ) -> Result<Value, Problem> {
        let name = self.properties.name(id);
        let value = match self.properties[id].kind {
            _ if text.is_empty() => Err(format!("`{name}` has no value; give one or leave it out")),
            _ if !self.properties[id].choices.is_empty() => self.read_choice(id, text),
            Kind::Number | Kind::Words(_) => {
                self.calendar.read_number(text).and_then(|value| self.check_number(id, value))
            }
            Kind::Flag => match text.to_lowercase().as_str() {
                "true" | "yes" | "1" => Ok(1),
                "false" | "no" | "0" => Ok(0),
                _ => Err(format!("`{name}` is `true` or `false`, not `{text}`")),
            },
            Kind::Entity(_) if text.eq_ignore_ascii_case("nobody") => Ok(0),
            Kind::Entity(of) => directory.lookup(self, text, of).map(EntityId::value),
        };
        value.map_err(|message| Problem::in_text(text, message))
    }
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    let Some(name) = cx.new_name(element, |rules, name| rules.property_spelt(name)) else {
        return;
    };
    let mut property = blank_property(cx, element);
    property.owner = element.attribute("of").map_or(TypeId::CHARACTER, |of| cx.type_named(of));
    property.noun = element.attribute("noun").map_or(name.replace('_', " "), Text::to_string);
    let aliases = element.attribute("alias").map(Text::items).unwrap_or_default();
    property.min = cx.number(element, "min", -LARGEST..=LARGEST).unwrap_or(property.min);
    property.max = cx
        .number(element, "max", property.min.max(-LARGEST)..=LARGEST)
        .unwrap_or(property.max.max(property.min));
    property.default = property.default.clamp(property.min, property.max);
    if element.attribute("whole").is_some() {
        property.whole = cx.flag(element, "whole");
    }
    if element.attribute("clamp").is_some() {
        property.clamps = cx.flag(element, "clamp");
        property.is_all_or_none = !property.clamps;
    }
    if property.whole {
        property.default -= property.default % ONE;
    }
    property.visible =
        cx.flag(element, "visible") || cx.rules.properties.next_id() == PropertyId::PLACE;
    property.fades = cx.number(element, "fades", 1..=LARGEST).unwrap_or(property.fades);
    property.conserved = cx.flag(element, "conserved");
    property.external = cx.flag(element, "external");
    let id = cx.rules.add_property(&name, property, &aliases);
    if let Shape::Tally { link, .. } = cx.rules.properties[id].shape {
        cx.rules.properties[link].tallies.push(id);
    }
    for limit in ["min", "max"] {
        given_value(cx, element, limit, id);
    }
    default_and_assumption(cx, element, id);
    paired_relation::declare(cx, element, id);
    if id <= PropertyId::OFF_LIMITS {
        check_built_in(cx, element, id);
    }
}

/// The engine relies on these, so a replacement may change little more than the default.
fn check_built_in(cx: &mut Context, element: &Element, id: PropertyId) {
    let property = &cx.rules.properties[id];
    let leads_elsewhere = matches!(property.kind, Kind::Entity(to) if to != TypeId::PLACE);
    if leads_elsewhere || (property.assumed.is_some() && id != PropertyId::PLACE) {
        let message = "a built-in link leads to a `place`, and only `place` can be made private";
        cx.problems.add(element.at(), message);
    }
}

fn default_and_assumption(cx: &mut Context, element: &Element, id: PropertyId) {
    if let Some(default) = given_value(cx, element, "default", id) {
        cx.rules.properties[id].default = default;
    }
    let assumed = given_value(cx, element, "assume", id);
    if cx.flag(element, "private") {
        let property = &mut cx.rules.properties[id];
        property.assumed = Some(assumed.unwrap_or(property.default));
    } else if let Some(other) = ["assume", "visible", "fades", "known-to"]
        .into_iter()
        .find(|name| element.attribute(name).is_some())
    {
        cx.problems.add(element.at(), format!("`{other}` goes with private=\"true\""));
    }
}

fn given_value(
    cx: &mut Context,
    element: &Element,
    attribute: &str,
    id: PropertyId,
) -> Option<Value> {
    cx.problems.keep(cx.rules.read_value(id, element.attribute(attribute)?, &cx.rules))
}

/// What the element's name implies, before its attributes adjust it.
fn blank_property(cx: &mut Context, element: &Element) -> Property {
    use schema::model::{FLAG, FLAG_RELATION, GOOD, LINK, NUMBER, RELATION, TALLY, TRAIT};
    let number = Property::plain(Kind::Number);
    let feeling =
        Property { default: 5 * ONE, min: 0, max: 10 * ONE, clamps: true, ..number.clone() };
    let count = Property { min: 0, whole: true, ..number.clone() };
    let (part, property) = if element.is("trait") {
        (&TRAIT, Property { group: Group::Trait, ..feeling })
    } else if element.is("relation") {
        let (own, property) = if cx.flag(element, "flag") {
            (&FLAG_RELATION, Property { kind: Kind::Flag, min: 0, max: 1, ..number })
        } else if element.attribute("opposite").is_some() {
            (&RELATION, Property { default: 0, min: -ONE, max: ONE, ..feeling })
        } else {
            (&RELATION, feeling)
        };
        (own, Property { shape: Shape::Relation, ..property })
    } else if element.is("good") {
        let good = Property { is_all_or_none: true, ..count };
        match element.attribute("per").map(|of| cx.type_named(of)) {
            Some(kind) => {
                cx.rules.grammar.counted_types.push(kind);
                (&GOOD, Property { shape: Shape::Relation, ..good })
            }
            None => (&GOOD, Property { group: Group::Good, ..good }),
        }
    } else if element.is("flag") {
        (&FLAG, Property { kind: Kind::Flag, min: 0, max: 1, ..number })
    } else if element.is("link") {
        let to = cx.problems.keep(element.required("to"));
        let to = to.map_or(TypeId::THING, |to| cx.type_named(to));
        (&LINK, Property { kind: Kind::Entity(to), ..number })
    } else if element.is("tally") {
        cx.expect(element, &TALLY);
        return Property { shape: tally_shape(cx, element), ..count };
    } else {
        (&NUMBER, number)
    };
    cx.expect(element, part);
    property
}

fn tally_shape(cx: &mut Context, element: &Element) -> Shape {
    let link = element.required("counts").and_then(|name| {
        let link = cx.rules.properties.resolve("link", name)?;
        match &cx.rules.properties[link] {
            Property { kind: Kind::Entity(_), assumed: None, .. } => Ok(link),
            _ => Err(Problem::in_text(name, format!("`{name}` is not a public <link>"))),
        }
    });
    let list = element.attribute("list").map(Text::to_string);
    cx.problems.keep(link).map_or(Shape::Plain, |link| Shape::Tally { link, list })
}

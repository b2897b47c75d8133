//! Between Godot's variants and the simulation's thousandths.

use godot::global::type_string;
use godot::prelude::*;
use wagtongue_story::{
    EntityId, EventId, Fact, Kind, ONE, Property, PropertyId, REMAINDER_PARTS, Rejected, Tick,
    Value, World, format_number,
};

use super::mistake;

/// Storyworlds write numbers with up to twelve digits.
const TOO_LARGE: f64 = 1e12;

pub fn to_float(value: Value) -> f64 {
    value as f64 / ONE as f64
}

pub fn from_float(number: f64) -> Result<Value, Rejected> {
    if number.abs() < TOO_LARGE {
        Ok((number * ONE as f64).round() as Value)
    } else {
        Err(mistake(format!("{number} is not a finite number of up to 12 digits")))
    }
}

pub fn seconds(world: &World, ticks: Tick) -> f64 {
    ticks as f64 / world.rules().clock.ticks_per_second as f64
}

pub fn number(given: &Variant) -> Result<Value, Rejected> {
    match given.get_type() {
        VariantType::INT => from_float(given.to::<i64>() as f64),
        VariantType::FLOAT => from_float(given.to()),
        _ => Err(expected("a number", given)),
    }
}

/// A whole float passes, since that is what JSON makes of a number.
pub fn event_number(given: &Variant) -> Result<EventId, Rejected> {
    match number(given).map_err(|_| expected("an event's number", given))? {
        value if value > 0 && value % ONE == 0 => Ok(EventId((value / ONE) as u64)),
        value => {
            Err(mistake(format!("events are numbered from 1, so none is {}", format_number(value))))
        }
    }
}

pub fn flag(given: &Variant) -> Result<Value, Rejected> {
    given.try_to::<bool>().map(Value::from).map_err(|_| expected("true or false", given))
}

pub fn text(given: &Variant) -> Result<String, Rejected> {
    match given.get_type() {
        VariantType::STRING | VariantType::STRING_NAME => Ok(given.stringify().to_string()),
        _ => Err(expected("a string", given)),
    }
}

pub fn expected(what: &str, given: &Variant) -> Rejected {
    mistake(format!("expected {what}, got {}", type_string(given.get_type().ord().into())))
}

/// A starting value as a character file would write it.
pub fn written(given: &Variant) -> Result<String, Rejected> {
    match given.get_type() {
        VariantType::BOOL => Ok(given.booleanize().to_string()),
        VariantType::INT | VariantType::FLOAT => number(given).map(format_number),
        _ => text(given).map_err(|_| expected("a number, a flag or an id", given)),
    }
}

pub fn variant_type(property: &Property) -> VariantType {
    match property.kind {
        Kind::Flag => VariantType::BOOL,
        Kind::Number if property.whole => VariantType::INT,
        Kind::Number => VariantType::FLOAT,
        _ => VariantType::STRING,
    }
}

/// A fact as scripts see it: with what rounding left over, so that adding a little each frame works.
pub fn of_fact(world: &World, fact: Fact) -> Variant {
    let value = world.fact(fact);
    match world.remainder(fact) {
        parts if parts != 0 && !world.rules().properties[fact.property].whole => {
            ((value as f64 + f64::from(parts) / f64::from(REMAINDER_PARTS)) / ONE as f64)
                .to_variant()
        }
        _ => of_property(world, fact.property, value),
    }
}

/// What rounding a script's number to `value` left over.
pub fn remainder(given: &Variant, value: Value) -> i32 {
    let over = |number: f64| (number * ONE as f64 - value as f64) * f64::from(REMAINDER_PARTS);
    given.try_to::<f64>().map_or(0, |number| over(number).round() as i32)
}

/// A property's value as scripts see it.
pub fn of_property(world: &World, property: PropertyId, value: Value) -> Variant {
    match &world.rules().properties[property] {
        Property { kind: Kind::Number, whole: true, .. } => (value / ONE).to_variant(),
        property => of_kind(world, property.kind, value),
    }
}

pub fn of_kind(world: &World, kind: Kind, value: Value) -> Variant {
    match kind {
        Kind::Flag => (value != 0).to_variant(),
        Kind::Entity(_) => world.key(EntityId::from_value(value)).to_variant(),
        Kind::Words(words) => world.rules().calendar.spell(words, value).to_variant(),
        _ => to_float(value).to_variant(),
    }
}

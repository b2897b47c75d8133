//! Facts by name, as brains, entity nodes and the world all offer them.

use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Kind, Rejected, TypeId, Value};

use super::entities;
use crate::script::{Facts, mistake, values};
use crate::stage::Stage;

pub fn fact(stage: &Stage, subject: EntityId, name: &str) -> Result<Fact, Rejected> {
    stage.read(|simulation| simulation.fact_named(subject, name, None))
}

pub fn relation(
    stage: &Stage,
    subject: EntityId,
    name: &str,
    to: &Variant,
) -> Result<Fact, Rejected> {
    let other = entities::resolve_known(stage, to)?.some();
    stage.read(|simulation| simulation.fact_named(subject, name, other))
}

pub fn get(stage: &Stage, fact: Fact) -> Variant {
    stage.truth(|world| values::of_fact(world, fact))
}

pub fn set(stage: &Stage, fact: Fact, given: &Variant) -> Result<(), Rejected> {
    store(stage, fact, given)?;
    stage.announce();
    Ok(())
}

/// Sets a fact, and leaves its signals in the queue.
pub fn store(stage: &Stage, fact: Fact, given: &Variant) -> Result<(), Rejected> {
    let value = value_for(stage, fact, given, || entities::resolve_known(stage, given))?;
    let is_fine = !stage.rules.properties[fact.property].whole;
    let remainder = if is_fine { values::remainder(given, value) } else { 0 };
    stage.change(|simulation| simulation.set_fact_finely(fact, value, remainder))
}

/// Sets those of a node's facts that are sound and wanted, and gives the reasons for the rest.
pub fn store_all(
    stage: &Stage,
    subject: EntityId,
    facts: &Facts,
    is_wanted: impl Fn(Fact) -> bool,
) -> Vec<Rejected> {
    let store = |(name, given): (Variant, Variant)| {
        let (fact, value) = starting_fact(stage, subject, &values::text(&name)?, &given)?;
        if is_wanted(fact) { stage.change(|it| it.set_fact(fact, value)) } else { Ok(()) }
    };
    facts.0.duplicate_shallow().iter_shared().map(store).filter_map(Result::err).collect()
}

/// Reads a value of a node that is joining or borrowed, and so cannot wait for others to join.
fn starting_fact(
    stage: &Stage,
    subject: EntityId,
    name: &str,
    given: &Variant,
) -> Result<(Fact, Value), Rejected> {
    let fact = self::fact(stage, subject, name)?;
    let linked = || {
        let key = values::text(given)?;
        let unknown = || Ok(stage.truth(|world| world.lookup(&key, TypeId::THING))?);
        entities::known_id(stage, &key).map_or_else(unknown, Ok)
    };
    Ok((fact, value_for(stage, fact, given, linked)?))
}

fn value_for(
    stage: &Stage,
    fact: Fact,
    given: &Variant,
    linked: impl FnOnce() -> Result<EntityId, Rejected>,
) -> Result<Value, Rejected> {
    let value = match stage.rules.properties[fact.property].kind {
        Kind::Flag => values::flag(given),
        Kind::Entity(_) => linked().map(EntityId::value),
        _ => values::number(given),
    };
    let name = stage.rules.properties.name(fact.property);
    value.map_err(|why| mistake(format!("`{name}`: {why}")))
}

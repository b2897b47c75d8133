//! Facts by name, as brains, entity nodes and the world all offer them.

use godot::prelude::*;
use wagtongue_story::{EntityId, Fact, Kind, Rejected, TypeId, Value};

use super::Stage;
use crate::script::{Facts, mistake, values};

impl Stage {
    pub fn fact(&self, subject: EntityId, name: &str) -> Result<Fact, Rejected> {
        self.read(|simulation| simulation.fact_named(subject, name, None))
    }

    pub fn relation(&self, subject: EntityId, name: &str, to: &Variant) -> Result<Fact, Rejected> {
        let other = self.resolve_known(to)?.some();
        self.read(|simulation| simulation.fact_named(subject, name, other))
    }

    pub fn get(&self, fact: Fact) -> Variant {
        self.truth(|world| values::of_fact(world, fact))
    }

    pub fn set(&self, fact: Fact, given: &Variant) -> Result<(), Rejected> {
        self.store(fact, given)?;
        self.announce();
        Ok(())
    }

    /// Sets a fact, and leaves its signals in the queue.
    pub fn store(&self, fact: Fact, given: &Variant) -> Result<(), Rejected> {
        let value = self.value_for(fact, given, || self.resolve_known(given))?;
        let is_fine = !self.rules.properties[fact.property].whole;
        let remainder = if is_fine { values::remainder(given, value) } else { 0 };
        self.change(|simulation| simulation.set_fact_finely(fact, value, remainder))
    }

    /// Sets those of a node's facts that are sound, and gives the reasons for the rest.
    pub fn store_all(&self, subject: EntityId, facts: &Facts) -> Vec<Rejected> {
        let store = |(name, given): (Variant, Variant)| {
            let (fact, value) = self.starting_fact(subject, &values::text(&name)?, &given)?;
            self.change(|simulation| simulation.set_fact(fact, value))
        };
        facts.0.duplicate_shallow().iter_shared().map(store).filter_map(Result::err).collect()
    }

    /// Reads a value of a node that is joining or borrowed, and so cannot wait for others to join.
    fn starting_fact(
        &self,
        subject: EntityId,
        name: &str,
        given: &Variant,
    ) -> Result<(Fact, Value), Rejected> {
        let fact = self.fact(subject, name)?;
        let linked = || {
            let key = values::text(given)?;
            let unknown = || Ok(self.truth(|world| world.lookup(&key, TypeId::THING))?);
            self.known_id(&key).map_or_else(unknown, Ok)
        };
        Ok((fact, self.value_for(fact, given, linked)?))
    }

    fn value_for(
        &self,
        fact: Fact,
        given: &Variant,
        linked: impl FnOnce() -> Result<EntityId, Rejected>,
    ) -> Result<Value, Rejected> {
        let value = match self.rules.properties[fact.property].kind {
            Kind::Flag => values::flag(given),
            Kind::Entity(_) => linked().map(EntityId::value),
            _ => values::number(given),
        };
        let name = self.rules.properties.name(fact.property);
        value.map_err(|why| mistake(format!("`{name}`: {why}")))
    }
}

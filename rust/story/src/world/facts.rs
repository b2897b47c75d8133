//! Reading and writing facts.

use super::World;
use super::chance::mix;
use super::index::RANGES;
use crate::rules::{
    EntityId, Fact, Id, Kind, ONE, PropertyId, Query, Rules, Shape, Tick, Tie, TypeId, Value, View,
};

/// Each time that an entity's relations grow by this many, those toward the forgotten are dropped.
const RELATIONS_BETWEEN_SWEEPS: usize = 64;

/// A fact that took a new value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FactChange {
    /// Which fact.
    pub fact: Fact,
    /// What it was.
    pub old: Value,
    /// What it is.
    pub new: Value,
}

impl World {
    /// The true value of a fact. Nobody has default values, and is not alive.
    #[inline]
    pub fn fact(&self, fact: Fact) -> Value {
        match self.entity(fact.subject) {
            Some(entity)
                if matches!(self.rules.properties[fact.property].shape, Shape::Plain)
                    && fact.toward == EntityId::NOBODY =>
            {
                entity.facts[fact.property]
            }
            _ => self.work_out(fact),
        }
    }

    fn work_out(&self, fact: Fact) -> Value {
        let property = &self.rules.properties[fact.property];
        match (&property.shape, self.entity(fact.subject)) {
            (Shape::Plain, _) if fact.toward != EntityId::NOBODY => self.belief(fact),
            (Shape::Plain, Some(entity)) => entity.facts[fact.property],
            (Shape::Tally { link, .. }, _) => self.linked(*link, fact.subject).len() as Value * ONE,
            (Shape::Relation, Some(entity)) => entity
                .relations
                .binary_search_by_key(&(fact.property, fact.toward), |(key, _)| *key)
                .map_or(property.default, |found| entity.relations[found].1),
            (_, None) if fact.property == PropertyId::ALIVE => 0,
            (_, None) if fact.property == PropertyId::PLACE && fact.subject.is_unborn() => {
                self.site(self.birthplace(fact.subject)).place.value()
            }
            (_, None) if matches!(property.kind, Kind::Entity(_)) => EntityId::NOBODY.value(),
            (_, None) => property.default,
        }
    }

    /// Where a link leads.
    pub fn link(&self, from: EntityId, link: PropertyId) -> EntityId {
        EntityId::from_value(self.fact(Fact::of(from, link)))
    }

    /// The entities whose link leads to this one, in order of id. For a relation that a pattern
    /// reads, those who have it toward this one. An indexed flag that is set leads to the value 1.
    pub fn linked(&self, link: PropertyId, to: EntityId) -> &[EntityId] {
        self.index.linked(link, to)
    }

    /// Stores a value that is already known to be in range.
    pub(crate) fn write(&mut self, fact: Fact, new: Value) {
        self.write_alone(fact, new);
        if let Some((twin, value)) = self.rules.entailed(fact, new) {
            self.write_alone(twin, value);
        }
    }

    /// Whether nothing that happens in the story can kill a character.
    pub fn is_immortal(&self, who: EntityId) -> bool {
        self.fact(Fact::of(who, PropertyId::IMMORTAL)) != 0
    }

    /// Whether something is kept out of quests.
    pub fn is_off_limits(&self, id: EntityId) -> bool {
        self.fact(Fact::of(id, PropertyId::OFF_LIMITS)) != 0
    }

    fn write_alone(&mut self, fact: Fact, new: Value) {
        let old = self.fact(fact);
        if old == new || self.entity(fact.subject).is_none() {
            return;
        }
        self.changes.push(FactChange { fact, old, new });
        let property = &self.rules.properties[fact.property];
        if property.shape == Shape::Relation {
            if property.is_matched && new == property.default {
                self.index.unlink(fact.property, fact.subject, fact.toward);
            } else if property.is_matched {
                self.index.link(fact.property, fact.subject, fact.toward);
            }
            return self.write_relation(fact, new);
        }
        if property.is_indexed {
            self.index.unlink(fact.property, fact.subject, EntityId::from_value(old));
            self.index.link(fact.property, fact.subject, EntityId::from_value(new));
        }
        let is_link = matches!(property.kind, Kind::Entity(_));
        let entity = &mut self.entities[fact.subject.index()];
        entity.facts.set(fact.property, new);
        if !self.is_starting {
            entity.touched.mark(fact.property);
        }
        if is_link {
            self.relink(fact, EntityId::from_value(old), EntityId::from_value(new));
        } else if RANGES.contains(&fact.property) {
            self.track(fact.subject);
        }
    }

    fn relink(&mut self, fact: Fact, old: EntityId, new: EntityId) {
        self.index.unlink(fact.property, fact.subject, old);
        self.index.link(fact.property, fact.subject, new);
        if fact.property == PropertyId::PLACE {
            self.settle(fact.subject, new);
        } else if fact.property == PropertyId::HOME {
            self.refile(fact.subject);
        }
        for tally in self.rules.tallies_of(fact.property) {
            for (holder, step) in [(old, -ONE), (new, ONE)] {
                let fact = Fact::of(holder, tally);
                let new = self.fact(fact);
                let change = FactChange { fact, old: new - step, new };
                self.changes.extend(holder.some().map(|_| change));
            }
        }
    }

    fn write_relation(&mut self, fact: Fact, value: Value) {
        let key = (fact.property, fact.toward);
        let mut relations = std::mem::take(&mut self.entities[fact.subject.index()].relations);
        let mut touched = std::mem::take(&mut self.entities[fact.subject.index()].touched);
        let held = relations.len() + touched.exceptions().len();
        let is_default = value == self.rules.properties[fact.property].default;
        match relations.binary_search_by_key(&key, |(other, _)| *other) {
            Ok(found) if is_default => _ = relations.remove(found),
            Ok(found) => relations[found].1 = value,
            Err(_) if is_default => {}
            Err(place) => relations.insert(place, (key, value)),
        }
        touched.set_relation(key, !is_default, !self.is_starting);
        let now_held = relations.len() + touched.exceptions().len();
        if now_held / RELATIONS_BETWEEN_SWEEPS > held / RELATIONS_BETWEEN_SWEEPS {
            relations.retain(|((_, toward), _)| self.may_return(*toward));
            touched.forget_unless(|toward| self.may_return(toward));
        }
        let entity = &mut self.entities[fact.subject.index()];
        (entity.relations, entity.touched) = (relations, touched);
    }

    /// Whether an entity still has its slot, in the world or not.
    fn may_return(&self, id: EntityId) -> bool {
        self.entities.get(id.index()).is_some_and(|entity| entity.id == id)
    }

    /// Starting values are not changes.
    pub(crate) fn forget_changes_to(&mut self, newcomer: EntityId) {
        self.changes.retain(|change| change.fact.subject != newcomer);
        self.zone_changes.retain(|change| change.entity != newcomer);
    }

    pub(crate) fn take_changes(&mut self) -> Vec<FactChange> {
        std::mem::take(&mut self.changes)
    }

    pub(crate) fn put_back_changes(&mut self, changes: Vec<FactChange>) {
        self.changes.splice(..0, changes);
    }

    /// The truth, with the whims of one character.
    pub(crate) fn truth(&self, viewer: EntityId) -> Truth<'_> {
        Truth { world: self, viewer, tick: self.tick }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Truth<'a> {
    world: &'a World,
    viewer: EntityId,
    tick: Tick,
}

impl Truth<'_> {
    /// The same facts, with the clock as it read at another tick.
    pub fn at(self, tick: Tick) -> Self {
        Self { tick, ..self }
    }
}

impl View for Truth<'_> {
    fn rules(&self) -> &Rules {
        &self.world.rules
    }

    fn tick(&self) -> Tick {
        self.tick
    }

    fn fact(&self, fact: Fact) -> Value {
        self.world.fact(fact)
    }

    fn is(&self, entity: EntityId, of: TypeId) -> bool {
        self.world.is(entity, of)
    }

    fn distance(&self, from: EntityId, to: EntityId) -> Value {
        self.world.distance(self.world.position(from), self.world.position(to))
    }

    fn candidates(&self, of: TypeId, tie: Option<(Tie, EntityId)>) -> Vec<EntityId> {
        self.world.candidates(of, tie, std::iter::empty())
    }

    fn local(&self, declared: EntityId) -> EntityId {
        self.world.counterpart(declared, self.world.settlement_of(self.viewer))
    }

    fn recall(&self, query: &Query, arguments: &[Value]) -> Value {
        self.world.recall(query, arguments)
    }

    /// A whim holds for an hour, so that asking again at once gets the same answer.
    fn whim(&self, about: Value) -> Value {
        let hour = self.rules().clock.hours_since_start(self.tick()) / ONE;
        let parts = [self.viewer.value(), about, hour].map(Value::cast_unsigned);
        (parts.into_iter().fold(self.world.seed, mix) % ONE as u64) as Value
    }
}

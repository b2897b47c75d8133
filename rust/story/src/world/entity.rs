//! One character, place or object.

use serde::{Deserialize, Serialize};

use super::Voice;
use super::remainders::Remainder;
use super::touched::Touched;
use super::whereabouts::Journey;
use crate::rules::{
    Blueprint, EntityId, Kind, Point, Property, PropertyId, Rules, StereotypeId, TypeId, Value,
};

/// A character, place or object.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entity {
    /// Its handle in the simulation.
    pub id: EntityId,
    /// Its id in scripts and files.
    pub key: String,
    /// What stories call it.
    pub name: String,
    /// Its types, with all those above them.
    pub types: Vec<TypeId>,
    /// The stereotype that it started from.
    pub stereotype: Option<StereotypeId>,
    pub(super) present: bool,
    /// One value for each property.
    pub(super) facts: Vec<Value>,
    /// Only those that differ from the default, in order.
    pub(super) relations: Vec<((PropertyId, EntityId), Value)>,
    pub(super) remainders: Vec<Remainder>,
    pub(super) touched: Touched,
    pub(super) point: Point,
    pub(super) journey: Option<Journey>,
    /// Where it belongs, as anyone may know. For a character, that is its home.
    pub(super) anchor: Point,
    pub(super) voice: Option<Box<Voice>>,
}

impl Entity {
    /// An entity with every property at its default, that has not joined yet.
    pub(super) fn new(rules: &Rules, id: EntityId, key: &str, blueprint: &Blueprint) -> Self {
        let mut types = blueprint.types.clone();
        types.sort();
        types.dedup();
        // A link on an entity that does not have it would be counted by tallies.
        let default = |(_, property): (_, &Property)| match property.kind {
            Kind::Entity(_) if !types.contains(&property.owner) => EntityId::NOBODY.value(),
            _ => property.default,
        };
        Self {
            id,
            key: key.to_owned(),
            name: blueprint.name.clone().unwrap_or_else(|| key.to_owned()),
            stereotype: blueprint.stereotype,
            present: false,
            facts: rules.properties.iter().map(default).collect(),
            types,
            relations: Vec::new(),
            remainders: Vec::new(),
            touched: Touched::default(),
            point: Point::default(),
            journey: None,
            anchor: Point::default(),
            voice: Voice::of(rules, id, blueprint),
        }
    }

    pub(super) fn stores_relation(&self, key: (PropertyId, EntityId)) -> bool {
        self.relations.binary_search_by_key(&key, |(other, _)| *other).is_ok()
    }

    /// Takes all that it has to be the storyworld's own.
    pub(super) fn forget_touches(&mut self) {
        self.touched = Touched::default();
        self.relations.iter().for_each(|&(key, _)| self.touched.set_relation(key, true, false));
    }

    pub(super) fn has_touched_relation(&self, key: (PropertyId, EntityId)) -> bool {
        self.touched.has_relation(key, self.stores_relation(key))
    }

    /// Its relations that differ from the default: which, toward whom, and how much.
    pub fn relations(&self) -> impl Iterator<Item = (PropertyId, EntityId, Value)> {
        self.relations.iter().map(|&((property, toward), value)| (property, toward, value))
    }
}

//! One character, place or object.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Voice;
use super::own_facts::OwnFacts;
use super::remainders::Remainder;
use super::touched::Touched;
use super::whereabouts::Journey;
use crate::rules::{Blueprint, EntityId, Point, PropertyId, Rules, StereotypeId, TypeId, Value};

/// A character, place or object.
// What every look at a fact reads comes first, and so shares a line of the processor's cache.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[repr(C)]
pub struct Entity {
    /// Its handle in the simulation.
    pub id: EntityId,
    pub(super) present: bool,
    pub(super) facts: OwnFacts,
    /// Its types, with all those above them.
    pub types: SmallVec<[TypeId; 6]>,
    pub(super) point: Point,
    /// Only those that differ from the default, in order.
    pub(super) relations: Vec<((PropertyId, EntityId), Value)>,
    pub(super) journey: Option<Box<Journey>>,
    /// Where it belongs, as anyone may know. For a character, that is its home.
    pub(super) anchor: Point,
    /// Its id in scripts and files.
    pub key: String,
    /// What stories call it.
    pub name: String,
    /// The stereotype that it started from.
    pub stereotype: Option<StereotypeId>,
    pub(super) remainders: Vec<Remainder>,
    pub(super) touched: Touched,
    pub(super) voice: Option<Box<Voice>>,
}

impl Entity {
    /// An entity with every property at its default, that has not joined yet.
    pub(super) fn new(rules: &Rules, id: EntityId, key: &str, blueprint: &Blueprint) -> Self {
        let mut types = SmallVec::from_slice(&blueprint.types);
        types.sort();
        types.dedup();
        Self {
            id,
            key: key.to_owned(),
            name: blueprint.name.clone().unwrap_or_else(|| key.to_owned()),
            stereotype: blueprint.stereotype,
            present: false,
            facts: OwnFacts::new(rules, &types),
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

/// Every entity, by its slot. A copy shares each until one of the two changes it, so a snapshot
/// costs little.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Entities(Vec<Arc<Entity>>);

impl Entities {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, slot: usize) -> Option<&Entity> {
        self.0.get(slot).map(Arc::as_ref)
    }

    pub fn get_mut(&mut self, slot: usize) -> Option<&mut Entity> {
        self.0.get_mut(slot).map(Arc::make_mut)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Entity> + Clone {
        self.0.iter().map(Arc::as_ref)
    }

    pub fn push(&mut self, entity: Entity) {
        self.0.push(Arc::new(entity));
    }

    pub fn take_all(&mut self) -> Vec<Entity> {
        std::mem::take(&mut self.0).into_iter().map(Arc::unwrap_or_clone).collect()
    }
}

impl FromIterator<Entity> for Entities {
    fn from_iter<I: IntoIterator<Item = Entity>>(entities: I) -> Self {
        Self(entities.into_iter().map(Arc::new).collect())
    }
}

impl Index<usize> for Entities {
    type Output = Entity;

    fn index(&self, slot: usize) -> &Entity {
        &self.0[slot]
    }
}

impl IndexMut<usize> for Entities {
    fn index_mut(&mut self, slot: usize) -> &mut Entity {
        Arc::make_mut(&mut self.0[slot])
    }
}

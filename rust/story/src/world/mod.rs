//! The truth: entities, facts, places, the clock and the chronicle. Also the plain records that
//! the other modules share.

mod admit;
mod appending;
mod baseline;
mod bound_action;
mod casts;
mod chance;
mod chronicle;
mod claim;
mod departed;
mod effects;
mod entity;
mod event;
mod facts;
mod fates;
mod grid;
mod groups;
mod holdings;
mod index;
mod knowers;
mod matching;
mod merge;
mod message;
mod nearby;
mod network;
mod own_facts;
mod packed_events;
mod passages;
mod pruning;
mod record;
mod remainders;
mod reservations;
mod settlements;
mod supposing;
mod testimony;
mod tiling;
mod touched;
mod update;
mod whereabouts;
mod wording;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use appending::append;
pub(crate) use baseline::Baseline;
pub use bound_action::BoundAction;
pub(crate) use chance::Stream;
pub(crate) use chronicle::Chronicle;
pub(crate) use claim::ONGOING;
pub use claim::{Claim, Source};
pub(crate) use departed::Departures;
pub(crate) use effects::{Changes, outcome};
pub use entity::Entity;
pub use event::{Causes, Event, EventId};
pub use facts::FactChange;
pub(crate) use fates::{PendingFates, created_by};
pub(crate) use knowers::Knower;
pub use message::{Contents, Message, StepId};
pub(crate) use network::{Hop, Network, Way};
pub(crate) use passages::Ground;
pub use passages::ZoneChange;
pub use record::{ClaimRecord, Record};
pub use remainders::REMAINDER_PARTS;
pub(crate) use reservations::{Access, Reservation, Reservations};
pub(crate) use supposing::Supposing;
pub(crate) use touched::Touched;
pub(crate) use update::{Renumbering, Update};
pub use whereabouts::Site;
pub(crate) use whereabouts::seconds_to_walk;
pub(crate) use wording::Voice;
pub use wording::Wording;

use crate::rules::{
    Directory, EntityId, Id, PropertyId, Rules, StereotypeId, Tick, Translation, TypeId,
};
use crate::source::folded;

/// Everything that is so.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct World {
    #[serde(skip)]
    rules: Arc<Rules>,
    seed: u64,
    tick: Tick,
    /// The storyworld's own entities come first, in its order, whether or not they have joined.
    entities: entity::Entities,
    /// Slots that can be used again.
    vacant: Vec<EntityId>,
    departures: Departures,
    /// How many entities have joined with no id, for making up the next one.
    unnamed: u64,
    /// Starting relations toward characters who have not joined yet, by id.
    awaited: BTreeMap<String, Vec<admit::Awaited>>,
    settlements: settlements::Settlements,
    pub(crate) reservations: Reservations,
    /// What effects have decided, and the simulation has yet to carry out.
    pending_fates: Vec<PendingFates>,
    ground: Ground,
    #[serde(skip)]
    index: index::Index,
    #[serde(skip)]
    pub(crate) knowers: knowers::Knowers,
    #[serde(skip)]
    changes: Vec<FactChange>,
    #[serde(skip)]
    zone_changes: Vec<ZoneChange>,
    /// Whether what is being written is the storyworld's own, and not play's.
    #[serde(skip)]
    is_starting: bool,
    #[serde(skip)]
    translation: Arc<Translation>,
}

impl World {
    /// A world in which nothing has joined yet.
    pub(crate) fn new(rules: Arc<Rules>, seed: u64) -> Self {
        let absent = rules.declared.iter().map(|(id, declared)| {
            Entity::new(&rules, id, rules.declared.name(id), &declared.blueprint)
        });
        let mut world = Self {
            entities: absent.collect(),
            rules: Arc::clone(&rules),
            seed,
            tick: 0,
            vacant: Vec::new(),
            departures: Departures::default(),
            unnamed: 0,
            awaited: BTreeMap::new(),
            settlements: settlements::Settlements::default(),
            reservations: Reservations::default(),
            pending_fates: Vec::new(),
            ground: Ground::default(),
            zone_changes: Vec::new(),
            index: index::Index::default(),
            changes: Vec::new(),
            knowers: knowers::Knowers::default(),
            is_starting: false,
            translation: Arc::default(),
        };
        world.attach(rules);
        world
    }

    /// A copy to save or to [`Self::attach`], with no indexes.
    pub(crate) fn unindexed(&self) -> Self {
        Self {
            rules: Arc::clone(&self.rules),
            entities: self.entities.clone(),
            vacant: self.vacant.clone(),
            departures: self.departures.clone(),
            awaited: self.awaited.clone(),
            settlements: self.settlements.clone(),
            reservations: self.reservations.clone(),
            pending_fates: self.pending_fates.clone(),
            ground: self.ground.clone(),
            zone_changes: Vec::new(),
            index: index::Index::default(),
            changes: Vec::new(),
            knowers: knowers::Knowers::default(),
            translation: Arc::clone(&self.translation),
            ..*self
        }
    }

    /// Supplies what is not serialised: the rules, and the indexes that follow from the facts.
    /// Gives what no longer suits the rules.
    pub(crate) fn attach(&mut self, rules: Arc<Rules>) -> Vec<String> {
        self.index = index::Index::of(&rules, &self.entities, self.settlements.tiling);
        self.reservations.reindex();
        self.rules = rules;
        self.attach_ground()
    }

    /// The rules that the world runs by.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Random numbers for one purpose of one entity, which leave its own stream as it is.
    pub(crate) fn stream(&self, key: &str, purpose: &str) -> Stream {
        Stream::new(self.seed, &format!("{}/{purpose}", folded(key)))
    }

    /// The seed that the story began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The tick that runs next.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub(crate) fn advance_clock(&mut self) {
        self.tick += 1;
    }

    /// An entity that is in the world now.
    pub fn entity(&self, id: EntityId) -> Option<&Entity> {
        self.known(id).filter(|entity| entity.present)
    }

    /// An entity that is in the world, is yet to join, or has left and is still remembered.
    pub fn known(&self, id: EntityId) -> Option<&Entity> {
        self.entities.get(id.index()).filter(|entity| entity.id == id)
    }

    fn entity_mut(&mut self, id: EntityId) -> Option<&mut Entity> {
        self.entities.get_mut(id.index()).filter(|entity| entity.id == id && entity.present)
    }

    /// Every entity of a type, in order of id.
    pub fn all(&self, of: TypeId) -> &[EntityId] {
        self.index.members(of)
    }

    /// How many characters started from a stereotype.
    pub(crate) fn count_of(&self, stereotype: StereotypeId) -> u64 {
        self.index.stereotypes.get(&Some(stereotype)).copied().unwrap_or(0)
    }

    /// The entity that has an id, in any letter case, if it is in the world now.
    pub fn find(&self, id: &str) -> Option<EntityId> {
        Directory::find(self, id).filter(|&id| self.entity(id).is_some())
    }

    /// Like [`Self::find`], with a message that suggests another id.
    pub fn lookup(&self, id: &str, of: TypeId) -> Result<EntityId, String> {
        let entity = Directory::lookup(self, &self.rules, id, of)?;
        self.entity(entity)
            .map(|_| entity)
            .ok_or_else(|| format!("`{id}` has not joined the world"))
    }

    /// The id that scripts and files use for an entity, or nothing for nobody.
    pub fn key(&self, id: EntityId) -> &str {
        let unborn = || self.unborn_type(id).map_or("", |of| self.rules.types.name(of));
        let absent = || self.departed(id).map_or_else(unborn, |departed| &departed.key);
        self.known(id).map_or_else(absent, |entity| &entity.key)
    }

    /// Whether an entity has a type.
    pub fn is(&self, id: EntityId, of: TypeId) -> bool {
        match self.known(id) {
            Some(entity) => entity.types.contains(&of),
            None => {
                self.unborn_type(id).is_some_and(|it| self.rules.lineage(it).any(|it| it == of))
            }
        }
    }

    /// An allowance for a tick grows with the cast beyond a thousand, so that waits do not.
    pub(crate) fn scaled_to_cast(&self, allowance: u32) -> i64 {
        i64::from(allowance) * self.all(TypeId::CHARACTER).len().max(1000) as i64 / 1000
    }

    /// Whether an entity is in the world and, if it is a character, lives.
    pub fn is_alive(&self, id: EntityId) -> bool {
        self.entity(id).is_some_and(|entity| entity.facts[PropertyId::ALIVE] != 0)
    }
}

impl Directory for World {
    fn find(&self, id: &str) -> Option<EntityId> {
        self.index.with_key(id).or_else(|| self.rules.declared.find(id))
    }

    fn has_type(&self, entity: EntityId, of: TypeId) -> bool {
        self.is(entity, of)
    }

    fn ids(&self, of: TypeId) -> Vec<&str> {
        self.all(of).iter().map(|&id| self.key(id)).collect()
    }
}

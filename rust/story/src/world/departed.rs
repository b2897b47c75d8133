//! What is remembered of entities that have left the world.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Entity, World};
use crate::rules::{EntityId, Id, TypeId};
use crate::source::folded;

/// Fewer names than this are not worth a search for who still mentions them.
const FEW: usize = 256;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Departures {
    /// The ids of those that were removed for good.
    removed: BTreeSet<String>,
    /// Those in the world that effects have made. Nothing else can have had their ids.
    made: BTreeSet<EntityId>,
    /// Those whose slot another entity has taken.
    departed: BTreeMap<EntityId, Departed>,
    /// How many of them the last pruning left.
    kept: usize,
}

/// Enough of an entity to go on telling of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Departed {
    pub key: String,
    pub name: String,
    pub pronoun: Option<String>,
    is_character: bool,
}

impl Departures {
    /// `earlier` is whoever had the newcomer's slot.
    pub(super) fn note_arrival(&mut self, key: &str, earlier: Option<(EntityId, Departed)>) {
        if !self.removed.is_empty() {
            self.removed.remove(&folded(key));
        }
        self.departed.extend(earlier);
    }
}

impl World {
    /// What to remember of whoever had a newcomer's slot.
    pub(super) fn predecessor_of(&self, id: EntityId) -> Option<(EntityId, Departed)> {
        let earlier = self.entities.get(id.index()).filter(|it| it.id != id)?;
        let Entity { id, key, name, types, .. } = earlier;
        let pronoun = self.given_pronoun(earlier).map(str::to_owned);
        let is_character = types.contains(&TypeId::CHARACTER);
        Some((*id, Departed { key: key.clone(), name: name.clone(), pronoun, is_character }))
    }

    /// Whether the entity of an id was removed for good, and nothing has joined with that id since.
    pub fn was_removed(&self, id: &str) -> bool {
        self.departures.removed.contains(&folded(id))
    }

    pub(crate) fn note_removed(&mut self, id: EntityId) {
        if !self.departures.made.remove(&id) {
            self.departures.removed.insert(folded(self.key(id)));
        }
    }

    /// Whether an effect made an entity that is in the world.
    pub fn was_created(&self, id: EntityId) -> bool {
        self.departures.made.contains(&id)
    }

    pub(crate) fn note_created(&mut self, id: EntityId) {
        self.departures.made.insert(id);
    }

    /// An update can turn a departed entity's id into `SOMEONE`, who has no name.
    pub(super) fn departed(&self, id: EntityId) -> Option<&Departed> {
        self.departures.departed.get(&id).filter(|_| id != EntityId::SOMEONE)
    }

    /// Whether an entity is a character, or was one before it left.
    pub(crate) fn is_or_was_character(&self, id: EntityId) -> bool {
        self.is(id, TypeId::CHARACTER) || self.departed(id).is_some_and(|it| it.is_character)
    }

    /// Pruning waits for the list to double, so its cost for each departure is constant.
    pub(crate) fn has_many_departed(&self) -> bool {
        let Departures { departed, kept, .. } = &self.departures;
        departed.len() > kept.saturating_mul(2).saturating_add(FEW.max(self.entities.len()))
    }

    pub(crate) fn prune_departed(&mut self, is_mentioned: impl Fn(EntityId) -> bool) {
        self.departures.departed.retain(|&id, _| is_mentioned(id));
        self.departures.kept = self.departures.departed.len();
    }
}

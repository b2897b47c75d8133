//! Who can see what.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::perception::Noises;
use crate::rules::{EntityId, TypeId};
use crate::world::{Claim, World};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Senses {
    pub noises: Noises,
    /// Those who can see each character, when the game has said so.
    watchers: BTreeMap<EntityId, Vec<EntityId>>,
    /// The same as pairs, the watcher first.
    #[serde(skip)]
    watching: BTreeSet<(EntityId, EntityId)>,
    /// What anyone who finds each body can tell.
    pub(super) demises: BTreeMap<EntityId, Claim>,
}

impl Senses {
    /// Gives those that it had.
    pub fn set_watchers(
        &mut self,
        who: EntityId,
        watchers: Option<Vec<EntityId>>,
    ) -> Option<Vec<EntityId>> {
        let before = self.watchers.remove(&who);
        before.iter().flatten().for_each(|&watcher| _ = self.watching.remove(&(watcher, who)));
        self.watching.extend(watchers.iter().flatten().map(|&watcher| (watcher, who)));
        self.watchers.extend(watchers.map(|watchers| (who, watchers)));
        before
    }

    /// Works out again whom each character watches, which is not saved.
    pub fn reindex(&mut self) {
        let pairs =
            self.watchers.iter().flat_map(|(&who, all)| all.iter().map(move |&it| (it, who)));
        self.watching = pairs.collect();
    }

    pub fn forget(&mut self, who: EntityId) {
        self.set_watchers(who, None);
        self.demises.remove(&who);
    }

    /// Whether the game has said who can see a character.
    pub fn has_watchers(&self, who: EntityId) -> bool {
        self.watchers.contains_key(&who)
    }

    /// Those whom the game has put in someone's sight, from any distance.
    pub(super) fn shown_to(&self, who: EntityId) -> impl Iterator<Item = EntityId> {
        let shown = self.watching.range((who, EntityId::NOBODY)..);
        shown.take_while(move |(watcher, _)| *watcher == who).map(|(_, other)| *other)
    }

    pub fn can_see(&self, world: &World, who: EntityId, other: EntityId) -> bool {
        match self.watchers.get(&other) {
            Some(watchers) => watchers.contains(&who),
            None => world.is_in_sight(who, world.position(other)) || world.is_in_reach(who, other),
        }
    }

    /// The living characters who can see one.
    pub fn onlookers(&self, world: &World, of: EntityId) -> Vec<EntityId> {
        let supplied = self.watchers.get(&of).cloned();
        let mut found = supplied.unwrap_or_else(|| world.in_range(of, TypeId::CHARACTER));
        found.sort_unstable();
        found.dedup();
        found.retain(|&who| {
            who != of
                && world.is(who, TypeId::CHARACTER)
                && world.is_alive(who)
                && self.can_see(world, who, of)
        });
        found
    }
}

//! Who can see and hear what.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::perception::Noises;
use crate::rules::{EntityId, ONE, Tick, TypeId, Value};
use crate::world::{Claim, World};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Senses {
    pub noises: Noises,
    /// Those who can see each character, when the game has said so.
    watchers: BTreeMap<EntityId, Vec<EntityId>>,
    /// The same as pairs, the watcher first.
    #[serde(skip)]
    watching: BTreeSet<(EntityId, EntityId)>,
    /// The characters and objects that each character sees, in order, when the game has said so.
    sights: BTreeMap<EntityId, Vec<EntityId>>,
    /// The same as pairs, the one who is seen first.
    #[serde(skip)]
    seen_by: BTreeSet<(EntityId, EntityId)>,
    /// The sights that a load dropped, and until when senses that come back may go on from them.
    #[serde(skip)]
    saved_sights: (BTreeMap<EntityId, Vec<EntityId>>, Tick),
    /// What multiplies the distance that a sound carries, for those whose ears are not ordinary.
    hearing: BTreeMap<EntityId, Value>,
    /// What each character saw at its last look, where a reaction waits for that to change.
    pub(super) last_seen: BTreeMap<EntityId, Vec<EntityId>>,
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

    /// Gives whether that is a change.
    pub fn set_sight(&mut self, who: EntityId, mut seen: Option<Vec<EntityId>>) -> bool {
        seen.iter_mut().for_each(|seen| seen.sort_unstable());
        seen.iter_mut().for_each(Vec::dedup);
        if self.sights.get(&who) == seen.as_ref() {
            return false;
        }
        let before = self.sights.remove(&who);
        before.iter().flatten().for_each(|&other| _ = self.seen_by.remove(&(other, who)));
        self.seen_by.extend(seen.iter().flatten().map(|&other| (other, who)));
        self.sights.extend(seen.map(|seen| (who, seen)));
        true
    }

    /// Has a character go on seeing what it last saw, until its senses first report. Gives that.
    pub fn await_report(&mut self, who: EntityId, now: Tick) -> &[EntityId] {
        if !self.has_sight(who) {
            let (saved, until) = &mut self.saved_sights;
            let saved = saved.remove(&who).filter(|_| now <= *until);
            let seen = saved.or_else(|| self.last_seen.get(&who).cloned());
            self.set_sight(who, Some(seen.unwrap_or_default()));
        }
        self.sights.get(&who).map_or(&[], Vec::as_slice)
    }

    /// Whether the game says what a character sees.
    pub fn has_sight(&self, who: EntityId) -> bool {
        self.sights.contains_key(&who)
    }

    pub fn set_hearing(&mut self, who: EntityId, hearing: Value) {
        self.hearing.remove(&who);
        self.hearing.extend((hearing != ONE).then_some((who, hearing)));
    }

    pub(super) fn hearing_of(&self, who: EntityId) -> Value {
        self.hearing.get(&who).copied().unwrap_or(ONE)
    }

    pub(super) fn keenest_hearing(&self) -> Value {
        self.hearing.values().copied().fold(ONE, Value::max)
    }

    /// Drops what senses have reported, for a host whose senses did not outlive a save.
    pub fn forget_reports(&mut self, world: &World) {
        let in_a_second = world.tick().saturating_add(world.rules().clock.ticks_per_second);
        self.saved_sights = (std::mem::take(&mut self.sights), in_a_second);
        (self.seen_by, self.hearing) = Default::default();
    }

    /// Works out again whom each character watches and is seen by, which is not saved.
    pub fn reindex(&mut self) {
        let pairs = |lists: &BTreeMap<EntityId, Vec<EntityId>>| {
            lists.iter().flat_map(|(&who, all)| all.iter().map(move |&it| (it, who))).collect()
        };
        (self.watching, self.seen_by) = (pairs(&self.watchers), pairs(&self.sights));
    }

    pub fn forget(&mut self, who: EntityId) {
        self.set_watchers(who, None);
        self.set_sight(who, None);
        self.hearing.remove(&who);
        self.last_seen.remove(&who);
        self.demises.remove(&who);
    }

    /// Whether the game has said who can see a character.
    pub fn has_watchers(&self, who: EntityId) -> bool {
        self.watchers.contains_key(&who)
    }

    /// Those whom the game has put in someone's sight, from any distance.
    pub(super) fn shown_to(&self, who: EntityId) -> impl Iterator<Item = EntityId> {
        let shown = self.watching.range((who, EntityId::NOBODY)..);
        let shown = shown.take_while(move |(watcher, _)| *watcher == who).map(|(_, other)| *other);
        shown.chain(self.sights.get(&who).into_iter().flatten().copied())
    }

    /// Whether one character sees another, or a thing. Those whom the game has named as watchers
    /// come first, then what the character's own senses report, and then its `sight`.
    pub fn can_see(&self, world: &World, who: EntityId, other: EntityId) -> bool {
        match (self.watchers.get(&other), self.sights.get(&who)) {
            (Some(watchers), _) => watchers.contains(&who),
            (None, Some(seen)) if other != who && !world.is(other, TypeId::PLACE) => {
                seen.contains(&other) && world.is_onstage(other)
            }
            _ => {
                world.is_in_sight(who, world.position_from(world.position(who), other))
                    || world.is_in_reach(who, other)
            }
        }
    }

    /// The living characters who can see one.
    pub fn onlookers(&self, world: &World, of: EntityId) -> Vec<EntityId> {
        let supplied = self.watchers.get(&of).cloned();
        let mut found = supplied.unwrap_or_else(|| world.in_range(of, TypeId::CHARACTER));
        let sensing = self.seen_by.range((of, EntityId::NOBODY)..);
        found.extend(sensing.take_while(|(seen, _)| *seen == of).map(|(_, who)| *who));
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

//! The chronicle, with what last changed each fact and the arcs that are under way.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::arcs::Sifter;
use crate::rules::{ActionId, EntityId, Fact, PropertyId, Rules, Tick, Topic, Value};
use crate::world::{Chronicle, Event, EventId, World};

/// For this long, the event that last changed a fact keeps its own causes. In time every pair of
/// neighbours has such events.
const DAYS_EXPLAINED: u64 = 10;
/// For every thousand characters or fewer.
const EVENTS_SOUGHT_A_TICK: u32 = 2000;

/// Totals since the story began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    /// Times that a character weighed its goals.
    pub decisions: u64,
    /// Searches for a plan.
    pub searches: u64,
    /// Plans adopted.
    pub plans: u64,
    /// Search nodes expanded.
    pub nodes: u64,
    /// Steps that succeeded, walks included.
    pub steps: u64,
    /// Stories that one character told another, true or not.
    pub rumours: u64,
    /// The most ticks that a character has waited for its turn to think.
    pub longest_wait: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct History {
    pub chronicle: Chronicle,
    pub statistics: Statistics,
    pub(super) sifter: Sifter,
    /// The event that last changed each fact.
    #[serde(with = "as_pairs")]
    last_changed: BTreeMap<Fact, EventId>,
    /// For each reaction that happens once for a group, the member who had it.
    #[serde(with = "as_pairs")]
    pub(super) first_to_react: BTreeMap<GroupReaction, EntityId>,
}

/// An event, a group, and the number of a reaction.
pub(super) type GroupReaction = (EventId, EntityId, u32);

impl History {
    pub fn last_change_to(&self, fact: Fact) -> Option<EventId> {
        self.last_changed.get(&fact).copied()
    }

    pub fn note_change(&mut self, rules: &Rules, fact: Fact, cause: Option<&Event>) {
        if is_routine(rules, fact) {
            return;
        }
        match cause.filter(|cause| cause.topic != Topic::Action(ActionId::GO)) {
            Some(cause) => self.last_changed.insert(fact, cause.id),
            None => self.last_changed.remove(&fact),
        };
    }

    /// For when an update may have made a good of some property.
    pub fn forget_routine_changes(&mut self, rules: &Rules) {
        self.last_changed.retain(|&fact, _| !is_routine(rules, fact));
    }

    /// The arcs and deaths since a tick that matter most, in the order that they happened.
    pub fn summary(&self, rules: &Rules, since: Tick, most: usize) -> Vec<Event> {
        let importance = |event: &Event| match event.topic {
            Topic::Arc(arc) => rules.arcs[arc].importance,
            _ => Value::MAX,
        };
        let highlights = self.sifter.highlights.iter().filter_map(|&id| self.chronicle.get(id));
        let mut events: Vec<_> = highlights.filter(|event| event.tick >= since).collect();
        events.sort_by_key(|event| Reverse((importance(event), event.id)));
        events.truncate(most);
        events.sort_by_key(|event| event.id);
        events
    }

    /// Lets others of its groups react to an event, since a character no longer believes in it.
    pub fn stand_down(&mut self, who: EntityId, about: EventId) {
        self.first_to_react.retain(|(event, ..), first| (*event, *first) != (about, who));
    }

    /// Sets about dropping the old events that nothing rests on.
    pub fn begin_pruning(&mut self, world: &World, relied_on: impl Iterator<Item = EventId>) {
        self.sifter.forget_stale(world.tick());
        self.last_changed.retain(|fact, _| {
            let is_here = |end| end == EntityId::NOBODY || world.entity(end).is_some();
            is_here(fact.subject) && is_here(fact.toward)
        });
        let long_ago =
            world.tick().saturating_sub(DAYS_EXPLAINED * world.rules().clock.ticks_per_day);
        let first_fresh = self.chronicle.first_since(long_ago);
        let (mut needed, stale): (Vec<_>, _) =
            self.last_changed.values().partition(|&&id| id >= first_fresh);
        needed.extend(relied_on.chain(self.sifter.highlights.iter().copied()));
        self.chronicle.begin_pruning(needed, stale);
    }

    /// Does a tick's share of that.
    pub fn prune(&mut self, world: &World) {
        if self.chronicle.prune(world.scaled_to_cast(EVENTS_SOUGHT_A_TICK) as usize) {
            self.first_to_react.retain(|(about, ..), _| self.chronicle.get(*about).is_some());
        }
    }
}

/// Goods and places change so often that their last change would explain nothing.
fn is_routine(rules: &Rules, fact: Fact) -> bool {
    fact.property == PropertyId::PLACE || rules.is_good(fact.property)
}

/// Some formats, JSON among them, allow only plain keys in a map.
mod as_pairs {
    use super::*;

    pub fn serialize<K: Serialize, V: Serialize, S: serde::Serializer>(
        map: &BTreeMap<K, V>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub fn deserialize<
        'de,
        K: Deserialize<'de> + Ord,
        V: Deserialize<'de>,
        D: serde::Deserializer<'de>,
    >(
        deserializer: D,
    ) -> Result<BTreeMap<K, V>, D::Error> {
        Vec::deserialize(deserializer).map(BTreeMap::from_iter)
    }
}

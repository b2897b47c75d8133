//! The record of events. Old ones are kept only while something still rests on them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Event, EventId};

/// The latest events, which are always kept.
const RECENT: usize = 1024;
/// How far back the causes of a kept event are kept.
const DEPTH: usize = 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chronicle {
    events: BTreeMap<EventId, Event>,
    count: u64,
    /// How many events the last pruning left.
    kept: usize,
    pub keeps_everything: bool,
}

impl Chronicle {
    pub fn next_id(&self) -> EventId {
        EventId(self.count + 1)
    }

    pub fn record(&mut self, mut event: Event) -> Event {
        event.id = self.next_id();
        self.count += 1;
        self.events.insert(event.id, event.clone());
        event
    }

    pub fn get(&self, id: EventId) -> Option<&Event> {
        self.events.get(&id)
    }

    pub fn kept(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.events.values()
    }

    pub fn recent(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.events
            .range(EventId(self.count.saturating_sub(RECENT as u64) + 1)..)
            .map(|(_, event)| event)
    }

    /// Pruning waits for the record to double, so its cost for each event is constant.
    pub fn needs_pruning(&self) -> bool {
        !self.keeps_everything && self.events.len() > 2 * self.kept.max(RECENT)
    }

    pub fn prune(&mut self, needed: impl IntoIterator<Item = EventId>) {
        let mut kept: BTreeSet<_> = self.recent().map(|event| event.id).chain(needed).collect();
        let mut frontier: Vec<_> = kept.iter().copied().collect();
        for _ in 0..DEPTH {
            let causes = frontier
                .iter()
                .filter_map(|id| self.events.get(id))
                .flat_map(|event| &event.causes);
            frontier = causes.copied().filter(|cause| kept.insert(*cause)).collect();
        }
        self.events.retain(|id, _| kept.contains(id));
        self.kept = self.events.len();
    }
}

//! The record of events. Old ones are kept only while something still rests on them.

use std::collections::VecDeque;
use std::fmt;

use rustc_hash::FxHashSet;
use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::packed_events::PackedEvents;
use super::{Event, EventId};
use crate::rules::{EventKind, Tick};

/// The latest events, which are always kept.
const RECENT: usize = 1024;
/// How far back the causes of a kept event are kept.
const DEPTH: usize = 10;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chronicle {
    events: Events,
    count: u64,
    /// How many older events the last pruning left.
    kept: usize,
    /// What each pruning took out, while every event or a journal was kept. The story itself never
    /// reads it, so that keeping events cannot change what happens.
    archive: Vec<Events>,
    /// The first event of the journal and when it was begun, if one is kept.
    journal: Option<JournalStart>,
    /// It is the host's setting, and no part of a save.
    #[serde(skip)]
    keeps_everything: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct JournalStart {
    event: EventId,
    tick: Tick,
}

/// In order of id. They are saved as one list, and are never all unpacked at once.
#[derive(Clone, Debug, Default)]
struct Events {
    /// Only "why?" reads these.
    older: PackedEvents,
    recent: VecDeque<Event>,
}

impl Events {
    fn push(&mut self, event: Event) {
        if self.recent.len() == RECENT {
            self.recent.pop_front().iter().for_each(|oldest| self.older.push(oldest));
        }
        self.recent.push_back(event);
    }

    fn get(&self, id: EventId) -> Option<Event> {
        match self.recent.binary_search_by_key(&id, |event| event.id) {
            Ok(found) => Some(self.recent[found].clone()),
            Err(_) => self.older.get(id),
        }
    }

    fn iter(&self) -> impl DoubleEndedIterator<Item = Event> {
        self.older.iter().chain(self.recent.iter().cloned())
    }
}

impl Chronicle {
    pub fn next_id(&self) -> EventId {
        EventId(self.count + 1)
    }

    pub fn record(&mut self, mut event: Event) -> Event {
        event.id = self.next_id();
        self.count += 1;
        self.events.push(event.clone());
        event
    }

    pub fn set_keep_everything(&mut self, keep: bool) {
        self.keeps_everything = keep;
        self.drop_unwanted_archive();
    }

    /// A journal that is already kept goes on.
    pub fn set_keep_journal(&mut self, keep: bool, tick: Tick) {
        let start = self.journal.unwrap_or(JournalStart { event: self.next_id(), tick });
        self.journal = keep.then_some(start);
        self.drop_unwanted_archive();
    }

    fn drop_unwanted_archive(&mut self) {
        if !self.keeps_everything && self.journal.is_none() {
            self.archive = Vec::new();
        }
    }

    /// When the journal was begun, and its events.
    pub fn journal(&self) -> Option<(Tick, Vec<Event>)> {
        let start = self.journal?;
        Some((start.tick, start.worth_keeping(self.kept())))
    }

    pub fn get(&self, id: EventId) -> Option<Event> {
        self.get_unpruned(id).or_else(|| self.archive.iter().find_map(|events| events.get(id)))
    }

    /// An event, unless it is only in the archive.
    pub fn get_unpruned(&self, id: EventId) -> Option<Event> {
        self.events.get(id)
    }

    pub fn kept(&self) -> impl DoubleEndedIterator<Item = Event> {
        let mut early: Vec<_> = self.archive.iter().flat_map(Events::iter).collect();
        let is_archived = !early.is_empty();
        if is_archived {
            early.extend(self.events.iter());
            early.sort_by_key(|event| event.id);
        }
        early.into_iter().chain((!is_archived).then(|| self.events.iter()).into_iter().flatten())
    }

    pub fn recent(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.events.recent.iter()
    }

    /// Pruning waits for the record to grow by half, so its cost for each event is constant.
    pub fn needs_pruning(&self) -> bool {
        self.events.older.len() > self.kept + RECENT.max(self.kept / 2)
    }

    /// Keeps some events with their causes, and others alone.
    pub fn prune(&mut self, needed: impl IntoIterator<Item = EventId>, alone: Vec<EventId>) {
        let older = &self.events.older;
        let mut is_kept = vec![false; older.len()];
        let mut newly_kept =
            |id| older.position(id).filter(|&found| !std::mem::replace(&mut is_kept[found], true));
        let mut frontier: Vec<_> = needed.into_iter().filter_map(&mut newly_kept).collect();
        let mut causes: Vec<_> = self.recent().flat_map(|event| event.causes.clone()).collect();
        for _ in 0..DEPTH {
            let events = frontier.drain(..).filter_map(|found| older.at(found));
            causes.extend(events.flat_map(|event| event.causes));
            frontier.extend(causes.drain(..).filter_map(&mut newly_kept));
        }
        alone.into_iter().for_each(|id| _ = newly_kept(id));
        let for_journal = self.journal.filter(|_| !self.keeps_everything);
        let for_journal = for_journal.map(|start| start.worth_keeping(self.events.iter()));
        let is_wanted = |id| match &for_journal {
            Some(events) => events.binary_search_by_key(&id, |event| event.id).is_ok(),
            None => self.keeps_everything,
        };
        let older = self.events.older.keep_only(&is_kept, is_wanted);
        self.archive.extend((older.len() > 0).then(|| Events { older, recent: VecDeque::new() }));
        self.kept = self.events.older.len();
    }
}

impl JournalStart {
    /// All but the quiet events, and of those the accounts and the decisions behind the rest.
    fn worth_keeping(self, events: impl DoubleEndedIterator<Item = Event>) -> Vec<Event> {
        let mut causes = FxHashSet::default();
        let is_worth_keeping = |event: &Event| {
            causes.extend(event.causes.iter().copied().filter(|_| !event.quiet));
            !event.quiet
                || (event.claim.is_some() && event.kind != EventKind::Present)
                || (event.kind == EventKind::Decided && causes.contains(&event.id))
        };
        let newest_first = events.rev().take_while(|event| event.id >= self.event);
        let mut kept: Vec<_> = newest_first.filter(is_worth_keeping).collect();
        kept.reverse();
        kept
    }
}

impl Serialize for Events {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.older.len() + self.recent.len()))?;
        self.older.iter().try_for_each(|event| list.serialize_element(&event))?;
        self.recent.iter().try_for_each(|event| list.serialize_element(event))?;
        list.end()
    }
}

impl<'de> Deserialize<'de> for Events {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Events {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of events")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(event) = list.next_element()? {
            self.push(event);
        }
        Ok(self)
    }
}

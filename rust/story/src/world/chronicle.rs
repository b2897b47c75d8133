//! The record of events. Old ones are kept only while something still rests on them.

use std::collections::VecDeque;
use std::fmt;

use rustc_hash::FxHashSet;
use serde::de::{SeqAccess, Visitor};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::packed_events::PackedEvents;
use super::pruning::Pruning;
use super::{Event, EventId};
use crate::rules::{EventKind, Tick};

/// The latest events, which are always kept.
const RECENT: usize = 1024;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chronicle {
    events: Events,
    count: u64,
    /// How many older events the last pruning left.
    kept: usize,
    pruning: Option<Pruning>,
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
        self.pruning.is_none() && self.events.older.len() > self.kept + RECENT.max(self.kept / 2)
    }

    /// The first event that is kept and is no earlier than a tick.
    pub fn first_since(&self, tick: Tick) -> EventId {
        let recent = || self.recent().find(|it| it.tick >= tick).map(|it| it.id);
        self.events.older.first_since(tick).or_else(recent).unwrap_or(self.next_id())
    }

    /// Some events are to be kept with their causes, and others alone.
    pub fn begin_pruning(&mut self, needed: Vec<EventId>, alone: Vec<EventId>) {
        let causes = self.recent().flat_map(|event| event.causes.iter().copied()).collect();
        self.pruning = Some(Pruning::new(&self.events.older, [needed, causes, alone]));
    }

    /// Does some of the pruning that has been begun. Gives whether that finished it.
    pub fn prune(&mut self, allowance: usize) -> bool {
        let marks = self.pruning.as_mut().and_then(|it| it.work(&self.events.older, allowance));
        let Some(is_kept) = marks else { return false };
        self.pruning = None;
        let for_journal = self.journal.filter(|_| !self.keeps_everything);
        let for_journal = for_journal.map(|start| start.worth_keeping(self.events.iter()));
        let is_wanted = |id| match &for_journal {
            Some(events) => events.binary_search_by_key(&id, |event| event.id).is_ok(),
            None => self.keeps_everything,
        };
        let older = self.events.older.keep_only(&is_kept, is_wanted);
        self.archive.extend((older.len() > 0).then(|| Events { older, recent: VecDeque::new() }));
        self.kept = self.events.older.len();
        true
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

//! The record of events. Old ones are kept only while something still rests on them.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use super::{Event, EventId};

/// The latest events, which are always kept.
const RECENT: usize = 1024;
/// How far back the causes of a kept event are kept.
const DEPTH: usize = 10;

/// Both lists are in order of id.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "Unpacked", into = "Unpacked")]
pub(crate) struct Chronicle {
    /// Only "why?" reads these, and packed they take a fifth of the room.
    older: Vec<(EventId, Box<[u8]>)>,
    recent: VecDeque<Event>,
    count: u64,
    /// How many older events the last pruning left.
    kept: usize,
    /// What pruning took out, where every event is kept. The story itself never reads it, so that
    /// keeping events cannot change what happens.
    archive: Option<BTreeMap<EventId, Box<[u8]>>>,
}

/// A chronicle as it is saved.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Chronicle")]
struct Unpacked {
    events: BTreeMap<EventId, Event>,
    count: u64,
    kept: usize,
    archive: Option<Vec<Event>>,
}

impl Chronicle {
    pub fn next_id(&self) -> EventId {
        EventId(self.count + 1)
    }

    pub fn record(&mut self, mut event: Event) -> Event {
        event.id = self.next_id();
        self.count += 1;
        self.keep(event.clone());
        event
    }

    fn keep(&mut self, event: Event) {
        if self.recent.len() == RECENT {
            self.older.extend(self.recent.pop_front().and_then(pack));
        }
        self.recent.push_back(event);
    }

    pub fn keep_everything(&mut self) {
        self.archive.get_or_insert_default();
    }

    pub fn get(&self, id: EventId) -> Option<Event> {
        self.get_unpruned(id).or_else(|| unpack(self.archive.as_ref()?.get(&id)?))
    }

    /// An event, unless it is only in the archive.
    pub fn get_unpruned(&self, id: EventId) -> Option<Event> {
        match self.recent.binary_search_by_key(&id, |event| event.id) {
            Ok(found) => Some(self.recent[found].clone()),
            Err(_) => unpack(&self.older[self.find_older(id)?].1),
        }
    }

    fn find_older(&self, id: EventId) -> Option<usize> {
        self.older.binary_search_by_key(&id, |(id, _)| *id).ok()
    }

    pub fn kept(&self) -> impl DoubleEndedIterator<Item = Event> {
        let mut older: Vec<_> = self.older.iter().map(|(id, bytes)| (id, bytes)).collect();
        older.extend(self.archive.iter().flatten());
        older.sort_by_key(|(id, _)| **id);
        older.into_iter().filter_map(|(_, bytes)| unpack(bytes)).chain(self.recent.iter().cloned())
    }

    pub fn recent(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.recent.iter()
    }

    /// Pruning waits for the record to grow by half, so its cost for each event is constant.
    pub fn needs_pruning(&self) -> bool {
        self.older.len() > self.kept + RECENT.max(self.kept / 2)
    }

    /// Keeps some events with their causes, and others alone.
    pub fn prune(&mut self, needed: impl IntoIterator<Item = EventId>, alone: Vec<EventId>) {
        let mut is_kept = vec![false; self.older.len()];
        let mut newly_kept =
            |id| self.find_older(id).filter(|&found| !std::mem::replace(&mut is_kept[found], true));
        let mut frontier: Vec<_> = needed.into_iter().filter_map(&mut newly_kept).collect();
        let mut causes: Vec<_> = self.recent().flat_map(|event| event.causes.clone()).collect();
        for _ in 0..DEPTH {
            let events = frontier.drain(..).filter_map(|found| unpack(&self.older[found].1));
            causes.extend(events.flat_map(|event| event.causes));
            frontier.extend(causes.drain(..).filter_map(&mut newly_kept));
        }
        alone.into_iter().for_each(|id| _ = newly_kept(id));
        let mut marks = is_kept.into_iter();
        let dropped = self.older.extract_if(.., |_| marks.next() != Some(true));
        match &mut self.archive {
            Some(archive) => archive.extend(dropped),
            None => dropped.for_each(drop),
        }
        self.kept = self.older.len();
    }
}

fn pack(event: Event) -> Option<(EventId, Box<[u8]>)> {
    let bytes = postcard::to_extend(&event, Vec::with_capacity(128));
    Some((event.id, bytes.ok()?.as_slice().into()))
}

fn unpack(bytes: &[u8]) -> Option<Event> {
    postcard::from_bytes(bytes).ok()
}

impl From<Chronicle> for Unpacked {
    fn from(Chronicle { older, recent, count, kept, archive }: Chronicle) -> Self {
        let events = older.iter().filter_map(|(_, bytes)| unpack(bytes)).chain(recent);
        Self {
            events: events.map(|event| (event.id, event)).collect(),
            count,
            kept,
            archive: archive.map(|it| it.values().filter_map(|bytes| unpack(bytes)).collect()),
        }
    }
}

impl From<Unpacked> for Chronicle {
    fn from(Unpacked { events, count, kept, archive }: Unpacked) -> Self {
        let archive = archive.map(|events| events.into_iter().filter_map(pack).collect());
        let mut chronicle = Self { count, kept, archive, ..Self::default() };
        events.into_values().for_each(|event| chronicle.keep(event));
        chronicle
    }
}

//! Things that happened, and the record of them.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::Deed;
use crate::rules::{EntityId, EventKind, Phrase, Tick, Topic};

/// Events are numbered from 1, in the order that they happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EventId(pub u64);

/// The earlier events that led to something.
pub type Causes = SmallVec<[EventId; 2]>;

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Its number.
    pub id: EventId,
    /// When it happened.
    pub tick: Tick,
    /// What sort of thing it was.
    pub kind: EventKind,
    /// The rule that it is about.
    pub topic: Topic,
    /// Who did it, or whom it befell.
    pub actor: EntityId,
    /// The other party, or nobody.
    pub target: EntityId,
    /// Where the actor was, or nobody on the road.
    pub place: EntityId,
    /// For an action, its roles.
    pub deed: Option<Deed>,
    /// What led to it.
    pub causes: Causes,
    /// How to tell it.
    pub phrase: Phrase,
    /// Whether it is too routine to belong in a story, as walking is.
    pub quiet: bool,
}

impl Event {
    /// An event that is yet to be given its number, time and place by being recorded.
    pub(crate) fn new(
        kind: EventKind,
        topic: Topic,
        [actor, target]: [EntityId; 2],
        phrase: Phrase,
    ) -> Self {
        let (id, place, causes) = (EventId(0), EntityId::NOBODY, Causes::new());
        Self {
            id,
            tick: 0,
            kind,
            topic,
            actor,
            target,
            place,
            deed: None,
            causes,
            phrase,
            quiet: false,
        }
    }

    pub(crate) fn because(mut self, causes: impl IntoIterator<Item = EventId>) -> Self {
        self.causes.extend(causes);
        self
    }

    pub(crate) fn quietly(self) -> Self {
        Self { quiet: true, ..self }
    }

    /// For whom it was done: the actor, except on an errand.
    pub fn patron(&self) -> EntityId {
        self.deed.as_ref().map_or(self.actor, Deed::patron)
    }
}

/// The most recent events.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Chronicle {
    recent: VecDeque<Event>,
    count: u64,
}

impl Chronicle {
    const KEPT: usize = 1024;

    pub fn record(&mut self, mut event: Event) -> Event {
        self.count += 1;
        event.id = EventId(self.count);
        if self.recent.len() == Self::KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back(event.clone());
        event
    }

    pub fn recent(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.recent.iter()
    }
}

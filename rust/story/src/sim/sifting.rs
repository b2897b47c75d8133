//! Finds arcs in the chronicle as it is written, and sums up what a player has missed.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::rules::{
    ArcId, Beat, Billing, EntityId, EventKind, Slots, StoryArc, Tick, Topic, Value,
};
use crate::world::{Event, EventId};

const MOST_HIGHLIGHTS: usize = 128;
/// How many events are looked at, in search of a cause.
const MOST_CAUSES: usize = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Sifter {
    /// Each is filed under someone whom its next event must concern, so no event scans them all.
    threads: BTreeMap<EntityId, Vec<Thread>>,
    /// The latest arcs and deaths.
    pub highlights: VecDeque<EventId>,
}

/// An arc as far as it has got. A finished one is kept for its time, so that it is told once.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Thread {
    arc: ArcId,
    cast: Vec<EntityId>,
    events: Vec<EventId>,
    until: Tick,
}

impl Sifter {
    fn file(&mut self, under: EntityId, thread: Thread, now: Tick) {
        let threads = self.threads.entry(under).or_default();
        let is_same = |old: &Thread| {
            (old.arc, &old.cast, old.events.len())
                == (thread.arc, &thread.cast, thread.events.len())
        };
        threads.retain(|old| old.until > now && !is_same(old));
        threads.push(thread);
    }

    pub fn forget_stale(&mut self, now: Tick) {
        self.threads.retain(|_, threads| {
            threads.retain(|thread| thread.until > now);
            !threads.is_empty()
        });
    }
}

impl Simulation {
    /// The arcs and deaths since a tick that matter most, in the order that they happened.
    pub fn summary(&self, since: Tick, most: usize) -> Vec<Event> {
        let importance = |event: &Event| match event.topic {
            Topic::Arc(arc) => self.rules().arcs[arc].importance,
            _ => Value::MAX,
        };
        let highlights = self.sifter.highlights.iter().filter_map(|&id| self.chronicle.get(id));
        let mut events: Vec<_> = highlights.filter(|event| event.tick >= since).collect();
        events.sort_by_key(|event| Reverse((importance(event), event.id)));
        events.truncate(most);
        events.sort_by_key(|event| event.id);
        events
    }

    pub(super) fn sift(&mut self, event: &Event) {
        if matches!(event.kind, EventKind::Died | EventKind::Sifted) {
            self.sifter.highlights.push_back(event.id);
            self.sifter
                .highlights
                .drain(..self.sifter.highlights.len().saturating_sub(MOST_HIGHLIGHTS));
        }
        if !self.rules().arcs.iter().flat_map(|(_, arc)| &arc.beats).any(|it| it.is_about(event)) {
            return;
        }
        let (rules, now) = (Arc::clone(self.rules()), self.world.tick());
        let parties = BTreeSet::from(Billing::ALL.map(|billing| billing.in_event(event)));
        let waiting = parties.iter().filter_map(|party| self.sifter.threads.get(party)).flatten();
        let fresh =
            rules.arcs.iter().filter(|(_, arc)| arc.beats[0].is_about(event)).map(|(id, arc)| {
                Thread {
                    arc: id,
                    cast: vec![EntityId::NOBODY; arc.roles.len()],
                    events: Vec::new(),
                    until: now.saturating_add(arc.within),
                }
            });
        let waiting = waiting.filter(|it| it.until > now).filter_map(|it| self.advanced(it, event));
        let advanced: Vec<_> =
            waiting.chain(fresh.filter_map(|it| self.advanced(&it, event))).collect();
        for thread in advanced {
            let arc = &rules.arcs[thread.arc];
            let Some(next) = arc.beats.get(thread.events.len()) else {
                self.tell_arc(arc, thread);
                continue;
            };
            let known = next.parts.iter().find_map(|(_, slot)| thread.cast[*slot].some());
            self.sifter.file(known.unwrap_or_default(), thread, now);
        }
    }

    /// The thread with one more event, if the event is its next.
    fn advanced(&self, thread: &Thread, event: &Event) -> Option<Thread> {
        let arc = &self.rules().arcs[thread.arc];
        let beat = arc.beats.get(thread.events.len()).filter(|beat| beat.is_about(event))?;
        // A save may come from before the arc was rewritten.
        let mut cast = (thread.cast.len() == arc.roles.len()).then(|| thread.cast.clone())?;
        for &(billing, slot) in &beat.parts {
            let who = billing.in_event(event);
            let is_free = cast[slot] == EntityId::NOBODY && !cast.contains(&who);
            (self.world.is(who, arc.roles[slot].1) && (is_free || cast[slot] == who))
                .then_some(())?;
            cast[slot] = who;
        }
        let slots: Slots = cast.iter().map(|id| id.value()).collect();
        let fits = beat
            .when
            .as_ref()
            .is_none_or(|when| when.holds(&self.world.truth(event.actor), &slots))
            && (!beat.is_caused
                || thread.events.last().is_none_or(|&last| self.comes_of(event, last)));
        let events = thread.events.iter().copied().chain([event.id]).collect();
        fits.then_some(Thread { cast, events, ..*thread })
    }

    fn comes_of(&self, event: &Event, origin: EventId) -> bool {
        let mut open = BTreeSet::from_iter(event.causes.iter().copied());
        for _ in 0..MOST_CAUSES {
            match open.pop_last().filter(|id| *id >= origin) {
                _ if open.contains(&origin) => return true,
                Some(id) if id == origin => return true,
                Some(id) => open
                    .extend(self.chronicle.get_unpruned(id).into_iter().flat_map(|it| it.causes)),
                None => break,
            }
        }
        false
    }

    fn tell_arc(&mut self, arc: &StoryArc, thread: Thread) {
        let now = self.world.tick();
        let [actor, target] = [0, 1].map(|slot| thread.cast.get(slot).copied().unwrap_or_default());
        let mut filed = self.sifter.threads.get(&actor).into_iter().flatten();
        let is_retelling = |old: &Thread| {
            (old.arc, old.events.len()) == (thread.arc, arc.beats.len())
                && old.cast == thread.cast
                && old.until > now
        };
        if filed.any(is_retelling) {
            return;
        }
        let slots: Slots = thread.cast.iter().map(|id| id.value()).collect();
        let phrase = arc.says.fill(&self.world.truth(actor), &slots);
        let event = Event::new(EventKind::Sifted, Topic::Arc(thread.arc), [actor, target], phrase);
        let event = event.because(thread.events.iter().copied());
        self.sifter.file(actor, thread, now);
        self.record(event);
    }
}

impl Beat {
    fn is_about(&self, event: &Event) -> bool {
        self.on == event.kind && (self.to.is_empty() || self.to.contains(&event.topic))
    }
}

impl Billing {
    const ALL: [Self; 5] = [Self::Actor, Self::Target, Self::Patron, Self::Culprit, Self::Victim];

    fn in_event(self, event: &Event) -> EntityId {
        match self {
            Self::Actor => event.actor,
            Self::Target => event.target,
            Self::Patron => event.patron(),
            Self::Culprit => event.claim.map(|claim| claim.actor).unwrap_or_default(),
            Self::Victim => event.claim.map(|claim| claim.target).unwrap_or_default(),
        }
    }
}

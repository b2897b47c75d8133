//! Finds arcs in the chronicle as it is written.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::rules::{ArcId, Beat, Billing, EntityId, EventKind, Rules, Slots, Tick, Topic};
use crate::world::{Chronicle, Event, EventId, World};

const MOST_HIGHLIGHTS: usize = 128;
/// How many events are looked at, in search of a cause.
const MOST_CAUSES: usize = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sifter {
    /// Each is filed under someone whom its next event must concern, so no event scans them all.
    threads: BTreeMap<EntityId, Vec<Thread>>,
    /// The latest arcs and deaths.
    pub highlights: VecDeque<EventId>,
}

/// An arc as far as it has got. A finished one is kept for its time, so that it is told once.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Thread {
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

    /// The threads that an event carries on or begins, for [`Self::keep`].
    pub fn advanced_by(
        &mut self,
        world: &World,
        chronicle: &Chronicle,
        event: &Event,
    ) -> Vec<Thread> {
        if matches!(event.kind, EventKind::Died | EventKind::Sifted) {
            self.highlights.push_back(event.id);
            self.highlights.drain(..self.highlights.len().saturating_sub(MOST_HIGHLIGHTS));
        }
        let (arcs, now) = (&world.rules().arcs, world.tick());
        if !arcs.iter().flat_map(|(_, arc)| &arc.beats).any(|it| it.is_about(event)) {
            return Vec::new();
        }
        let mut parties = BTreeSet::from(Billing::ALL.map(|it| it.in_event(event, world.rules())));
        parties.extend(
            event.bound_action.iter().flat_map(|it| it.roles(world.rules())).map(|it| it.1),
        );
        let waiting = parties.iter().filter_map(|party| self.threads.get(party)).flatten();
        let begun = arcs.iter().filter(|(_, arc)| arc.beats[0].is_about(event));
        let fresh = begun.map(|(id, arc)| Thread {
            arc: id,
            cast: vec![EntityId::NOBODY; arc.roles.len()],
            events: Vec::new(),
            until: now.saturating_add(arc.within),
        });
        let advance = |thread: &Thread| advanced(world, chronicle, thread, event);
        let waiting = waiting.filter(|it| it.until > now).filter_map(advance);
        waiting.chain(fresh.filter_map(|it| advance(&it))).collect()
    }

    /// Files a thread. If that finishes an arc which has not been told, gives the telling.
    pub fn keep(&mut self, world: &World, thread: Thread) -> Option<Event> {
        let (arc, now) = (&world.rules().arcs[thread.arc], world.tick());
        if let Some(next) = arc.beats.get(thread.events.len()) {
            let known = next.parts.iter().find_map(|(_, slot)| thread.cast[*slot].some());
            self.file(known.unwrap_or_default(), thread, now);
            return None;
        }
        let [actor, target] = [0, 1].map(|slot| thread.cast.get(slot).copied().unwrap_or_default());
        let is_retelling = |old: &Thread| {
            (old.arc, old.events.len()) == (thread.arc, arc.beats.len())
                && old.cast == thread.cast
                && old.until > now
        };
        if self.threads.get(&actor).into_iter().flatten().any(is_retelling) {
            return None;
        }
        let slots: Slots = thread.cast.iter().map(|id| id.value()).collect();
        let phrase = arc.says.fill(&world.truth(actor), &slots);
        let event = Event::new(EventKind::Sifted, Topic::Arc(thread.arc), [actor, target], phrase);
        let event = event.because(thread.events.iter().copied());
        self.file(actor, thread, now);
        Some(event)
    }
}

/// The thread with one more event, if the event is its next.
fn advanced(
    world: &World,
    chronicle: &Chronicle,
    thread: &Thread,
    event: &Event,
) -> Option<Thread> {
    let arc = &world.rules().arcs[thread.arc];
    let beat = arc.beats.get(thread.events.len()).filter(|beat| beat.is_about(event))?;
    // A save may come from before the arc was rewritten.
    let mut cast = (thread.cast.len() == arc.roles.len()).then(|| thread.cast.clone())?;
    for &(ref billing, slot) in &beat.parts {
        let who = billing.in_event(event, world.rules());
        let is_free = cast[slot] == EntityId::NOBODY && !cast.contains(&who);
        (world.is(who, arc.roles[slot].1) && (is_free || cast[slot] == who)).then_some(())?;
        cast[slot] = who;
    }
    let slots: Slots = cast.iter().map(|id| id.value()).collect();
    let fits = beat.when.as_ref().is_none_or(|when| when.holds(&world.truth(event.actor), &slots))
        && (!beat.is_caused
            || thread.events.last().is_none_or(|&last| comes_of(chronicle, event, last)));
    let events = thread.events.iter().copied().chain([event.id]).collect();
    fits.then_some(Thread { cast, events, ..*thread })
}

fn comes_of(chronicle: &Chronicle, event: &Event, origin: EventId) -> bool {
    let mut open = BTreeSet::from_iter(event.causes.iter().copied());
    for _ in 0..MOST_CAUSES {
        match open.pop_last().filter(|id| *id >= origin) {
            _ if open.contains(&origin) => return true,
            Some(id) if id == origin => return true,
            Some(id) => {
                open.extend(chronicle.get_unpruned(id).into_iter().flat_map(|it| it.causes))
            }
            None => break,
        }
    }
    false
}

impl Beat {
    fn is_about(&self, event: &Event) -> bool {
        self.on == event.kind && (self.to.is_empty() || self.to.contains(&event.topic))
    }
}

impl Billing {
    const ALL: [Self; 5] = [Self::Actor, Self::Target, Self::Patron, Self::Culprit, Self::Victim];

    fn in_event(&self, event: &Event, rules: &Rules) -> EntityId {
        match self {
            Self::Actor => event.actor,
            Self::Target => event.target,
            Self::Patron => event.patron(),
            Self::Role(name) => event.role_named(name, rules),
            Self::Culprit => event.claim.as_ref().map(|claim| claim.actor).unwrap_or_default(),
            Self::Victim => event.claim.as_ref().map(|claim| claim.target).unwrap_or_default(),
        }
    }
}

//! The events that the narrator has, with what led to each and which of them are routine.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::account::Account;
use crate::rules::{EntityId, EventKind, NewsId, ONE, Tick, Topic, Value};
use crate::world::{Event, EventId, World};

/// What weighs this much is part of the story.
pub(super) const NOTABLE: Value = 3 * ONE;
/// How many actions may lie between some news and a response to it.
const MOST_LINKS: usize = 3;
/// What is decided within these hours of something is an answer to it. Older things only colour it.
const FRESH: Value = 12 * ONE;

pub(super) struct Annals<'a> {
    pub world: &'a World,
    pub follower: Option<EntityId>,
    /// Where the telling starts.
    pub since: Tick,
    events: BTreeMap<EventId, Event>,
    counts: FxHashMap<Topic, usize>,
    /// The news that events are known to have made. A `when` cannot be asked again afterwards.
    told: FxHashSet<(EventId, NewsId)>,
    /// The actions that are mostly done in answer to some news, as an arrest is.
    responses: FxHashSet<Topic>,
}

impl<'a> Annals<'a> {
    pub fn new(
        world: &'a World,
        events: Vec<Event>,
        follower: Option<EntityId>,
        since: Tick,
    ) -> Self {
        let mut counts = FxHashMap::default();
        for event in events.iter().filter(|event| is_counted(event)) {
            *counts.entry(event.topic).or_default() += 1;
        }
        let claims = events.iter().filter_map(|event| event.claim.as_ref());
        let told = claims.map(|claim| (claim.about, claim.news)).collect();
        let events = events.into_iter().map(|event| (event.id, event)).collect();
        let responses = FxHashSet::default();
        let mut annals = Self { world, follower, since, events, counts, told, responses };
        for _ in 0..MOST_LINKS {
            annals.responses = annals.find_responses();
        }
        annals
    }

    fn find_responses(&self) -> FxHashSet<Topic> {
        let mut prompted = FxHashMap::<_, usize>::default();
        for event in self.events().filter(|event| is_counted(event)) {
            let stirs = |cause: &Event| {
                cause.claim.is_some()
                    || self.news_in(cause).is_some()
                    || (cause.topic != event.topic && self.is_response(cause))
            };
            // Whoever only sends a friend answers nothing, and nor does one who does as asked.
            let is_errand = job_of(event).is_some() || event.patron() != event.actor;
            if !is_errand && self.fresh_prompts(event).any(stirs) {
                *prompted.entry(event.topic).or_default() += 1;
            }
        }
        let mostly =
            prompted.into_iter().filter(|(topic, count)| 3 * count >= 2 * self.counts[topic]);
        mostly.map(|(topic, _)| topic).collect()
    }

    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.events.values()
    }

    pub fn get(&self, id: EventId) -> Option<&Event> {
        self.events.get(&id)
    }

    pub fn causes<'b>(&'b self, event: &'b Event) -> impl Iterator<Item = &'b Event> {
        event.causes.iter().filter_map(|&cause| self.get(cause))
    }

    /// The choice of goal that an action serves. On an errand, it is the sender's.
    pub fn decision<'b>(&'b self, event: &'b Event) -> Option<&'b Event> {
        let own = |event| self.causes(event).find(|cause| cause.kind == EventKind::Decided);
        let sending = || self.causes(event).find(|cause| job_of(cause).is_some());
        own(event).or_else(|| own(sending().filter(|_| event.patron() != event.actor)?))
    }

    /// What the one who decided on an action had heard or undergone.
    pub fn prompts<'b>(&'b self, event: &'b Event) -> impl Iterator<Item = &'b Event> {
        self.decision(event).into_iter().flat_map(|decision| self.causes(decision))
    }

    fn fresh_prompts<'b>(&'b self, event: &'b Event) -> impl Iterator<Item = &'b Event> {
        let decided = self.decision(event).map_or(0, |decision| decision.tick);
        let earliest = decided.saturating_sub(self.world.rules().clock.hours(FRESH));
        self.prompts(event).filter(move |prompt| prompt.tick >= earliest)
    }

    pub fn news_in<'b>(&self, event: &'b Event) -> Option<Account<'b>> {
        let rules = self.world.rules();
        let was_made = |&news: &NewsId| {
            rules.news[news].when.is_none() || self.told.contains(&(event.id, news))
        };
        Some(Account::of_deed(rules.news_of(event.kind, event.topic).find(was_made)?, event))
    }

    pub fn is_response(&self, event: &Event) -> bool {
        matches!(event.kind, EventKind::Did | EventKind::Refused)
            && self.responses.contains(&event.topic)
    }

    /// How often an event's action or upkeep came about.
    pub fn count(&self, event: &Event) -> usize {
        self.counts.get(&event.topic).copied().unwrap_or(0)
    }

    /// Whether it is the sort of thing that happens all the time. So is asking for it to be done.
    pub fn is_routine(&self, event: &Event) -> bool {
        let is_common = |topic| self.counts.get(&topic).is_some_and(|&it| it > 3 + self.days() / 5);
        is_common(event.topic) || job_of(event).is_some_and(is_common)
    }

    /// The days that are told, counting a part as a whole.
    pub fn days(&self) -> usize {
        let ticks = self.world.tick().saturating_sub(self.since);
        ticks.div_ceil(self.world.rules().clock.ticks_per_day) as usize
    }
}

/// How much an arc matters.
pub(super) fn importance(annals: &Annals, arc: &Event) -> Value {
    let Topic::Arc(id) = arc.topic else { return 0 };
    annals.world.rules().arcs[id].importance
}

fn is_counted(event: &Event) -> bool {
    matches!(event.kind, EventKind::Did | EventKind::Happened | EventKind::Talked)
}

/// What a friend is asked to do.
pub(super) fn job_of(event: &Event) -> Option<Topic> {
    Some(Topic::Action(event.bound_action.as_ref()?.errand.as_ref()?.action))
}

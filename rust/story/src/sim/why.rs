//! "Why?" is a walk along the causes of an event.

use std::collections::BTreeSet;

use super::{Rejected, Simulation};
use crate::mind::{Explanation, Intention, Memory, Thought};
use crate::rules::{
    ACTOR, ActionId, EngineLine, EntityId, EventKind, Fact, NewsId, PATRON, PropertyId, Topic,
};
use crate::world::{Causes, Event, EventId, Source};

/// The most earlier events that one decision names.
const MOST_GROUNDS: usize = 4;
/// For this long, the event that last changed a fact keeps its own causes. In time every pair of
/// neighbours has such events.
const DAYS_EXPLAINED: u64 = 10;

/// One event in a chain of causes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// How many steps back it lies. It is a cause of the nearest link above with a lesser depth.
    pub depth: usize,
    /// The event.
    pub event: Event,
}

impl Simulation {
    /// Keeps every event from now on. Otherwise old ones last only while something rests on them.
    pub fn keep_every_event(&mut self) {
        self.chronicle.keep_everything();
    }

    /// A character's goal, plan and beliefs, and why it passes over its other goals and actions.
    pub fn explanation(&self, who: EntityId) -> Option<Explanation> {
        self.mind(who).map(|mind| mind.explain(&self.world))
    }

    /// The same in words.
    pub fn explain(&self, who: EntityId) -> Option<String> {
        self.explanation(who).map(|explanation| explanation.to_string())
    }

    /// What a character would set out to do if it were free now. Nothing is changed.
    pub fn preview(&self, who: EntityId) -> Option<Intention> {
        self.afterthought(who)?.choice
    }

    pub(super) fn afterthought(&self, who: EntityId) -> Option<Thought> {
        let mut mind = self.mind(who)?.clone();
        (mind.intention, mind.networks) = (None, Vec::new());
        Some(self.think_through(&mut mind, &self.world))
    }

    /// An event and its causes, each event once, to a greatest depth. With a `knower`, it holds
    /// only what that character knows, as it knows it.
    pub fn why(
        &self,
        id: EventId,
        knower: Option<EntityId>,
        most_depth: usize,
    ) -> Result<Vec<Link>, Rejected> {
        let memories = match knower {
            Some(who) => {
                Some((who, self.mind(who).ok_or_else(|| self.not_a_character(who))?.memories()))
            }
            None => None,
        };
        let lost = || {
            if id < self.chronicle.next_id() && id != EventId::NONE {
                "is no longer remembered"
            } else {
                "has not happened"
            }
        };
        let event = self
            .chronicle
            .get(id)
            .ok_or_else(|| Rejected::NotNow(format!("event {} {}", id.0, lost())))?;
        let mut open = match memories {
            // Of what it only heard of, a character can say how it heard.
            Some((who, memories)) if self.as_known(&event, who, memories).is_none() => memories
                .iter()
                .rev()
                .filter(|memory| memory.claim.about == id)
                .map(|memory| (0, memory.cause))
                .collect(),
            _ => vec![(0, id)],
        };
        let (mut chain, mut seen) = (Vec::new(), BTreeSet::new());
        let nearest = self.depths(&open, most_depth);
        while let Some((depth, id)) = open.pop() {
            let Some(event) = self
                .chronicle
                .get(id)
                .filter(|_| nearest.contains(&(depth, id)) && seen.insert(id))
            else {
                continue;
            };
            let known = memories.map_or(Some(event.clone()), |(who, memories)| {
                self.as_known(&event, who, memories)
            });
            let Some(event) = known else { continue };
            open.extend(event.causes.iter().rev().map(|&cause| (depth + 1, cause)));
            chain.push(Link { depth, event });
        }
        Ok(chain)
    }

    /// Each event behind some, with the least depth at which it is found.
    fn depths(&self, starts: &[(usize, EventId)], most_depth: usize) -> BTreeSet<(usize, EventId)> {
        let mut frontier: Vec<_> = starts.iter().map(|(_, id)| *id).collect();
        let (mut found, mut seen) = (BTreeSet::new(), BTreeSet::from_iter(frontier.clone()));
        for depth in 0..=most_depth {
            if frontier.is_empty() {
                break;
            }
            found.extend(frontier.iter().map(|&id| (depth, id)));
            let causes = frontier
                .iter()
                .filter_map(|&id| self.chronicle.get(id))
                .flat_map(|event| event.causes);
            frontier = causes.filter(|&cause| seen.insert(cause)).collect();
        }
        found
    }

    /// An event as a character knows it, if it does. It does not know another's reasons, nor that
    /// a lie was one until it has found that out.
    fn as_known(&self, event: &Event, who: EntityId, memories: &[Memory]) -> Option<Event> {
        let saw = |about| {
            memories.iter().any(|memory| {
                memory.claim.about == about
                    && memory.source == Source::Seen
                    && memory.claim.is_true()
            })
        };
        let is_news = self.rules().news_of(event.kind, event.topic).is_some();
        // An arc is told by a narrator who knows everything.
        if event.kind == EventKind::Sifted {
            return None;
        }
        let is_private_thought = matches!(
            event.kind,
            EventKind::Decided
                | EventKind::Achieved
                | EventKind::Stuck
                | EventKind::Balked
                | EventKind::GaveUp
                | EventKind::Failed
                | EventKind::Exposed
                | EventKind::Doubted
        );
        let is_party =
            [event.target, event.patron()].contains(&who) && !is_news && !is_private_thought;
        let mut known = (event.actor == who || is_party || saw(event.id)).then(|| event.clone())?;
        known.causes.retain(|cause| {
            self.chronicle.get(*cause).is_some_and(|cause| {
                cause.actor == who || cause.target == who || event.actor == who
            })
        });
        // Onlookers see who does an action, and not who sent them.
        if let Some(bound_action) = known
            .bound_action
            .as_mut()
            .filter(|bound_action| ![bound_action.actor(), bound_action.patron()].contains(&who))
        {
            bound_action.slots[PATRON] = bound_action.slots[ACTOR];
            known.phrase = known.phrase.without_patron();
        }
        let Some(claim) = &mut known.claim else { return Some(known) };
        let what = claim.phrase(&self.world.truth(who), who).into();
        let is_charge = |memory: &Memory| {
            (memory.claim.about, memory.claim.news, memory.claim.actor)
                == (claim.about, NewsId::LIE, event.actor)
                && memory.credence > 0
        };
        let parties = |line: EngineLine| line.with([event.actor.into(), event.target.into(), what]);
        match event.kind {
            EventKind::Lied if event.actor == who => {}
            EventKind::Lied | EventKind::Told
                if event.actor != who && memories.iter().any(is_charge) =>
            {
                (known.kind, known.motive, known.phrase) =
                    (EventKind::Lied, None, parties(EngineLine::Lied));
            }
            EventKind::Lied => {
                (known.kind, known.motive, known.phrase) =
                    (EventKind::Told, None, parties(EngineLine::Told))
            }
            EventKind::Doubted => {
                (known.kind, known.phrase) = (EventKind::Exposed, parties(EngineLine::Exposed))
            }
            _ => {}
        }
        Some(known)
    }

    /// The events behind a decision: the stories that it rests on, and whatever last changed the
    /// facts that made the goal wanted.
    pub(super) fn reasons_for(&self, who: EntityId, intention: &Intention) -> Causes {
        let Some(mind) = self.mind(who) else { return Causes::new() };
        let [motives, means] = mind.facts_read(&self.world, intention);
        let all = [&motives[..], &means].concat();
        let stories: Vec<_> = mind.stories_behind(&all).collect();
        let is_explained = |fact: &Fact| {
            stories.iter().any(|story| story.effects.iter().any(|(shaped, _)| shaped == fact))
        };
        let view = mind.view(&self.world);
        let changes = motives
            .iter()
            .filter(|fact| !is_explained(fact) && !view.is_private(**fact))
            .filter_map(|fact| self.last_changed.get(fact));
        let learnt = all.iter().filter_map(|&fact| mind.beliefs.of(fact, self.world.tick())?.cause);
        let mut causes = Causes::new();
        for cause in stories.iter().map(|story| story.cause).chain(changes.copied()).chain(learnt) {
            if causes.len() < MOST_GROUNDS && !causes.contains(&cause) {
                causes.push(cause);
            }
        }
        causes
    }

    /// Notes what changed a fact. Goods and places change so often that they would explain nothing.
    pub(super) fn note_change(&mut self, fact: Fact, cause: Option<&Event>) {
        let is_routine = fact.property == PropertyId::PLACE || self.rules().is_good(fact.property);
        match cause.filter(|cause| !is_routine && cause.topic != Topic::Action(ActionId::GO)) {
            Some(cause) => self.last_changed.insert(fact, cause.id),
            None => self.last_changed.remove(&fact),
        };
    }

    /// Drops the old events that no belief, plan or quest rests on.
    pub(super) fn prune_chronicle(&mut self) {
        if !self.chronicle.needs_pruning() {
            return;
        }
        self.sifter.forget_stale(self.world.tick());
        self.last_changed.retain(|fact, _| {
            [fact.subject, fact.toward]
                .iter()
                .all(|&end| end == EntityId::NOBODY || self.world.entity(end).is_some())
        });
        let minds = self.people.iter().flat_map(|person| person.mind.events_relied_on());
        let quests = self.quests.iter().filter_map(|quest| quest.cause);
        let quests = quests.chain(self.sifter.highlights.iter().copied());
        let long_ago =
            self.world.tick().saturating_sub(DAYS_EXPLAINED * self.rules().clock.ticks_per_day);
        let is_fresh = |id: &EventId| {
            long_ago == 0 || self.chronicle.get_unpruned(*id).is_some_and(|it| it.tick >= long_ago)
        };
        let (fresh, stale): (Vec<_>, _) = self.last_changed.values().copied().partition(is_fresh);
        self.chronicle.prune(minds.chain(quests).chain(fresh), stale);
    }
}

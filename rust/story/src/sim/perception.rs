//! Who sees what: events as they happen, and the neighbourhood between steps.

use std::sync::Arc;

use super::{Rejected, Simulation};
use crate::mind::{Belief, Memory, Noises};
use crate::rules::{EngineLine, EntityId, EventKind, Fact, Point, PropertyId, Topic, TypeId};
use crate::world::{Changes, Claim, Event, EventId, Source, StepId};

/// A newsworthy event, and what each of those about made of it.
pub(super) struct Sighting {
    claim: Claim,
    memories: Vec<(EntityId, Memory)>,
}

impl Sighting {
    /// Whether someone knows, rightly, who did it.
    pub fn is_known_to(&self, who: EntityId) -> bool {
        who == self.claim.actor
            || self
                .memories
                .iter()
                .any(|(witness, memory)| *witness == who && memory.claim.actor == self.claim.actor)
    }
}

impl Simulation {
    /// Says who can see a character, in place of the rule that all within their `sight` can.
    /// It holds until it is changed. With nothing, the rule applies again.
    pub fn set_watchers(
        &mut self,
        who: EntityId,
        watchers: Option<Vec<EntityId>>,
    ) -> Result<Option<Vec<EntityId>>, Rejected> {
        let pairs: Vec<_> = watchers.iter().flatten().map(|&watcher| (watcher, who)).collect();
        let before = std::mem::replace(&mut self.person_mut(who)?.watchers, watchers);
        before.iter().flatten().for_each(|&watcher| _ = self.watching.remove(&(watcher, who)));
        self.watching.extend(pairs);
        Ok(before)
    }

    /// Works out again whom each character watches, which is not saved.
    pub(super) fn index_watchers(&mut self) {
        let pairs = self.people.iter().flat_map(|person| {
            person.watchers.iter().flatten().map(|&watcher| (watcher, person.id))
        });
        self.watching = pairs.collect();
    }

    /// Says who sees the end of one step. Returns whether it was still under way.
    pub fn set_witnesses(&mut self, id: StepId, witnesses: Vec<EntityId>) -> bool {
        self.step_mut(id).map(|step| step.witnesses = Some(witnesses)).is_some()
    }

    /// Chooses which of the storyworld's noises are in force.
    pub fn set_noises(&mut self, noises: Noises) {
        self.noises = noises;
    }

    pub(super) fn can_see_spot(&self, who: EntityId, point: Point) -> bool {
        self.world.position(who).is_within(self.world.fact(Fact::of(who, PropertyId::SIGHT)), point)
    }

    pub(super) fn can_see(&self, who: EntityId, other: EntityId) -> bool {
        match self.people.get(other).and_then(|person| person.watchers.as_ref()) {
            Some(watchers) => watchers.contains(&who),
            None => {
                self.can_see_spot(who, self.world.position(other))
                    || self.world.is_in_reach(who, other)
            }
        }
    }

    /// The living characters who can see one.
    pub(super) fn onlookers(&self, of: EntityId) -> Vec<EntityId> {
        let supplied = self.people.get(of).and_then(|person| person.watchers.clone());
        let mut found = supplied.unwrap_or_else(|| self.world.in_range(of, TypeId::CHARACTER));
        found.sort_unstable();
        found.dedup();
        found.retain(|&who| {
            who != of
                && self.mind(who).is_some()
                && self.world.is_alive(who)
                && self.can_see(who, of)
        });
        found
    }

    /// Decides who witnesses an event. A victim who does not is still left with the loss.
    pub(super) fn sighting(&mut self, event: &Event) -> Option<Sighting> {
        let rules = Arc::clone(self.rules());
        let news = rules.news_of(event.kind, event.topic)?;
        let [actor, target] = if event.kind == EventKind::Died {
            [event.target, event.actor]
        } else {
            [event.actor, event.target]
        };
        let (about, place, tick) = (event.id, event.place, event.tick);
        let claim = Claim {
            about,
            news,
            actor,
            target,
            place,
            tick,
            witness: actor,
            real_actor: actor.some().unwrap_or(target),
            lie: None,
        };
        let seen = actor.some().unwrap_or(target);
        // Where the game names the witnesses, its word is final.
        let is_supplied = self.people.get(seen).is_some_and(|person| person.watchers.is_some());
        let mut memories = Vec::from_iter(
            actor.some().map(|actor| (actor, Memory::new(claim, Source::Seen, tick, about))),
        );
        for who in self.onlookers(seen) {
            let is_noticed = is_supplied
                || rules.news[news].noticed.holds(&self.world.truth(who), &claim.slots(who));
            let memory = Memory::new(Claim { witness: who, ..claim }, Source::Seen, tick, about);
            let mind = self.people.mind_mut(who).filter(|_| is_noticed);
            memories.extend(
                mind.and_then(|mind| mind.sense_event(&self.world, self.noises, memory))
                    .map(|memory| (who, memory)),
            );
        }
        let aftermath = Claim { actor: EntityId::NOBODY, witness: target, ..claim };
        if !self.world.is_alive(target) {
            self.people.get_mut(target).into_iter().for_each(|dead| dead.demise = Some(aftermath));
        } else if self.mind(target).is_some() && memories.iter().all(|(who, _)| *who != target) {
            memories.push((target, Memory::new(aftermath, Source::Inferred, tick, about)));
        }
        Some(Sighting { claim, memories })
    }

    pub(super) fn witness(&mut self, sighting: Sighting) {
        for (who, memory) in sighting.memories {
            if who == sighting.claim.actor {
                self.take_in(who, memory);
            } else {
                self.find_out(who, memory);
            }
        }
    }

    /// Records that a character saw something, or found its traces, and has it remember.
    fn find_out(&mut self, who: EntityId, memory: Memory) {
        let claim = memory.claim;
        let (kind, line) = if memory.source == Source::Seen {
            (EventKind::Saw, EngineLine::Saw)
        } else {
            (EventKind::Inferred, EngineLine::Inferred)
        };
        let phrase = line.with([who.into(), claim.phrase(&self.world.truth(who), who).into()]);
        let event = Event::new(kind, Topic::News(claim.news), [who, EntityId::NOBODY], phrase)
            .because([claim.about]);
        let cause = self.record(Event { claim: Some(claim), ..event }).id;
        self.take_in(who, Memory { cause, ..memory });
    }

    /// Has a character take in whatever can be seen of those in sight, the dead included.
    pub(super) fn look_around(&mut self, who: EntityId) {
        let rules = Arc::clone(self.rules());
        let visible: Vec<_> = rules
            .properties
            .iter()
            .filter(|(_, row)| row.visible && row.assumed.is_some())
            .map(|(property, row)| (property, rules.family(row.owner)))
            .collect();
        let here = self.world.link(who, PropertyId::PLACE);
        if let Some(mind) = self.people.mind_mut(who) {
            // A faulty memory of a place does not survive being there.
            mind.beliefs.illusions.retain(|(fact, _, noise)| {
                fact.subject != here || rules.noise[*noise].period.is_none()
            });
        }
        if visible.is_empty() && rules.news.count() <= 1 {
            return;
        }
        let mut others = self.world.in_range(who, TypeId::CHARACTER);
        // The game may have put someone in sight from any distance.
        let shown = self.watching.range((who, EntityId::NOBODY)..);
        others.extend(shown.take_while(|(watcher, _)| *watcher == who).map(|(_, other)| other));
        others.sort_unstable();
        others.dedup();
        others.extend(self.world.in_range(who, TypeId::OBJECT));
        if visible.iter().any(|(_, family)| *family == TypeId::PLACE) {
            others.extend(self.world.in_range(who, TypeId::PLACE));
        }
        others.retain(|&other| other != who && self.can_see(who, other));
        for other in others {
            for &(property, family) in &visible {
                if self.world.is(other, family) {
                    let belief = self.sight_of(Fact::of(other, property));
                    let Some(mind) = self.people.mind_mut(who) else { return };
                    mind.sense(&self.world, self.noises, belief);
                }
            }
            self.come_upon(who, other);
        }
    }

    /// A fact as it looks now. A walker is seen to be heading somewhere.
    pub(super) fn sight_of(&self, fact: Fact) -> Belief {
        let seen =
            Belief::new(self.rules(), fact, self.world.fact(fact), Source::Seen, self.world.tick());
        if fact.property != PropertyId::PLACE {
            return Belief { cause: self.last_changed.get(&fact).copied(), ..seen };
        }
        let site = self.world.site(fact.subject);
        Belief { value: site.place.value(), point: Some(site.point), ..seen }
    }

    fn come_upon(&mut self, who: EntityId, body: EntityId) {
        let Some(demise) = self
            .people
            .get(body)
            .and_then(|person| person.demise)
            .filter(|_| !self.world.is_alive(body))
        else {
            return;
        };
        let memory = Memory::new(
            Claim { witness: who, ..demise },
            Source::Inferred,
            self.world.tick(),
            demise.about,
        );
        if self.mind(who).is_some_and(|mind| {
            mind.memories.has_use_for(
                &mind.appraise(&self.world, memory.clone()),
                self.rules(),
                self.world.tick(),
            )
        }) {
            self.find_out(who, memory);
        }
    }

    /// Has a character learn the truth of the facts that thwarted it.
    pub(super) fn learn_the_hard_way(&mut self, who: EntityId, facts: Vec<Fact>, cause: EventId) {
        for fact in facts {
            // That someone is not here does not tell where they are.
            let is_unseen = fact.property == PropertyId::PLACE && !self.can_see(who, fact.subject);
            let belief = Belief { cause: Some(cause), ..self.sight_of(fact) };
            let Some(mind) = self.people.mind_mut(who) else { return };
            mind.beliefs.illusions.retain(|(other, ..)| *other != fact);
            if mind.view(&self.world).is_private(fact) && !is_unseen {
                mind.beliefs.learn(belief, &self.world);
            }
        }
    }

    /// Has a character reckon what its action is about to do to others' private facts. It knows by
    /// how much a purse changed, but not how full it was.
    pub(super) fn reckon(&mut self, who: EntityId, changes: &Changes) {
        let (world, cause) = (&self.world, Some(self.chronicle.next_id()));
        let Some(mind) = self.people.mind_mut(who) else { return };
        for fact in changes.facts() {
            mind.beliefs.illusions.retain(|(other, ..)| *other != fact);
            let view = mind.view(world);
            if view.is_private(fact) {
                let value = changes.as_seen_by(&view, world, fact);
                let confidence = mind
                    .beliefs
                    .of(fact, world.tick())
                    .map_or(GUESSWORK, |belief| belief.confidence);
                mind.beliefs.learn(
                    Belief {
                        cause,
                        confidence,
                        ..Belief::new(world.rules(), fact, value, Source::Inferred, world.tick())
                    },
                    world,
                );
            }
        }
    }
}

/// The confidence of a belief that rests on an assumption.
pub(super) const GUESSWORK: i64 = 300;

//! What follows from an event: the record, reactions, and deaths. Also what the clock brings.

use std::sync::Arc;

use super::{Notice, Simulation};
use crate::rules::{
    EngineLine, EntityId, EventKind, Party, PropertyId, Reaction, Topic, TypeId, Upkeep, UpkeepId,
    Value,
};
use crate::world::{Changes, Event, EventId, FactChange, outcome};

impl Simulation {
    /// Records an event whose changes have been written, and plays out what follows.
    pub(super) fn happen(&mut self, event: Event) -> EventId {
        let event = self.record(event);
        self.settle(Some(&event));
        event.id
    }

    /// Puts an event in the chronicle, and has its parties react and its witnesses remember. The
    /// changes that this makes are left for the caller to settle.
    pub(super) fn record(&mut self, event: Event) -> Event {
        let event = self.chronicle_event(event);
        self.follow_player(&event);
        let sighting = self.sighting(&event);
        let rules = Arc::clone(self.rules());
        for reaction in rules.reactions_to(event.kind, event.topic) {
            let who = match reaction.who {
                Party::Actor => event.actor,
                Party::Target => event.target,
                Party::Patron => event.patron(),
            };
            // A victim who saw nothing cannot hold it against anyone.
            let is_in_the_dark = event.kind == EventKind::Did
                && reaction.who == Party::Target
                && sighting.as_ref().is_some_and(|seen| !seen.is_known_to(who));
            let [actor, patron] =
                if is_in_the_dark { [EntityId::NOBODY; 2] } else { [event.actor, event.patron()] };
            let slots = [who, actor, event.target, patron].map(EntityId::value);
            let changes = self.reaction(reaction, who, &slots);
            if let Some(changes) = changes.and_then(|it| self.allowed(it, who, event.id)) {
                self.world.commit(&changes);
            }
        }
        sighting.into_iter().for_each(|sighting| self.witness(sighting));
        self.sift(&event);
        event
    }

    /// What a reaction would change, limits aside, if it applies.
    pub(super) fn reaction(
        &self,
        reaction: &Reaction,
        who: EntityId,
        slots: &[Value],
    ) -> Option<Changes> {
        let view = self.mind(who)?.view(&self.world);
        let applies = reaction.when.as_ref().is_none_or(|when| when.holds(&view, slots));
        applies.then(|| outcome(&reaction.effects, &self.world.truth(who), slots))
    }

    /// A reaction's changes within their limits. Nothing reacts to a failure, or it might never end.
    pub(super) fn allowed(
        &mut self,
        changes: Changes,
        who: EntityId,
        cause: EventId,
    ) -> Option<Changes> {
        let (_, why) = match changes.imposed(&self.world) {
            Ok(changes) => return Some(changes),
            Err(limit) => limit,
        };
        let phrase = EngineLine::ReactionFailed.with([who.into(), why.into()]);
        let event = Event::new(EventKind::Failed, Topic::None, [who, EntityId::NOBODY], phrase);
        self.chronicle_event(event.because([cause]));
        None
    }

    fn chronicle_event(&mut self, event: Event) -> Event {
        let place = self.world.site(event.actor).place;
        let event = self.chronicle.record(Event { tick: self.world.tick(), place, ..event });
        self.notices.push(Notice::Happened(event.clone()));
        event
    }

    /// Announces changed facts, and acts on those that the engine itself cares about.
    pub(super) fn settle(&mut self, cause: Option<&Event>) {
        // Reactions can kill and revive, so each character is mourned at most once in a row.
        let mut mourned = Vec::new();
        loop {
            let changes = self.world.take_changes();
            if changes.is_empty() {
                return;
            }
            self.notices.extend(changes.iter().copied().map(Notice::Changed));
            for FactChange { fact, new, .. } in changes {
                let who = fact.subject;
                self.note_change(fact, cause);
                self.match_later(fact);
                self.watch_change(fact, cause);
                match fact.property {
                    PropertyId::ALIVE if new != 0 => self.rouse(who),
                    PropertyId::ALIVE if self.world.is(who, TypeId::CHARACTER) => {
                        self.fall(who);
                        if !mourned.contains(&who) {
                            mourned.push(who);
                            self.record(death(who, cause));
                        }
                    }
                    PropertyId::PLACE if self.was_snatched_from_walk(who) => self.cancel_step(who),
                    _ => {}
                }
            }
        }
    }

    fn was_snatched_from_walk(&self, who: EntityId) -> bool {
        self.step_of(who).is_some_and(|step| step.destination.is_some() && !step.is_paused())
            && self.world.arrival(who).is_none()
    }

    pub(super) fn fall(&mut self, who: EntityId) {
        self.cancel_step(who);
        if let Some(mind) = self.people.mind_mut(who) {
            (mind.intention, mind.errand, mind.sent) = (None, None, None);
        }
    }

    /// Has a character with nothing to do think again at once.
    pub(super) fn rouse(&mut self, who: EntityId) {
        let now = self.world.tick();
        let Some(person) = self.people.get_mut(who) else { return };
        person.mind.take_heart(now);
        if person.step.is_none() && person.mind.intention.is_none() {
            self.agenda.wake(who, now);
        }
    }

    pub(super) fn run_upkeep(&mut self) {
        let (rules, now) = (Arc::clone(self.rules()), self.world.tick());
        for (id, upkeep) in rules.upkeep.iter() {
            for _ in 0..upkeep.times_due(rules.clock, now) {
                for entity in self.world.all(upkeep.each).to_vec() {
                    self.keep_up((id, upkeep), entity);
                }
            }
        }
    }

    fn keep_up(&mut self, (id, upkeep): (UpkeepId, &Upkeep), entity: EntityId) {
        let (truth, slots) = (self.world.truth(entity), [entity.value()]);
        if !self.world.is_alive(entity)
            || upkeep.when.as_ref().is_some_and(|when| !when.holds(&truth, &slots))
        {
            return;
        }
        let label = || upkeep.label.fill(&truth, &slots).into();
        let event =
            |kind, phrase| Event::new(kind, Topic::Upkeep(id), [entity, EntityId::NOBODY], phrase);
        let (changes, remainders) = self.world.upkeep_outcome(&upkeep.effects, entity);
        match changes.imposed(&self.world) {
            Ok(changes) => {
                let phrase = match &upkeep.says {
                    Some(says) => says.fill(&truth, &slots),
                    None => EngineLine::Happened.with([entity.into(), label()]),
                };
                self.world.commit(&changes);
                remainders.into_iter().for_each(|(fact, it)| self.world.keep_remainder(fact, it));
                let quiet = upkeep.says.is_none();
                self.happen(Event { quiet, ..event(EventKind::Happened, phrase) });
            }
            Err((_, why)) => {
                let phrase = EngineLine::UpkeepFailed.with([entity.into(), label(), why.into()]);
                self.happen(event(EventKind::Failed, phrase));
            }
        }
    }
}

fn death(who: EntityId, cause: Option<&Event>) -> Event {
    let bound_action = cause.filter(|cause| cause.kind == EventKind::Did);
    let killer = bound_action
        .map(|bound_action| bound_action.actor)
        .filter(|&actor| actor != who)
        .unwrap_or_default();
    let event = death_by(who, killer).because(cause.map(|cause| cause.id));
    Event { topic: bound_action.map_or(Topic::None, |bound_action| bound_action.topic), ..event }
}

pub(super) fn death_by(who: EntityId, killer: EntityId) -> Event {
    let phrase = match killer.some() {
        Some(killer) => EngineLine::Killed.with([who.into(), killer.into()]),
        None => EngineLine::Died.with([who.into()]),
    };
    Event::new(EventKind::Died, Topic::None, [who, killer], phrase)
}

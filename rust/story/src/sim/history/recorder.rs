//! Writes an event down, and has its parties react.

use std::sync::Arc;

use super::record::{GroupReaction, History};
use crate::quest::QuestLog;
use crate::rules::{EngineLine, EntityId, EventKind, Party, Reaction, Slots, Topic, TypeId, Value};
use crate::sim::cast::{Minds, Steps};
use crate::sim::notice::Notice;
use crate::world::{Changes, Event, EventId, World, outcome};

/// What writing an event may touch. Changes to the world are left for the caller to settle.
pub struct Recorder<'a> {
    pub world: &'a mut World,
    pub minds: &'a mut Minds,
    pub steps: &'a mut Steps,
    pub history: &'a mut History,
    pub quest_log: &'a mut QuestLog,
    pub notices: &'a mut Vec<Notice>,
}

impl Recorder<'_> {
    /// Records an event that nobody can witness: anything but an action or a death.
    pub fn record(&mut self, event: Event) -> Event {
        let event = self.write(event);
        self.react(&event, |_| false);
        self.find_arcs(&event);
        event
    }

    /// Numbers an event, and shows it to the host and to the open quests.
    pub fn write(&mut self, event: Event) -> Event {
        let event = self.chronicle(event);
        self.quest_log.note_event(self.world, &event);
        event
    }

    fn chronicle(&mut self, mut event: Event) -> Event {
        self.world.utter(EntityId::WORLD, &mut event.phrase);
        let place = self.world.site(event.actor).place;
        let event =
            self.history.chronicle.record(Event { tick: self.world.tick(), place, ..event });
        self.notices.push(Notice::Happened(event.clone()));
        event
    }

    /// Runs the storyworld's reactions. A victim who saw nothing cannot hold it against anyone.
    pub fn react(&mut self, event: &Event, saw_nothing: impl Fn(EntityId) -> bool) {
        let rules = Arc::clone(self.world.rules());
        for reaction in rules.reactions_to(event.kind, event.topic) {
            let who = match reaction.who {
                Party::Actor => event.actor,
                Party::Target => event.target,
                Party::Patron => event.patron(),
            };
            let is_in_the_dark =
                event.kind == EventKind::Did && reaction.who == Party::Target && saw_nothing(who);
            let [actor, patron] =
                if is_in_the_dark { [EntityId::NOBODY; 2] } else { [event.actor, event.patron()] };
            let is_unseen =
                |id| is_in_the_dark && id != who && self.world.is(id, TypeId::CHARACTER);
            let roles = reaction.roles.iter().map(|name| event.role_named(name, &rules));
            let roles = roles.map(|id| if is_unseen(id) { EntityId::NOBODY } else { id }.value());
            let slots =
                [who.value(), actor.value(), event.target.value(), patron.value(), event.figure()];
            let slots: Slots = slots.into_iter().chain(roles).collect();
            let changes = self.reaction(reaction, who, &slots);
            let about = event.claim.as_ref().map_or(event.id, |claim| claim.about);
            let changes = changes.filter(|_| self.may_react(reaction, about, &slots));
            if let Some(changes) = changes.and_then(|it| self.allowed(it, who, event.id)) {
                self.note_reaction(reaction, about, &slots, &changes);
                self.world.commit(&changes);
            }
        }
    }

    /// Whether nobody else has had a reaction that happens once for a group. The first slot is the
    /// one who would react.
    pub fn may_react(&self, reaction: &Reaction, about: EventId, slots: &[Value]) -> bool {
        let first = self
            .group_reaction(reaction, about, slots)
            .and_then(|it| self.history.first_to_react.get(&it));
        first.is_none_or(|first| first.value() == slots[0])
    }

    /// A reaction that changes nothing, as when the culprit is not known, leaves it to the others.
    pub fn note_reaction(
        &mut self,
        reaction: &Reaction,
        about: EventId,
        slots: &[Value],
        changes: &Changes,
    ) {
        if let Some(key) =
            self.group_reaction(reaction, about, slots).filter(|_| !changes.is_empty())
        {
            self.history.first_to_react.insert(key, EntityId::from_value(slots[0]));
        }
    }

    /// Whoever has no group reacts alone.
    fn group_reaction(
        &self,
        reaction: &Reaction,
        about: EventId,
        slots: &[Value],
    ) -> Option<GroupReaction> {
        let truth = self.world.truth(EntityId::from_value(slots[0]));
        Some((about, reaction.once_for.as_ref()?.entity(&truth, slots).some()?, reaction.number))
    }

    /// What a reaction would change, limits aside, if it applies.
    pub fn reaction(&self, reaction: &Reaction, who: EntityId, slots: &[Value]) -> Option<Changes> {
        let view = self.minds.get(who)?.view(self.world.public());
        let applies = reaction.when.as_ref().is_none_or(|when| when.holds(&view, slots));
        applies.then(|| outcome(&reaction.effects, &self.world.truth(who), slots))
    }

    /// A reaction's changes within their limits. Nothing reacts to a failure, or it might never end.
    pub fn allowed(&mut self, changes: Changes, who: EntityId, cause: EventId) -> Option<Changes> {
        let (_, why) = match changes.imposed(self.world) {
            Ok(changes) => return Some(changes),
            Err(limit) => limit,
        };
        let phrase = EngineLine::ReactionFailed.with([who.into(), why.into()]);
        let event = Event::new(EventKind::Failed, Topic::None, [who, EntityId::NOBODY], phrase);
        self.chronicle(event.because([cause]));
        None
    }

    pub fn find_arcs(&mut self, event: &Event) {
        let History { sifter, chronicle, .. } = self.history;
        for thread in sifter.advanced_by(self.world, chronicle, event) {
            if let Some(telling) = self.history.sifter.keep(self.world, thread) {
                self.record(telling);
            }
        }
    }

    /// Has a character with nothing to do think again at once.
    pub fn rouse(&mut self, who: EntityId) {
        let Some(mind) = self.minds.get_mut(who) else { return };
        mind.take_heart(self.world.tick());
        if self.steps.of(who).is_none() && mind.intention().is_none() {
            self.steps.agenda.wake(who, self.world.tick());
        }
    }
}

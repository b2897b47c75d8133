//! Everything that an event can touch, and the order in which it does.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::mind::{Intention, Mind};
use crate::quest::QuestLog;
use crate::rules::{
    EndingId, EngineLine, EntityId, EventKind, Fact, PropertyId, Rules, Tick, Topic, TypeId,
};
use crate::sim::cast::{Minds, Steps};
use crate::sim::history::{BeatsPlayed, History, Recorder};
use crate::sim::knowledge;
use crate::sim::knowledge::{Conclusions, Senses, Traces};
use crate::sim::notice::{Notice, StepOutcome};
use crate::sim::unmatched::Unmatched;
use crate::world::{BoundAction, Event, EventId, FactChange, World};

/// The parts that make things happen are each lent this. It calls none of them back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Story {
    pub world: World,
    pub minds: Minds,
    pub steps: Steps,
    pub senses: Senses,
    pub traces: Traces,
    pub conclusions: Conclusions,
    pub beats: BeatsPlayed,
    pub history: History,
    pub quest_log: QuestLog,
    pub unmatched: Unmatched,
    pub ending: Option<EndingId>,
    #[serde(skip)]
    pub notices: Vec<Notice>,
    /// Those who have been removed, for the parts outside this one to forget.
    #[serde(skip)]
    pub departed: Vec<EntityId>,
}

impl Story {
    pub fn new(world: World) -> Self {
        let (minds, steps, senses, history, quest_log, unmatched) = Default::default();
        let (traces, conclusions, beats) = Default::default();
        let mut story = Self {
            world,
            traces,
            conclusions,
            beats,
            minds,
            steps,
            senses,
            history,
            quest_log,
            unmatched,
            ending: None,
            notices: Vec::new(),
            departed: Vec::new(),
        };
        story.watch_knowledge();
        story
    }

    /// Shows the world what everyone knows, if the rules read that. It is not saved.
    pub fn watch_knowledge(&mut self) {
        if self.rules().knowledge.is_read {
            self.minds.watch();
            knowledge::publish_knowledge(&mut self.world, &mut self.minds);
            self.minds.wiser.clear();
        }
    }

    pub fn snapshot(&self) -> Self {
        Self {
            world: self.world.unindexed(),
            minds: self.minds.clone(),
            steps: self.steps.clone(),
            senses: self.senses.clone(),
            traces: self.traces.clone(),
            conclusions: self.conclusions.clone(),
            beats: self.beats.clone(),
            history: self.history.clone(),
            quest_log: self.quest_log.clone(),
            unmatched: self.unmatched.clone(),
            ending: self.ending,
            notices: Vec::new(),
            departed: Vec::new(),
        }
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.world.rules()
    }

    /// What `knowledge` works with.
    pub fn split(&mut self) -> (Recorder<'_>, &mut Senses) {
        let (recorder, senses, ..) = self.split_all();
        (recorder, senses)
    }

    pub fn split_all(&mut self) -> (Recorder<'_>, &mut Senses, &Traces, &mut Conclusions) {
        let Self { world, minds, steps, history, quest_log, notices, .. } = self;
        let recorder = Recorder { world, minds, steps, history, quest_log, notices };
        (recorder, &mut self.senses, &self.traces, &mut self.conclusions)
    }

    pub fn recorder(&mut self) -> Recorder<'_> {
        self.split().0
    }

    /// Records an event whose changes have been written, and plays out what follows.
    pub fn happen(&mut self, event: Event) -> EventId {
        let event = self.record(event);
        self.settle(Some(&event));
        event.id
    }

    /// The same, but the changes that it makes are left for the caller to settle.
    pub fn record(&mut self, event: Event) -> Event {
        let (mut recorder, senses) = self.split();
        knowledge::record_seen(&mut recorder, senses, event)
    }

    /// Announces changed facts, and acts on those that the engine itself cares about.
    pub fn settle(&mut self, cause: Option<&Event>) {
        // Reactions can kill and revive, so each character is mourned at most once in a row.
        let mut mourned = Vec::new();
        loop {
            self.notices
                .extend(self.world.take_zone_changes().into_iter().map(Notice::ZoneChanged));
            let changes = self.world.take_changes();
            if changes.is_empty() {
                return self.draw_conclusions();
            }
            self.notices.extend(changes.iter().copied().map(Notice::Changed));
            for FactChange { fact, old, new } in changes {
                let who = fact.subject;
                self.history.note_change(self.world.rules(), fact, cause);
                self.unmatched.add_fact(self.world.rules(), fact);
                self.quest_log.note_change(&self.world, fact, cause);
                if self.rules().hearsay.presence.is_some()
                    && [PropertyId::PLACE, PropertyId::ALIVE].contains(&fact.property)
                {
                    let left = if fact.property == PropertyId::PLACE { old } else { 0 };
                    let (mut recorder, senses) = self.split();
                    knowledge::note_comings_and_goings(
                        &mut recorder,
                        senses,
                        who,
                        EntityId::from_value(left),
                    );
                }
                match fact.property {
                    PropertyId::ALIVE if new != 0 => self.rouse(who),
                    PropertyId::ALIVE if self.world.is(who, TypeId::CHARACTER) => {
                        self.fall(who);
                        if !mourned.contains(&who) {
                            mourned.push(who);
                            self.record(death(who, cause));
                        }
                    }
                    PropertyId::PLACE if self.steps.is_offstage(who) && new != 0 => {
                        self.steps.set_offstage(who, false);
                        self.notices.push(Notice::EnteredStage(who));
                        self.rouse(who);
                    }
                    PropertyId::PLACE if self.was_snatched_from_walk(who) => self.cancel_step(who),
                    _ => {}
                }
            }
        }
    }

    /// Has those who have learnt something go through the storyworld's inferences, in order.
    pub fn draw_conclusions(&mut self) {
        if !self.rules().knowledge.is_read {
            return;
        }
        knowledge::publish_knowledge(&mut self.world, &mut self.minds);
        let rules = Arc::clone(self.rules());
        for who in std::mem::take(&mut self.minds.wiser) {
            for (rule, _) in rules.inferences.iter() {
                let (mut recorder, _, _, conclusions) = self.split_all();
                let casts = conclusions.review(&mut recorder, who, rule);
                self.settle(None);
                for cast in casts {
                    let (mut recorder, _, _, conclusions) = self.split_all();
                    let event = conclusions.draw(&mut recorder, rule, &cast);
                    self.settle(event.as_ref());
                }
            }
        }
    }

    /// Has a living character die, in an event that nothing in the chronicle led to.
    pub fn kill(&mut self, who: EntityId, killer: EntityId) {
        let (life, death) = (Fact::of(who, PropertyId::ALIVE), death_by(who, killer));
        self.world.write(life, 0);
        self.notices.extend(self.world.take_changes().into_iter().map(Notice::Changed));
        self.unmatched.add_fact(self.world.rules(), life);
        self.quest_log.note_change(&self.world, life, Some(&death));
        self.fall(who);
        self.happen(death);
    }

    fn was_snatched_from_walk(&self, who: EntityId) -> bool {
        self.steps.of(who).is_some_and(|step| step.destination.is_some() && !step.is_paused())
            && self.world.arrival(who).is_none()
    }

    fn fall(&mut self, who: EntityId) {
        self.cancel_step(who);
        self.minds.get_mut(who).into_iter().for_each(Mind::give_up_everything);
        while self.end_order(who, 0, StepOutcome::Cancelled) {}
        self.renew_reservation(who);
    }

    /// Strikes an order off a character's list, and tells the host. Gives whether there was one.
    pub fn end_order(&mut self, who: EntityId, position: usize, outcome: StepOutcome) -> bool {
        let order = self.minds.get_mut(who).and_then(|mind| mind.take_order(position));
        order.map(|order| self.notices.push(Notice::OrderEnded(who, order, outcome))).is_some()
    }

    /// Brings what a character has reserved into line with its plan and its step.
    pub fn renew_reservation(&mut self, who: EntityId) {
        if self.rules().has_reservations() {
            let in_hand = self.steps.of(who).map(|step| &step.bound_action);
            let of =
                |mind: &Mind| mind.reservation_for(self.world.public(), mind.intention(), in_hand);
            let (reservation, now) = (self.minds.get(who).map(of), self.world.tick());
            self.world.reservations.set(who, reservation.unwrap_or_default(), now);
        }
    }

    /// Between two parts of a task, a character keeps what it has until it has thought.
    pub fn renew_reservation_unless_mid_task(&mut self, who: EntityId) {
        if self.rules().has_reservations()
            && !(self.is_free(who) && self.minds.get(who).is_some_and(Mind::is_between_subtasks))
        {
            self.renew_reservation(who);
        }
    }

    fn cancel_step(&mut self, who: EntityId) {
        let id = self.steps.of(who).map(|step| step.id);
        let Some(step) = id.and_then(|id| self.steps.take(&self.world, id)) else { return };
        self.world.halt(who);
        self.minds.get_mut(who).into_iter().for_each(Mind::forget_walks);
        self.notices.push(Notice::StepEnded(step, StepOutcome::Cancelled));
    }

    /// Cancels whatever step a character is taking. Its plan stands, so it may take it up again.
    pub fn interrupt(&mut self, who: EntityId) {
        self.cancel_step(who);
        self.settle(None);
    }

    /// Gives up the plan and any step of it. The character thinks again on the next tick.
    pub fn drop_plan(&mut self, who: EntityId) {
        let Some(mind) = self.minds.get_mut(who) else { return };
        mind.set_intention(None);
        match self.steps.of(who) {
            Some(step) if step.is_planned => self.interrupt(who),
            Some(_) => {}
            None => self.steps.agenda.wake(who, self.world.tick()),
        }
        self.renew_reservation(who);
    }

    /// Gives a character a plan, unless it has died meanwhile.
    pub fn resume(&mut self, who: EntityId, intention: Option<Intention>) {
        if let Some(mind) = self.minds.get_mut(who).filter(|_| self.world.is_alive(who)) {
            mind.set_intention(intention);
        }
    }

    pub fn rouse(&mut self, who: EntityId) {
        self.recorder().rouse(who);
    }

    pub fn look_around(&mut self, who: EntityId) {
        let (mut recorder, senses, traces, _) = self.split_all();
        knowledge::look_around(&mut recorder, senses, who);
        knowledge::note_company(&mut recorder, senses, who);
        knowledge::note_what_others_see(&mut recorder, senses, who);
        traces.notice(&mut recorder, senses, who);
    }

    /// When an action's cooldown ends for its actor, if that is still to come.
    pub fn ready_at(&self, bound_action: &BoundAction) -> Option<Tick> {
        self.rules().actions[bound_action.action].cooldown.as_ref()?;
        self.minds
            .get(bound_action.actor())?
            .beliefs()
            .ready_at(bound_action.action, self.world.tick())
    }

    /// Whether a character lives, and is on stage.
    pub fn is_about(&self, who: EntityId) -> bool {
        self.world.is_alive(who) && !self.steps.is_offstage(who)
    }

    /// Whether a planner may give the character something to do now.
    pub fn is_free(&self, who: EntityId) -> bool {
        self.steps.is_idle(who)
            && self.steps.gatherings.attended_by(who).is_none()
            && self.ending.is_none()
            && self.is_about(who)
            && !self.world.is(who, TypeId::PLAYER)
    }

    /// Drops the old events that no belief, plan or quest rests on.
    pub fn prune_chronicle(&mut self) {
        if self.history.chronicle.needs_pruning() {
            let minds = self.minds.iter().flat_map(Mind::events_relied_on);
            let quests = self.quest_log.open().iter().filter_map(|quest| quest.cause);
            let traces = self.traces.all().map(|claim| claim.about);
            self.history.begin_pruning(
                &self.world,
                minds
                    .chain(quests)
                    .chain(traces)
                    .chain(self.conclusions.events())
                    .chain(self.beats.events()),
            );
        }
        self.history.prune(&self.world);
    }
}

fn death(who: EntityId, cause: Option<&Event>) -> Event {
    let blow = cause.filter(|cause| cause.kind == EventKind::Did);
    let killer = blow.map(|blow| blow.actor).filter(|&actor| actor != who).unwrap_or_default();
    let event = death_by(who, killer).because(cause.map(|cause| cause.id));
    let (topic, amount) = blow.map_or((Topic::None, 0), |blow| (blow.topic, blow.amount));
    Event { topic, amount, ..event }
}

fn death_by(who: EntityId, killer: EntityId) -> Event {
    let phrase = match killer.some() {
        Some(killer) => EngineLine::Killed.with([who.into(), killer.into()]),
        None => EngineLine::Died.with([who.into()]),
    };
    Event::new(EventKind::Died, Topic::None, [who, killer], phrase)
}

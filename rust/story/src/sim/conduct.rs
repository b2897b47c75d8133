//! Takes a character from goal to plan to step, and on to the next.

use super::{Notice, Simulation};
use crate::mind::{BoundGoal, Dropped, Intention, Thought};
use crate::rules::{EngineLine, EntityId, EventKind, ONE, Tick, Topic, TypeId, Value};
use crate::world::{BoundAction, Causes, Event, EventId};

/// A character with nothing to do looks again after a second, then two, and so on up to this.
const LONGEST_NAP: u8 = 4;
/// How long past its expected end a claimed step can keep the other party waiting.
const PATIENCE: Value = 30 * ONE;

impl Simulation {
    /// Whether a planner may give the character something to do now.
    pub(super) fn is_free(&self, who: EntityId) -> bool {
        let is_idle = self
            .people
            .get(who)
            .is_some_and(|person| person.step.is_none() && !person.is_stopped());
        is_idle
            && self.ending.is_none()
            && self.world.is_alive(who)
            && !self.world.is(who, TypeId::PLAYER)
    }

    /// Between steps a character looks about, gossips and reconsiders. At the end of a walk it does
    /// what it came for instead of reconsidering.
    pub(super) fn carry_on(&mut self, who: EntityId, alarm: Tick) {
        if self.world.is_alive(who) && self.step_of(who).is_none() {
            self.look_around(who);
            self.mingle(who);
            self.settle(None);
        }
        if self.rules().takes_turns || !self.is_free(who) || self.stays_put(who) {
            return;
        }
        match self.intention_mut(who) {
            Some(intention) if intention.walks > 0 => self.take_next_step(who),
            _ => self.queue_to_think(who, alarm),
        }
    }

    /// Nobody walks off in the middle of a step that they agreed to, or that holds them.
    pub(super) fn stays_put(&mut self, who: EntityId) -> bool {
        let (now, patience) = (self.world.tick(), self.rules().clock.seconds(PATIENCE));
        let steps = self.people.get(who).into_iter().flat_map(|person| &person.detained_by);
        let ends = steps.filter_map(|&id| self.step(id)).map(|step| step.ends);
        let until = ends.filter(|ends| ends.saturating_add(patience) > now).max();
        match (until, self.people.get_mut(who)) {
            (Some(until), _) => self.agenda.wake(who, until.max(now).saturating_add(1)),
            (None, Some(person)) => person.detained_by.clear(),
            (None, None) => {}
        }
        until.is_some()
    }

    pub(super) fn act_on(&mut self, who: EntityId, thought: Thought) {
        let is_waiting = thought.is_waiting;
        self.adopt(who, thought);
        if !is_waiting {
            self.take_next_step(who);
        }
    }

    fn adopt(&mut self, who: EntityId, thought: Thought) {
        self.note_outsets(who, thought.choice.as_ref());
        for Dropped { goal, label, why, causes } in thought.dropped {
            let phrase = match why {
                Some(why) => EngineLine::GaveUpBecause.with([who.into(), label.into(), why]),
                None => EngineLine::GaveUp.with([who.into(), label.into()]),
            };
            let event =
                Event::new(EventKind::GaveUp, Topic::Goal(goal), [who, EntityId::NOBODY], phrase);
            // A method that never got started makes no story.
            self.happen(Event { quiet: causes.is_empty(), ..event.because(causes) });
        }
        thought
            .achieved
            .into_iter()
            .for_each(|(bound_goal, causes)| self.achieve(who, &bound_goal, causes));
        for (bound_goal, budget_spent) in thought.stuck {
            self.announce_stall(who, bound_goal, budget_spent);
        }
        let Some(mut intention) = thought.choice else { return };
        if let Some(bound_goal) =
            intention.bound_goal.as_ref().filter(|_| intention.causes.is_empty())
        {
            let phrase = EngineLine::Decided
                .with([who.into(), bound_goal.label(&self.world.truth(who)).into()]);
            let target =
                bound_goal.roles(self.rules()).next().map(|(_, id)| id).unwrap_or_default();
            let decided =
                Event::new(EventKind::Decided, Topic::Goal(bound_goal.goal), [who, target], phrase);
            intention
                .causes
                .push(self.happen(decided.because(self.reasons_for(who, &intention)).quietly()));
            self.notices.push(Notice::GoalChosen(who, bound_goal.clone()));
        }
        if let Some(person) = self.people.get_mut(who) {
            person
                .mind
                .network_of(&intention)
                .into_iter()
                .for_each(|network| network.causes.clone_from(&intention.causes));
            (person.mind.intention, person.idle_spells) = (Some(intention), 0);
        }
        self.note_commitment(who);
    }

    /// A goal is not dropped because the character's own doing has ended what called for it.
    fn note_commitment(&mut self, who: EntityId) {
        let Some(mind) = self.people.mind_mut(who) else { return };
        let bound_goal =
            mind.intention.as_ref().and_then(|intention| intention.bound_goal.as_ref());
        if bound_goal.is_some_and(|bound_goal| mind.has_lapsed(&self.world, bound_goal)) {
            mind.intention.iter_mut().for_each(|intention| intention.is_committed = true);
        }
    }

    pub(super) fn take_next_step(&mut self, who: EntityId) {
        if !self.is_free(who) || self.stays_put(who) {
            return;
        }
        let Some(intention) = self.intention_mut(who) else { return self.nap(who) };
        let causes = intention.causes.clone();
        let Some(bound_action) = intention.plan.front().cloned() else {
            return self.drop_plan(who);
        };
        match self.unfold(&bound_action) {
            Some(Ok(_)) if !self.is_willing(&bound_action) => {
                return self.balk(&bound_action, causes);
            }
            Some(Ok(steps)) => return self.take_in_turn(who, steps),
            Some(Err(obstacle)) => return self.fail(&bound_action, causes, true, obstacle),
            None => {}
        }
        let venue = self.mind(who).and_then(|mind| bound_action.venue(&mind.view(&self.world)));
        let far = venue.filter(|&venue| {
            self.mind(who).is_some_and(|mind| mind.view(&self.world).exists(venue))
                && !self.world.is_in_reach(who, venue)
        });
        let next =
            far.map_or(Ok(Some(bound_action.clone())), |venue| self.approach(&bound_action, venue));
        match next.and_then(|next| next.map(|next| self.check(&next).map(|_| next)).transpose()) {
            Ok(Some(next)) if !next.is_closing && !self.is_willing(&next) => {
                self.balk(&next, causes)
            }
            Ok(Some(next)) => _ = self.begin(next, causes, true),
            Ok(None) => {}
            Err(obstacle) => self.fail(&bound_action, causes, true, obstacle),
        }
    }

    /// Puts a sequence's steps in its place in the plan, where they outlast an interruption.
    fn take_in_turn(&mut self, who: EntityId, steps: Vec<BoundAction>) {
        if let Some(intention) = self.intention_mut(who) {
            intention.plan = steps.into_iter().chain(intention.plan.drain(1..)).collect();
        }
        self.take_next_step(who);
    }

    /// The roll before a good or bad action. Sending a friend is as good or bad as the job.
    fn is_willing(&mut self, bound_action: &BoundAction) -> bool {
        let (rules, action) = (
            self.world.rules(),
            bound_action.errand.as_ref().map_or(bound_action.action, |job| job.action),
        );
        self.people
            .mind_mut(bound_action.actor())
            .is_some_and(|mind| mind.is_willing(rules, action))
    }

    fn nap(&mut self, who: EntityId) {
        let Some(person) = self.people.get_mut(who) else { return };
        person.idle_spells = (person.idle_spells + 1).min(LONGEST_NAP);
        let ticks = u64::from(person.idle_spells) * self.world.rules().clock.ticks_per_second;
        self.agenda.wake(who, self.world.tick() + ticks);
    }

    /// Moves the plan on after one of its steps succeeded.
    pub(super) fn advance_plan(&mut self, bound_action: &BoundAction, event: EventId) {
        let who = bound_action.actor();
        let Some(intention) = self.intention_mut(who) else { return };
        if intention.plan.pop_front_if(|next| next == bound_action).is_some() {
            intention.causes.truncate(1);
            intention.causes.push(event);
            intention.walks = 0;
            if let Some(intention) =
                self.people.mind_mut(who).and_then(|mind| mind.intention.take())
            {
                let unfinished = self.conclude(who, intention);
                self.resume(who, unfinished);
                self.note_commitment(who);
            }
        }
    }

    pub(super) fn resume(&mut self, who: EntityId, intention: Option<Intention>) {
        if let Some(mind) = self.people.mind_mut(who).filter(|_| self.world.is_alive(who)) {
            mind.intention = intention;
        }
    }

    /// Marks an achievement, or gives the intention back if there is more to do.
    pub(super) fn conclude(&mut self, who: EntityId, intention: Intention) -> Option<Intention> {
        let mind = self.people.mind_mut(who)?;
        let is_done = intention.plan.is_empty();
        if let Some(network) = mind.network_of(&intention) {
            network.causes.clone_from(&intention.causes);
            if is_done {
                network.succeed();
            }
            return (!is_done).then_some(intention);
        }
        let (view, is_done) = (mind.view(&self.world), is_done && !intention.is_partial());
        match &intention.bound_goal {
            _ if intention.is_mid_sequence() => Some(intention),
            Some(bound_goal)
                if bound_goal.is_met(&view) || (is_done && bound_goal.holds(&view)) =>
            {
                self.achieve(who, bound_goal, intention.causes.clone());
                None
            }
            _ => (!is_done).then_some(intention),
        }
    }

    fn achieve(&mut self, who: EntityId, bound_goal: &BoundGoal, causes: Causes) {
        self.forget_outset(who, super::lateness::Undertaking::Goal(bound_goal.goal));
        let Some(mind) = self.people.mind_mut(who) else { return };
        mind.rest_content(&self.world, bound_goal.goal);
        mind.fulfil(&self.world, bound_goal);
        let phrase = EngineLine::Achieved
            .with([who.into(), bound_goal.label(&mind.view(&self.world)).into()]);
        let achieved = Event::new(
            EventKind::Achieved,
            Topic::Goal(bound_goal.goal),
            [who, EntityId::NOBODY],
            phrase,
        );
        self.happen(achieved.because(causes).quietly());
    }

    /// Gives up the plan and any step of it. The character thinks again on the next tick.
    pub(super) fn drop_plan(&mut self, who: EntityId) {
        let Some(person) = self.people.get_mut(who) else { return };
        person.mind.intention = None;
        match &person.step {
            Some(step) if step.is_planned => self.interrupt(who),
            Some(_) => {}
            None => self.agenda.wake(who, self.world.tick()),
        }
    }

    pub(super) fn intention_mut(&mut self, who: EntityId) -> Option<&mut Intention> {
        self.people.mind_mut(who)?.intention.as_mut()
    }
}

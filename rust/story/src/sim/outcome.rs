//! The three ways in which a step runs its course: it succeeds, fails, or is refused.

use std::sync::Arc;

use super::check::{Obstacle, Wait};
use super::{Notice, Simulation, StepOutcome};
use crate::rules::{ActionId, EngineLine, EntityId, EventKind, ONE, Phrase, Tick, Topic, Value};
use crate::world::{BoundAction, Causes, Changes, Event, EventId, StepId, outcome};

/// The seconds for which any failed action is left alone.
const BRIEFLY: Value = 2 * ONE;

impl Simulation {
    pub(super) fn complete(&mut self, id: StepId) {
        let Some(bound_action) = self.step(id).map(|step| step.bound_action.clone()) else {
            return;
        };
        // The friend may have taken on another errand since agreeing to this one.
        if bound_action
            .errand
            .as_ref()
            .is_some_and(|job| self.mind(job.actor()).is_some_and(|mind| mind.errand.is_some()))
        {
            return self.end_refused(id);
        }
        let (changes, luck) = match self
            .check(&bound_action)
            .and_then(|changes| self.try_luck(&bound_action, changes))
        {
            Ok(settled) => settled,
            Err(obstacle) => return self.end_failed(id, obstacle),
        };
        let Some(mut step) = self.take_step(id) else { return };
        let (causes, is_planned) = (step.causes.clone(), step.is_planned);
        let rest = std::mem::take(&mut step.then);
        self.note_hour_kept(&bound_action, is_planned);
        let usual = step
            .witnesses
            .clone()
            .and_then(|witnesses| self.set_watchers(id.actor, Some(witnesses)).ok());
        self.notices.push(Notice::StepEnded(step, StepOutcome::Succeeded));
        self.thinking.statistics.steps += 1;
        self.succeed(&bound_action, &changes, luck, causes, is_planned);
        if let Some(usual) = usual {
            _ = self.set_watchers(id.actor, usual);
        }
        self.carry_on_with(rest, &bound_action);
    }

    /// Rolls each of an action's chance outcomes in turn. Gives the changes, and which one came up.
    fn try_luck(
        &mut self,
        bound_action: &BoundAction,
        usual: Changes,
    ) -> Result<(Changes, Option<usize>), Obstacle> {
        let (truth, outcomes) = (
            self.world.truth(bound_action.actor()),
            &self.world.rules().actions[bound_action.action].outcomes,
        );
        let mind =
            self.people.mind_mut(bound_action.actor()).filter(|_| bound_action.errand.is_none());
        let luck = mind.and_then(|mind| {
            outcomes.iter().position(|outcome| {
                mind.stream.chance(outcome.chance.value(&truth, &bound_action.slots))
            })
        });
        match luck.map(|index| &outcomes[index]) {
            None => Ok((usual, None)),
            Some(mishap) if mishap.fails => Err(Obstacle::lasting(
                mishap.says.as_ref().map_or(EngineLine::WhyWentWrong.with([]), |says| {
                    says.fill(&truth, &bound_action.slots)
                }),
            )),
            Some(other) => Ok((
                outcome(&other.effects, &truth, &bound_action.slots)
                    .within_limits(&self.world)
                    .map_err(Obstacle::from_limit)?,
                luck,
            )),
        }
    }

    fn succeed(
        &mut self,
        bound_action: &BoundAction,
        changes: &Changes,
        luck: Option<usize>,
        causes: Causes,
        is_planned: bool,
    ) {
        if bound_action.action == ActionId::GO {
            self.world.arrive(bound_action.actor());
        }
        let rules = Arc::clone(self.rules());
        let luck = luck.map(|index| &rules.actions[bound_action.action].outcomes[index]);
        let told = luck
            .and_then(|luck| luck.says.as_ref())
            .map(|says| says.fill(&self.world.truth(bound_action.actor()), &bound_action.slots));
        let phrase = told.unwrap_or_else(|| self.account_of(bound_action));
        let event = match &bound_action.errand {
            Some(job) => return self.send_on_errand(bound_action, job, changes, causes),
            None if bound_action.action == ActionId::HAND_OVER => {
                self.hand_over(bound_action, causes)
            }
            None if is_planned && bound_action.patron() != bound_action.actor() => {
                self.do_for_patron(bound_action, changes, phrase, causes)
            }
            None => self.enact(bound_action, changes, phrase, causes),
        };
        self.reveal(bound_action, luck.map_or(&[], |luck| &luck.reveals), event);
        if is_planned {
            self.advance_plan(bound_action, event);
        }
    }

    /// How to tell of an action. It is asked before the effects, so its holes read as they do.
    pub(super) fn account_of(&self, bound_action: &BoundAction) -> Phrase {
        let truth = self.world.truth(bound_action.actor());
        match &self.rules().actions[bound_action.action].says {
            Some(says) => says.fill(&truth, &bound_action.slots),
            None => EngineLine::Did
                .with([bound_action.actor().into(), bound_action.label(&truth).into()]),
        }
    }

    /// Applies an action's changes, and puts it in the chronicle.
    pub(super) fn enact(
        &mut self,
        bound_action: &BoundAction,
        changes: &Changes,
        phrase: Phrase,
        causes: Causes,
    ) -> EventId {
        let rules = Arc::clone(self.rules());
        let action = &rules.actions[bound_action.action];
        for role in action.roles.iter().filter(|role| role.interrupted) {
            self.drop_plan(bound_action.entity(role.slot));
            self.interrupt(bound_action.entity(role.slot));
        }
        self.reckon(bound_action.actor(), changes);
        if let Some(mind) = self.people.mind_mut(bound_action.actor()) {
            mind.beliefs.misconceived.retain(|&action| action != bound_action.action);
        }
        self.world.commit(changes);
        let event = self.happen(Event {
            quiet: action.quiet,
            ..self.action_event(EventKind::Did, bound_action, phrase).because(causes)
        });
        self.reveal(bound_action, &action.reveals, event);
        self.exchange_word(bound_action, event);
        event
    }

    pub(super) fn end_failed(&mut self, id: StepId, obstacle: Obstacle) {
        let Some(step) = self.take_step(id) else { return };
        self.world.halt(id.actor);
        if matches!(obstacle.wait, Wait::TheRetryTime) {
            self.note_botch(&step.bound_action);
        }
        self.notices
            .push(Notice::StepEnded(step.clone(), StepOutcome::Failed(obstacle.why.clone())));
        self.fail(&step.bound_action, step.causes, step.is_planned, obstacle);
    }

    pub(super) fn fail(
        &mut self,
        bound_action: &BoundAction,
        causes: Causes,
        is_planned: bool,
        obstacle: Obstacle,
    ) {
        let who = bound_action.actor();
        let label = bound_action.label(&self.world.truth(who));
        let phrase = EngineLine::Failed.with([who.into(), label.into(), obstacle.why.into()]);
        let event =
            self.happen(self.action_event(EventKind::Failed, bound_action, phrase).because(causes));
        self.learn_the_hard_way(who, obstacle.lessons, event);
        self.give_up(bound_action, is_planned, obstacle.wait, event);
    }

    pub(super) fn end_refused(&mut self, id: StepId) {
        let Some(step) = self.take_step(id) else { return };
        let (bound_action, truth) = (&step.bound_action, self.world.truth(id.actor));
        let action = &self.rules().actions[bound_action.action];
        let refuser = action
            .consent
            .as_ref()
            .map(|consent| bound_action.entity(consent.slot))
            .unwrap_or_default();
        let stock = |line: EngineLine, what: &BoundAction| {
            line.with([id.actor.into(), refuser.into(), what.label(&truth).into()])
        };
        let phrase = match (&action.refusal, &bound_action.errand) {
            (Some(refusal), _) => refusal.fill(&truth, &bound_action.slots),
            (None, Some(job)) => stock(EngineLine::ErrandRefused, job),
            (None, None) => stock(EngineLine::Refused, bound_action),
        };
        self.notices.push(Notice::StepEnded(step.clone(), StepOutcome::Refused(phrase.clone())));
        let refused = Event {
            target: refuser,
            ..self.action_event(EventKind::Refused, bound_action, phrase)
        };
        let event = self.happen(refused.because(step.causes.iter().copied()));
        self.give_up(bound_action, step.is_planned, Wait::TheRetryTime, event);
    }

    /// The character leaves the action alone for a while, with any target, and finds another route.
    pub(super) fn balk(&mut self, bound_action: &BoundAction, causes: Causes) {
        let (who, action) = (
            bound_action.actor(),
            bound_action.errand.as_ref().map_or(bound_action.action, |job| job.action),
        );
        let phrase = EngineLine::Balked
            .with([who.into(), bound_action.label(&self.world.truth(who)).into()]);
        let event =
            self.happen(self.action_event(EventKind::Balked, bound_action, phrase).because(causes));
        let until = self.world.tick().saturating_add(self.rules().actions[action].retry.max(1));
        self.people
            .mind_mut(who)
            .into_iter()
            .for_each(|mind| mind.beliefs.avoid(action, EntityId::WORLD, until));
        self.give_up(bound_action, true, Wait::TheRetryTime, event);
    }

    /// Remembers a setback, and drops the plan that led to it.
    fn give_up(
        &mut self,
        bound_action: &BoundAction,
        is_planned: bool,
        wait: Wait,
        event: EventId,
    ) {
        let (who, now, rules) = (bound_action.actor(), self.world.tick(), self.world.rules());
        let soonest = now + rules.clock.seconds(BRIEFLY);
        let until: Tick = soonest.max(match wait {
            Wait::Briefly => 0,
            Wait::TheRetryTime => now.saturating_add(rules.actions[bound_action.action].retry),
            Wait::Until(tick) => tick,
        });
        let Some(mind) = self.people.mind_mut(who).filter(|_| is_planned) else { return };
        let intention = mind.intention.clone();
        let is_patient = intention
            .as_ref()
            .and_then(|own| mind.network_of(own))
            .is_some_and(|network| network.is_patient());
        let until = if is_patient && matches!(wait, Wait::TheRetryTime) { soonest } else { until };
        mind.beliefs.avoid(bound_action.action, bound_action.target(rules), until);
        if let Some(intention) = intention
            && let Some(network) = mind.network_of(&intention)
        {
            let is_in_use = matches!(wait, Wait::Until(_));
            network.fail(
                intention.plan.front().unwrap_or(bound_action),
                if is_in_use { until } else { 0 },
            );
            network.causes.truncate(1);
            network.causes.push(event);
        }
        let was_on_errand =
            mind.intention.as_ref().is_some_and(|intention| intention.bound_goal.is_none());
        if let Some(errand) = mind.errand.as_mut().filter(|_| was_on_errand) {
            errand.cause = event;
            if errand.job.take().is_none() {
                errand.not_before = until;
            }
        }
        self.drop_plan(who);
    }

    fn action_event(&self, kind: EventKind, bound_action: &BoundAction, phrase: Phrase) -> Event {
        let parties = [bound_action.actor(), bound_action.target(self.rules())];
        Event {
            bound_action: Some(bound_action.clone()),
            ..Event::new(kind, Topic::Action(bound_action.action), parties, phrase)
        }
    }
}

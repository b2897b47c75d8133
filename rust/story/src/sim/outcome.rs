//! The three ways in which a step runs its course: it succeeds, fails, or is refused.

use std::sync::Arc;

use super::check::{Snag, Wait};
use super::{Notice, Simulation, StepOutcome};
use crate::rules::{ActionId, EntityId, EventKind, ONE, Phrase, Stock, Tick, Topic, Value};
use crate::world::{Causes, Changes, Deed, Event, EventId, StepId, outcome};

/// The seconds for which any failed deed is left alone.
const BRIEFLY: Value = 2 * ONE;

impl Simulation {
    pub(super) fn complete(&mut self, id: StepId) {
        let Some(deed) = self.step(id).map(|step| step.deed.clone()) else { return };
        // The friend may have taken on another errand since agreeing to this one.
        if deed
            .errand
            .as_ref()
            .is_some_and(|job| self.mind(job.actor()).is_some_and(|mind| mind.errand.is_some()))
        {
            return self.end_refused(id);
        }
        let (changes, luck) =
            match self.check(&deed).and_then(|changes| self.try_luck(&deed, changes)) {
                Ok(settled) => settled,
                Err(snag) => return self.end_failed(id, snag),
            };
        let Some(mut step) = self.take_step(id) else { return };
        let (causes, is_planned) = (step.causes.clone(), step.is_planned);
        let rest = std::mem::take(&mut step.then);
        self.note_hour_kept(&deed, is_planned);
        let usual = step
            .witnesses
            .clone()
            .and_then(|witnesses| self.set_watchers(id.actor, Some(witnesses)).ok());
        self.notices.push(Notice::StepEnded(step, StepOutcome::Succeeded));
        self.thinking.statistics.steps += 1;
        self.succeed(&deed, &changes, luck, causes, is_planned);
        if let Some(usual) = usual {
            _ = self.set_watchers(id.actor, usual);
        }
        self.carry_on_with(rest, &deed);
    }

    /// Rolls each of an action's chance outcomes in turn. Gives the changes, and which one came up.
    fn try_luck(&mut self, deed: &Deed, usual: Changes) -> Result<(Changes, Option<usize>), Snag> {
        let (truth, outcomes) =
            (self.world.truth(deed.actor()), &self.world.rules().actions[deed.action].outcomes);
        let mind = self.people.mind_mut(deed.actor()).filter(|_| deed.errand.is_none());
        let luck = mind.and_then(|mind| {
            outcomes
                .iter()
                .position(|outcome| mind.stream.chance(outcome.chance.value(&truth, &deed.slots)))
        });
        match luck.map(|index| &outcomes[index]) {
            None => Ok((usual, None)),
            Some(mishap) if mishap.fails => Err(Snag::lasting(
                mishap
                    .says
                    .as_ref()
                    .map_or(Stock::WhyWentWrong.with([]), |says| says.fill(&truth, &deed.slots)),
            )),
            Some(other) => Ok((
                outcome(&other.effects, &truth, &deed.slots)
                    .within_limits(&self.world)
                    .map_err(Snag::from_limit)?,
                luck,
            )),
        }
    }

    fn succeed(
        &mut self,
        deed: &Deed,
        changes: &Changes,
        luck: Option<usize>,
        causes: Causes,
        is_planned: bool,
    ) {
        if deed.action == ActionId::GO {
            self.world.arrive(deed.actor());
        }
        let rules = Arc::clone(self.rules());
        let luck = luck.map(|index| &rules.actions[deed.action].outcomes[index]);
        let told = luck
            .and_then(|luck| luck.says.as_ref())
            .map(|says| says.fill(&self.world.truth(deed.actor()), &deed.slots));
        let phrase = told.unwrap_or_else(|| self.account_of(deed));
        let event = match &deed.errand {
            Some(job) => return self.send_on_errand(deed, job, changes, causes),
            None if deed.action == ActionId::HAND_OVER => self.hand_over(deed, causes),
            None if is_planned && deed.patron() != deed.actor() => {
                self.do_for_patron(deed, changes, phrase, causes)
            }
            None => self.enact(deed, changes, phrase, causes),
        };
        self.reveal(deed, luck.map_or(&[], |luck| &luck.reveals), event);
        if is_planned {
            self.advance_plan(deed, event);
        }
    }

    /// How to tell of a deed. It is asked before the effects, so its holes read as they do.
    pub(super) fn account_of(&self, deed: &Deed) -> Phrase {
        let truth = self.world.truth(deed.actor());
        match &self.rules().actions[deed.action].says {
            Some(says) => says.fill(&truth, &deed.slots),
            None => Stock::Did.with([deed.actor().into(), deed.label(&truth).into()]),
        }
    }

    /// Applies a deed's changes, and puts it in the chronicle.
    pub(super) fn enact(
        &mut self,
        deed: &Deed,
        changes: &Changes,
        phrase: Phrase,
        causes: Causes,
    ) -> EventId {
        let rules = Arc::clone(self.rules());
        let action = &rules.actions[deed.action];
        for role in action.roles.iter().filter(|role| role.interrupted) {
            self.drop_plan(deed.entity(role.slot));
            self.interrupt(deed.entity(role.slot));
        }
        self.reckon(deed.actor(), changes);
        if let Some(mind) = self.people.mind_mut(deed.actor()) {
            mind.beliefs.misconceived.retain(|&action| action != deed.action);
        }
        self.world.commit(changes);
        let event = self.happen(Event {
            quiet: action.quiet,
            ..self.deed_event(EventKind::Did, deed, phrase).because(causes)
        });
        self.reveal(deed, &action.reveals, event);
        self.exchange_word(deed, event);
        event
    }

    pub(super) fn end_failed(&mut self, id: StepId, snag: Snag) {
        let Some(step) = self.take_step(id) else { return };
        self.world.halt(id.actor);
        if matches!(snag.wait, Wait::TheRetryTime) {
            self.note_botch(&step.deed);
        }
        self.notices.push(Notice::StepEnded(step.clone(), StepOutcome::Failed(snag.why.clone())));
        self.fail(&step.deed, step.causes, step.is_planned, snag);
    }

    pub(super) fn fail(&mut self, deed: &Deed, causes: Causes, is_planned: bool, snag: Snag) {
        let who = deed.actor();
        let label = deed.label(&self.world.truth(who));
        let phrase = Stock::Failed.with([who.into(), label.into(), snag.why.into()]);
        let event = self.happen(self.deed_event(EventKind::Failed, deed, phrase).because(causes));
        self.learn_the_hard_way(who, snag.lessons, event);
        self.give_up(deed, is_planned, snag.wait, event);
    }

    pub(super) fn end_refused(&mut self, id: StepId) {
        let Some(step) = self.take_step(id) else { return };
        let (deed, truth) = (&step.deed, self.world.truth(id.actor));
        let action = &self.rules().actions[deed.action];
        let refuser =
            action.consent.as_ref().map(|consent| deed.entity(consent.slot)).unwrap_or_default();
        let stock = |line: Stock, what: &Deed| {
            line.with([id.actor.into(), refuser.into(), what.label(&truth).into()])
        };
        let phrase = match (&action.refusal, &deed.errand) {
            (Some(refusal), _) => refusal.fill(&truth, &deed.slots),
            (None, Some(job)) => stock(Stock::ErrandRefused, job),
            (None, None) => stock(Stock::Refused, deed),
        };
        self.notices.push(Notice::StepEnded(step.clone(), StepOutcome::Refused(phrase.clone())));
        let refused =
            Event { target: refuser, ..self.deed_event(EventKind::Refused, deed, phrase) };
        let event = self.happen(refused.because(step.causes.iter().copied()));
        self.give_up(deed, step.is_planned, Wait::TheRetryTime, event);
    }

    /// The character leaves the action alone for a while, with any target, and finds another route.
    pub(super) fn balk(&mut self, deed: &Deed, causes: Causes) {
        let (who, action) =
            (deed.actor(), deed.errand.as_ref().map_or(deed.action, |job| job.action));
        let phrase = Stock::Balked.with([who.into(), deed.label(&self.world.truth(who)).into()]);
        let event = self.happen(self.deed_event(EventKind::Balked, deed, phrase).because(causes));
        let until = self.world.tick().saturating_add(self.rules().actions[action].retry.max(1));
        self.people
            .mind_mut(who)
            .into_iter()
            .for_each(|mind| mind.beliefs.avoid(action, EntityId::WORLD, until));
        self.give_up(deed, true, Wait::TheRetryTime, event);
    }

    /// Remembers a setback, and drops the plan that led to it.
    fn give_up(&mut self, deed: &Deed, is_planned: bool, wait: Wait, event: EventId) {
        let (who, now, rules) = (deed.actor(), self.world.tick(), self.world.rules());
        let soonest = now + rules.clock.seconds(BRIEFLY);
        let until: Tick = soonest.max(match wait {
            Wait::Briefly => 0,
            Wait::TheRetryTime => now.saturating_add(rules.actions[deed.action].retry),
            Wait::Until(tick) => tick,
        });
        let Some(mind) = self.people.mind_mut(who).filter(|_| is_planned) else { return };
        let intention = mind.intention.clone();
        let is_patient = intention
            .as_ref()
            .and_then(|own| mind.network_of(own))
            .is_some_and(|network| network.is_patient());
        let until = if is_patient && matches!(wait, Wait::TheRetryTime) { soonest } else { until };
        mind.beliefs.avoid(deed.action, deed.target(rules), until);
        if let Some(intention) = intention
            && let Some(network) = mind.network_of(&intention)
        {
            let is_in_use = matches!(wait, Wait::Until(_));
            network.fail(intention.plan.front().unwrap_or(deed), if is_in_use { until } else { 0 });
            network.causes.truncate(1);
            network.causes.push(event);
        }
        let was_on_errand =
            mind.intention.as_ref().is_some_and(|intention| intention.aim.is_none());
        if let Some(errand) = mind.errand.as_mut().filter(|_| was_on_errand) {
            errand.cause = event;
            if errand.job.take().is_none() {
                errand.not_before = until;
            }
        }
        self.drop_plan(who);
    }

    fn deed_event(&self, kind: EventKind, deed: &Deed, phrase: Phrase) -> Event {
        let parties = [deed.actor(), deed.target(self.rules())];
        Event {
            deed: Some(deed.clone()),
            ..Event::new(kind, Topic::Action(deed.action), parties, phrase)
        }
    }
}

//! The life of one step: it begins, may be claimed by the game, and ends exactly once.

use serde::{Deserialize, Serialize};

use super::check::Obstacle;
use super::{Notice, Simulation, StepOutcome};
use crate::rules::{ActionId, Duration, EngineLine, EntityId, Phrase, Tick, TypeId};
use crate::world::{BoundAction, Causes, Site, StepId};

/// An action under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// Its id.
    pub id: StepId,
    /// What is being done.
    pub bound_action: BoundAction,
    /// The same in words.
    pub label: Phrase,
    /// When it began, put later by any time that it has spent paused.
    pub began: Tick,
    /// When it ends by itself, unless it is claimed.
    pub ends: Tick,
    /// For a walk, where it leads.
    pub destination: Option<Site>,
    /// Whether the game has taken it over.
    pub is_claimed: bool,
    pub(super) paused_at: Option<Tick>,
    /// The character whose consent has yet to come, and the tick when silence means no.
    pub(super) awaiting: Option<(EntityId, Tick)>,
    /// Whether it comes from the actor's plan, and not from a script.
    pub(super) is_planned: bool,
    pub(super) causes: Causes,
    /// The rest of a sequence that a script began.
    pub(super) then: Vec<BoundAction>,
    /// Who sees it end, when the game has said so.
    pub(super) witnesses: Option<Vec<EntityId>>,
}

impl Step {
    /// Whether it stands still until its actor is resumed.
    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }
}

impl Simulation {
    /// The step that a character is taking.
    pub fn step_of(&self, who: EntityId) -> Option<&Step> {
        self.people.get(who)?.step.as_ref()
    }

    /// A step, if it is still under way.
    pub fn step(&self, id: StepId) -> Option<&Step> {
        self.step_of(id.actor).filter(|step| step.id == id)
    }

    pub(super) fn step_mut(&mut self, id: StepId) -> Option<&mut Step> {
        self.people.get_mut(id.actor)?.step.as_mut().filter(|step| step.id == id)
    }

    /// Starts an action that has passed its check, for an actor with no step.
    pub(super) fn begin(
        &mut self,
        bound_action: BoundAction,
        causes: Causes,
        is_planned: bool,
    ) -> StepId {
        let (who, now) = (bound_action.actor(), self.world.tick());
        self.steps_begun += 1;
        let id = StepId { actor: who, number: self.steps_begun };
        let believed = self.mind(who).filter(|_| is_planned).map(|mind| mind.view(&self.world));
        let site =
            |target| believed.map_or_else(|| self.world.site(target), |view| view.site(target));
        let destination =
            (bound_action.action == ActionId::GO).then(|| site(bound_action.target(self.rules())));
        let ticks = self.duration(&bound_action, destination, is_planned).max(1);
        if let Some(site) = destination {
            self.world.set_out(who, site, ticks);
        }
        self.in_use
            .extend(self.exclusive_roles(&bound_action).into_iter().map(|entity| (entity, who)));
        self.detain_other_party(id, &bound_action, false);
        let step = Step {
            id,
            label: self.label_for_actor(&bound_action),
            began: now,
            ends: now.saturating_add(ticks),
            destination,
            is_claimed: false,
            paused_at: None,
            awaiting: self.ask_consent(id, &bound_action),
            is_planned,
            witnesses: None,
            then: Vec::new(),
            causes,
            bound_action,
        };
        self.notices.push(Notice::StepBegan(step.clone()));
        if let Some(person) = self.people.get_mut(who) {
            person.step = Some(step);
        }
        self.schedule(id);
        self.settle(None);
        id
    }

    fn duration(
        &self,
        bound_action: &BoundAction,
        destination: Option<Site>,
        is_planned: bool,
    ) -> Tick {
        let (who, clock) = (bound_action.actor(), self.rules().clock);
        let truth = self.world.truth(who);
        match (destination, &self.rules().actions[bound_action.action].duration) {
            (Some(site), _) => self.walking_ticks(who, site),
            _ if bound_action.is_closing || self.missed_end(bound_action, is_planned).is_some() => {
                0
            }
            (None, Duration::Seconds(seconds)) => {
                clock.seconds(seconds.value(&truth, &bound_action.slots))
            }
            (None, Duration::UntilHour(hour)) => {
                clock.until(hour.value(&truth, &bound_action.slots), self.world.tick())
            }
        }
    }

    pub(super) fn walking_ticks(&self, who: EntityId, to: Site) -> Tick {
        self.rules().clock.seconds(self.world.walking_time(who, self.world.position(who), to.point))
    }

    /// Has the character that a step is done at stand still, if it agrees or the action holds it.
    pub(super) fn detain_other_party(
        &mut self,
        id: StepId,
        bound_action: &BoundAction,
        has_consent: bool,
    ) {
        let venue = bound_action.venue(&self.world.truth(id.actor));
        let Some(other) = venue.filter(|&other| other != id.actor) else { return };
        let running = |earlier: &StepId| *earlier != id && self.step(*earlier).is_some();
        let Some(person) = self.people.get(other) else { return };
        let action = &self.rules().actions[bound_action.action];
        let is_asked =
            action.consent.as_ref().is_some_and(|it| bound_action.entity(it.slot) == other);
        // An answer takes two ticks, in which the willing should not walk out of reach.
        let is_willing = || {
            has_consent
                || !self.world.is(other, TypeId::PLAYER)
                    && person.mind.agrees(&self.world, bound_action)
        };
        let asked_for_it = bound_action.action == ActionId::HAND_OVER;
        if !(action.holds || asked_for_it || is_asked && is_willing()) {
            return;
        }
        let detained_by = person.detained_by.iter().copied().filter(running).chain([id]).collect();
        if person.step.as_ref().is_some_and(|step| step.destination.is_some()) {
            self.interrupt(other);
        }
        if let Some(person) = self.people.get_mut(other) {
            person.detained_by = detained_by;
        }
    }

    /// Sets the alarm for whatever the step now waits on.
    pub(super) fn schedule(&mut self, id: StepId) {
        match self.step(id) {
            Some(step) if step.is_paused() => self.agenda.cancel(id.actor),
            Some(Step { awaiting: Some((_, deadline)), .. }) => {
                self.agenda.wake(id.actor, *deadline)
            }
            Some(Step { is_claimed: false, ends, .. }) => self.agenda.wake(id.actor, *ends),
            Some(_) => self.agenda.cancel(id.actor),
            None => {}
        }
    }

    pub(super) fn end_step_if_due(&mut self, who: EntityId) {
        let now = self.world.tick();
        match self.step_of(who).filter(|step| !step.is_paused()) {
            Some(&Step { id, awaiting: Some((_, deadline)), .. }) if deadline <= now => {
                self.end_refused(id)
            }
            Some(&Step { id, awaiting: None, is_claimed: false, ends, .. }) if ends <= now => {
                self.complete(id)
            }
            Some(step) => self.schedule(step.id),
            None => {}
        }
    }

    /// Takes a step over: it no longer ends by itself. Returns whether it was still under way.
    pub fn claim(&mut self, id: StepId) -> bool {
        self.set_claimed(id, true)
    }

    /// Lets a claimed step end by itself again, as when its scene is unloaded.
    pub fn unclaim(&mut self, id: StepId) -> bool {
        self.set_claimed(id, false)
    }

    fn set_claimed(&mut self, id: StepId, is_claimed: bool) -> bool {
        let found = self.step_mut(id).map(|step| step.is_claimed = is_claimed).is_some();
        self.schedule(id);
        found
    }

    /// Ends a step. Success still depends on the other party's consent, and on a last check
    /// against the truth, and a paused step succeeds only once it is resumed. Returns whether the
    /// step was still under way; if not, nothing happens.
    pub fn finish(&mut self, id: StepId, succeeded: bool) -> bool {
        let now = self.world.tick();
        let Some(step) = self.step_mut(id) else { return false };
        match (succeeded, step.awaiting, step.destination) {
            (true, None, _) if !step.is_paused() => self.complete(id),
            (true, ..) => (step.is_claimed, step.ends) = (false, step.paused_at.unwrap_or(now)),
            (false, _, Some(_)) => {
                self.end_failed(id, Obstacle::lasting(EngineLine::WhyBlocked.with([])))
            }
            (false, _, None) => {
                self.end_failed(id, Obstacle::lasting(EngineLine::WhyWentWrong.with([])))
            }
        }
        true
    }

    /// Cancels whatever step a character is taking. Its plan stands, so it may take it up again.
    pub fn interrupt(&mut self, who: EntityId) {
        self.cancel_step(who);
        self.settle(None);
    }

    pub(super) fn cancel_step(&mut self, who: EntityId) {
        let Some(step) = self.step_of(who).map(|step| step.id).and_then(|id| self.take_step(id))
        else {
            return;
        };
        self.world.halt(who);
        if let Some(intention) = self.intention_mut(who) {
            intention.walks = 0;
        }
        self.notices.push(Notice::StepEnded(step, StepOutcome::Cancelled));
    }

    /// Frees the actor, and whatever it had reserved.
    pub(super) fn take_step(&mut self, id: StepId) -> Option<Step> {
        let step = self.people.get_mut(id.actor)?.step.take_if(|step| step.id == id)?;
        for entity in self.exclusive_roles(&step.bound_action) {
            self.in_use.remove(&entity);
        }
        self.agenda.wake(id.actor, self.world.tick());
        Some(step)
    }
}

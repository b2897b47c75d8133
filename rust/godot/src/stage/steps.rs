//! The objects that stand for steps, and the orders that start and end steps.

use godot::prelude::*;
use wagtongue_story::{EntityId, Rejected, Step, StepId, StepOutcome};

use super::Stage;
use crate::script::defer;
use crate::step::NpcStep;

impl Stage {
    /// The one object for a step whose end has not been announced.
    pub fn step_object(&self, step: &Step) -> Gd<NpcStep> {
        let make = || {
            let is_over = self.read(|simulation| simulation.step(step.id).is_none());
            let outcome = is_over.then(|| self.queue.outcome_of(step.id)).flatten();
            self.new_step_object(step, outcome.as_ref())
        };
        self.steps.borrow_mut().entry(step.id).or_insert_with(make).clone()
    }

    pub(super) fn new_step_object(
        &self,
        step: &Step,
        outcome: Option<&StepOutcome>,
    ) -> Gd<NpcStep> {
        self.truth(|world| {
            let mut object = NpcStep::create(self.world, world, step);
            outcome.into_iter().for_each(|outcome| object.bind_mut().end(world, outcome));
            object
        })
    }

    pub fn current_step(&self, who: EntityId) -> Option<Step> {
        self.read(|simulation| simulation.step_of(who).cloned())
    }

    pub(super) fn record_outcome(&self, id: StepId, outcome: &StepOutcome) {
        if let Some(object) = self.steps.borrow_mut().get_mut(&id) {
            self.truth(|world| object.bind_mut().end(world, outcome));
        }
    }

    /// Lets go of every script that awaits a step.
    pub(super) fn cancel_steps(&self) {
        let mut steps: Vec<_> = self.steps.take().into_iter().collect();
        steps.sort_by_key(|(id, _)| id.number);
        for (_, mut object) in steps {
            if object.bind().is_running() {
                self.truth(|world| object.bind_mut().end(world, &StepOutcome::Cancelled));
            }
            defer(move || NpcStep::emit_ending(object));
        }
    }

    pub fn perform(
        &self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<Gd<NpcStep>, Rejected> {
        // With no more ticks, a step would keep whoever awaits it waiting for ever.
        if self.is_over() {
            self.read(|simulation| simulation.describe(who, action, roles))?;
            return Err(Rejected::NotNow("the story has ended".into()));
        }
        self.sync_bodies(roles.iter().map(|(_, id)| *id).chain([who]));
        let begun = self.change(|simulation| simulation.perform(who, action, roles));
        let step = begun.inspect_err(|_| self.announce()).and_then(|id| {
            let step = self.read(|simulation| simulation.step(id).cloned());
            step.ok_or_else(|| Rejected::NotNow("it was interrupted".into()))
        })?;
        let object = self.step_object(&step);
        self.announce_all_but_end_of(step.id);
        Ok(object)
    }

    /// A script's claim, which wins over a mover's.
    pub fn claim(&self, step: StepId) -> bool {
        self.yield_walk(step);
        self.change(|simulation| simulation.claim(step))
    }

    pub fn finish(&self, step: StepId, succeeded: bool) {
        if self.read(|simulation| simulation.step(step).is_some()) {
            self.sync_bodies([step.actor]);
            self.command(|simulation| simulation.finish(step, succeeded));
        }
    }
}

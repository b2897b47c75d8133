//! Takes an action that is a sequence apart into its steps.

use super::Simulation;
use super::check::Obstacle;
use crate::rules::{ActionId, EntityId};
use crate::world::{BoundAction, Causes, StepId};

impl Simulation {
    /// The steps of a sequence, if its own needs hold. Each step then checks its own.
    pub(super) fn unfold(
        &self,
        bound_action: &BoundAction,
    ) -> Option<Result<Vec<BoundAction>, Obstacle>> {
        let (truth, action) =
            (self.world.truth(bound_action.actor()), &self.rules().actions[bound_action.action]);
        let steps = bound_action.unfold(&truth)?;
        let own = &action.needs[..action.sequence.as_ref()?.own_needs];
        let unmet = own.iter().find(|need| !need.expr.holds(&truth, &bound_action.slots));
        Some(unmet.map_or(Ok(steps), |need| Err(self.unmet(need, bound_action))))
    }

    /// Whether a character is part way through a sequence.
    pub(super) fn is_mid_sequence(&self, who: EntityId) -> bool {
        let planned = self.mind(who).and_then(|mind| mind.intention.as_ref()).map(|it| &it.plan);
        let scripted =
            self.step_of(who).into_iter().flat_map(|it| it.then.iter().chain([&it.bound_action]));
        planned.into_iter().flatten().chain(scripted).any(|bound_action| bound_action.is_closing)
    }

    /// Begins the first of the actions that a script asked for, after a walk if it takes one. The
    /// rest follow, unless the character is interrupted. `after` is the one that has just ended.
    pub(super) fn begin_in_turn(
        &mut self,
        mut bound_actions: Vec<BoundAction>,
        after: Option<&BoundAction>,
    ) -> Result<StepId, Box<(BoundAction, Obstacle)>> {
        while let Some(steps) = self.unfold(&bound_actions[0]) {
            let steps = steps.map_err(|obstacle| (bound_actions[0].clone(), obstacle))?;
            bound_actions.splice(..1, steps);
        }
        let who = bound_actions[0].actor();
        let may_walk = after.is_some_and(|after| after.action != ActionId::GO);
        let venue = bound_actions[0].venue(&self.world.truth(who));
        let next = match venue.filter(|&it| may_walk && !self.world.is_in_reach(who, it)) {
            Some(venue) => BoundAction::toward(ActionId::GO, who, venue),
            None => bound_actions.remove(0),
        };
        self.check(&next).map_err(|obstacle| (next.clone(), obstacle))?;
        self.interrupt(who);
        if after.is_none() {
            self.note_order(who);
        }
        let id = self.begin(next, Causes::new(), false);
        if let Some(step) = self.step_mut(id) {
            step.then = bound_actions;
        }
        Ok(id)
    }

    pub(super) fn carry_on_with(&mut self, rest: Vec<BoundAction>, after: &BoundAction) {
        if !rest.is_empty()
            && self.world.is_alive(after.actor())
            && let Err(failure) = self.begin_in_turn(rest, Some(after))
        {
            self.fail(&failure.0, Causes::new(), false, failure.1);
        }
    }
}

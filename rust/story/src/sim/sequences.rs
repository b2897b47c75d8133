//! Takes an action that is a sequence apart into its steps.

use super::Simulation;
use super::check::Snag;
use crate::rules::{ActionId, EntityId};
use crate::world::{Causes, Deed, StepId};

impl Simulation {
    /// The steps of a sequence, if its own needs hold. Each step then checks its own.
    pub(super) fn unfold(&self, deed: &Deed) -> Option<Result<Vec<Deed>, Snag>> {
        let (truth, action) = (self.world.truth(deed.actor()), &self.rules().actions[deed.action]);
        let steps = deed.unfold(&truth)?;
        let own = &action.needs[..action.sequence.as_ref()?.own_needs];
        let unmet = own.iter().find(|need| !need.expr.holds(&truth, &deed.slots));
        Some(unmet.map_or(Ok(steps), |need| Err(self.unmet(need, deed))))
    }

    /// Whether a character is part way through a sequence.
    pub(super) fn is_mid_sequence(&self, who: EntityId) -> bool {
        let planned = self.mind(who).and_then(|mind| mind.intention.as_ref()).map(|it| &it.plan);
        let scripted =
            self.step_of(who).into_iter().flat_map(|it| it.then.iter().chain([&it.deed]));
        planned.into_iter().flatten().chain(scripted).any(|deed| deed.is_closing)
    }

    /// Begins the first of the deeds that a script asked for, after a walk if it takes one. The
    /// rest follow, unless the character is interrupted. `after` is the one that has just ended.
    pub(super) fn begin_in_turn(
        &mut self,
        mut deeds: Vec<Deed>,
        after: Option<&Deed>,
    ) -> Result<StepId, Box<(Deed, Snag)>> {
        while let Some(steps) = self.unfold(&deeds[0]) {
            let steps = steps.map_err(|snag| (deeds[0].clone(), snag))?;
            deeds.splice(..1, steps);
        }
        let who = deeds[0].actor();
        let may_walk = after.is_some_and(|after| after.action != ActionId::GO);
        let venue = deeds[0].venue(&self.world.truth(who));
        let next = match venue.filter(|&it| may_walk && !self.world.is_in_reach(who, it)) {
            Some(venue) => Deed::toward(ActionId::GO, who, venue),
            None => deeds.remove(0),
        };
        self.check(&next).map_err(|snag| (next.clone(), snag))?;
        self.interrupt(who);
        if after.is_none() {
            self.note_order(who);
        }
        let id = self.begin(next, Causes::new(), false);
        if let Some(step) = self.step_mut(id) {
            step.then = deeds;
        }
        Ok(id)
    }

    pub(super) fn carry_on_with(&mut self, rest: Vec<Deed>, after: &Deed) {
        if !rest.is_empty()
            && self.world.is_alive(after.actor())
            && let Err(failure) = self.begin_in_turn(rest, Some(after))
        {
            self.fail(&failure.0, Causes::new(), false, failure.1);
        }
    }
}

//! The one goal that the game has told a character to put before all others.

use super::lateness::Undertaking;
use super::{Rejected, Simulation};
use crate::mind::Intention;
use crate::rules::{EntityId, GoalId};

impl Simulation {
    /// Has a character put one goal before all others until it is achieved, needed or not. It
    /// takes the place of any earlier one. Giving the same one again changes nothing.
    pub fn pursue(&mut self, who: EntityId, goal: &str) -> Result<(), Rejected> {
        self.pursue_with_roles(who, goal, &[])
    }

    /// The same, with some of the goal's roles filled.
    pub fn pursue_with_roles(
        &mut self,
        who: EntityId,
        goal: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<(), Rejected> {
        let goal = self.rules().goals.lookup("goal", goal)?;
        let mut roles = self.settled(&self.rules().goals[goal].roles, roles)?;
        roles.sort();
        self.urge(who, goal, roles)
    }

    /// The goal that a character has been told to put first, by a script or by advice.
    pub fn pursued_goal(&self, who: EntityId) -> Option<GoalId> {
        self.mind(who)?.urged
    }

    /// Lets a character choose its own goals again. Its plan and step for the pursued goal end.
    /// Returns whether it had one.
    pub fn stop_pursuing(&mut self, who: EntityId) -> Result<bool, Rejected> {
        let mind = &mut self.person_mut(who)?.mind;
        let Some(goal) = mind.urged.take() else { return Ok(false) };
        let is_for_it = |it: &Intention| {
            it.bound_goal.as_ref().is_some_and(|bound_goal| bound_goal.goal == goal)
        };
        mind.urged_roles.clear();
        mind.networks.retain(|network| network.bound_goal.goal != goal);
        // A friend who has been sent still hands over, but nothing is to follow from that.
        if let Some(sent) = mind.sent.as_mut().filter(|sent| is_for_it(&sent.rest)) {
            sent.rest = Intention::new(None, [], 0);
        }
        if mind.intention.as_ref().is_some_and(is_for_it) {
            self.drop_plan(who);
        }
        self.forget_outset(who, Undertaking::Goal(goal));
        self.rouse(who);
        Ok(true)
    }

    pub(super) fn urge(
        &mut self,
        who: EntityId,
        goal: GoalId,
        roles: Vec<(String, EntityId)>,
    ) -> Result<(), Rejected> {
        let mind = &self.person_mut(who)?.mind;
        if (mind.urged, &mind.urged_roles) != (Some(goal), &roles) {
            self.stop_pursuing(who)?;
            let mind = &mut self.person_mut(who)?.mind;
            // A task that it began by itself may concern someone else.
            mind.networks.retain(|network| network.bound_goal.goal != goal || roles.is_empty());
            (mind.urged, mind.urged_roles, mind.urged_binding) = (Some(goal), roles, None);
            mind.planning.forget_failure(goal);
            self.drop_plan(who);
        }
        self.rouse(who);
        Ok(())
    }
}

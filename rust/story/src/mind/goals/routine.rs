//! Goals that last only while something holds: those with `<while>`, and the rows of timetables.

use crate::mind::{Mind, PublicWorld};
use crate::rules::Row;

impl Mind {
    /// The row of a timetable that it is keeping to.
    pub(crate) fn row<'w>(&self, world: PublicWorld<'w>) -> Option<&'w Row> {
        world.rules().row_of(self.bound_goal()?.goal)
    }

    /// Whether the time is up for the goal in hand.
    pub(crate) fn has_outlasted_goal(&self, world: PublicWorld) -> bool {
        let Some(bound_goal) = self.bound_goal().filter(|it| self.urged != Some(it.goal)) else {
            return false;
        };
        let (view, rules, id) = (self.view(world), world.rules(), Some(bound_goal.goal));
        let goal = &rules.goals[bound_goal.goal];
        goal.lasts_while.as_ref().is_some_and(|it| !it.holds(&view, &bound_goal.slots))
            || goal.row.is_some() && rules.row_due(&view, self.me, id).map(|it| it.goal) != id
    }

    /// Whether it is leaving its row for one after which it will come back.
    pub(crate) fn is_taking_a_break(&self, world: PublicWorld) -> bool {
        let view = self.view(world);
        let rows = self.row(world).zip(world.rules().row_due(&view, self.me, None));
        rows.is_some_and(|(row, next)| row.resumes_after(next, &view, self.me))
    }

    /// Forgets how far it has got with the task for the goal in hand.
    pub(crate) fn abandon_task(&mut self) {
        let goal = self.bound_goal().map(|bound_goal| bound_goal.goal);
        self.networks.retain(|network| Some(network.bound_goal.goal) != goal);
    }

    /// Whether a goal or an errand outranks the row in hand, or a row outranks what else it is doing.
    pub(crate) fn has_better_to_do(&self, world: PublicWorld) -> bool {
        let (now, floor) = (world.tick(), self.intention.as_ref().map(|it| it.priority));
        let is_on_row = self.row(world).is_some();
        let is_pressing = |goal| {
            world.rules().row_of(goal).is_some() != is_on_row
                && self.is_free_to_try(goal, now)
                && !self.planning.is_searching_for(goal)
                && Some(self.priority(world, goal)) > floor
                && !self.bound_goals(world, goal).is_empty()
        };
        let errand = self.errand.as_ref().filter(|_| is_on_row);
        errand.is_some_and(|it| it.not_before <= now && Some(it.priority) > floor)
            || self.all_goals().any(is_pressing)
    }
}

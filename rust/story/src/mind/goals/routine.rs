//! Goals that last only while something holds: those with `<while>`, and the rows of timetables.

use serde::{Deserialize, Serialize};

use crate::mind::{Mind, PublicWorld};
use crate::rules::{ActionId, GoalId, Row, Tick};
use crate::world::BoundAction;

/// An action that fills a row, and was under way in its second half. It counts at the row's end,
/// even if the character has been called away.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shift {
    pub bound_action: BoundAction,
    pub ends: Tick,
}

impl Mind {
    pub(crate) fn shift(&self) -> Option<&Shift> {
        self.shift.as_deref()
    }

    pub(crate) fn note_shift(&mut self, bound_action: BoundAction, ends: Tick) {
        self.shift = Some(Box::new(Shift { bound_action, ends }));
    }

    /// Notes that an action has come to its end, so that it does not count twice.
    pub(crate) fn close_shift(&mut self, ended: &BoundAction) {
        self.shift.take_if(|shift| shift.bound_action.action == ended.action);
    }

    /// Joining in an action starts its cooldown too, and does for the character's own rows of it.
    pub(crate) fn note_joined(&mut self, world: PublicWorld, action: ActionId, ready: Tick) {
        self.beliefs.cool_down(action, ready);
        let goals = &world.rules().goals;
        let is_its_row = |&it: &GoalId| goals[it].row.is_some() && goals[it].action == Some(action);
        let rows: Vec<_> = self.all_goals().filter(is_its_row).collect();
        rows.into_iter().for_each(|row| self.rest_content(world, row));
    }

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

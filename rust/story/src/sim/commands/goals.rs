//! What a character wants and can do.

use crate::rules::{EntityId, GoalId};
use crate::sim::arguments::filled_roles;
use crate::sim::notice::Rejected;
use crate::sim::{Simulation, direction, population, quests};

impl Simulation {
    /// Replaces a character's goals. A plan for a goal that it no longer has is dropped.
    pub fn set_goals(&mut self, who: EntityId, names: &[&str]) -> Result<(), Rejected> {
        let goals = self.story.rules().goals.lookup_all("goal", names)?;
        population::set_goals(&mut self.story, who, goals)
    }

    /// Replaces a character's actions. A plan that uses one that it no longer has is dropped.
    pub fn set_actions(&mut self, who: EntityId, names: &[&str]) -> Result<(), Rejected> {
        let actions = self.story.rules().actions.lookup_all("action", names)?;
        population::set_actions(&mut self.story, who, actions)
    }

    /// Gives a character a goal until it is achieved, at the goal's own priority and whatever its
    /// `<when>`. A player gets it as a quest.
    pub fn give_goal(
        &mut self,
        who: EntityId,
        goal: &str,
        roles: &[(&str, EntityId)],
    ) -> Result<(), Rejected> {
        quests::give_goal(&mut self.story, &mut self.quests, who, goal, roles)
    }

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
        let goal = self.story.rules().goals.lookup("goal", goal)?;
        let mut roles =
            filled_roles(&self.story.world, &self.story.rules().goals[goal].roles, roles)?;
        roles.sort();
        direction::urge(&mut self.story, who, goal, roles)
    }

    /// Tells a character to walk over and do an action, before all its own goals. Unless it
    /// `is_queued`, it takes the place of earlier orders. Gives the order's number.
    pub fn give_order(
        &mut self,
        who: EntityId,
        action: &str,
        roles: &[(&str, EntityId)],
        is_queued: bool,
    ) -> Result<u64, Rejected> {
        direction::give_order(&mut self.story, who, action, roles, is_queued)
    }

    /// Cancels one of a character's orders by its number, or all. Gives whether it had any such.
    pub fn cancel_orders(&mut self, who: EntityId, only: Option<u64>) -> Result<bool, Rejected> {
        direction::cancel_orders(&mut self.story, who, only)
    }

    /// The goal that a character has been told to put first, by a script or by advice.
    pub fn pursued_goal(&self, who: EntityId) -> Option<GoalId> {
        self.story.minds.get(who)?.urged()
    }

    /// Lets a character choose its own goals again. Its plan and step for the pursued goal end.
    /// Returns whether it had one.
    pub fn stop_pursuing(&mut self, who: EntityId) -> Result<bool, Rejected> {
        direction::stop_urging(&mut self.story, who)
    }
}

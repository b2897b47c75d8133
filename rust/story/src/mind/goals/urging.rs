//! What the game, or a quest, changes about a character's goals and actions.

use super::outsets::Undertaking;
use crate::mind::{Intention, Mind};
use crate::rules::{ActionId, EntityId, GoalId, Planner};
use crate::world::BoundAction;

impl Mind {
    /// Replaces its goals. Gives whether its plan is for one that it has lost.
    pub(crate) fn set_goals(&mut self, goals: Vec<GoalId>) -> bool {
        let is_kept = |goal| goals.contains(&goal) || self.urged == Some(goal);
        self.networks.retain(|network| is_kept(network.bound_goal.goal));
        self.goals = goals;
        self.bound_goal().is_some_and(|pursued| {
            self.all_goals().all(|goal| goal != pursued.goal) && self.urged != Some(pursued.goal)
        })
    }

    /// Replaces its actions. Gives whether its plan uses one that it has lost.
    pub(crate) fn set_actions(&mut self, mut actions: Vec<ActionId>) -> bool {
        actions.retain(|action| !action.is_built_in());
        self.actions = actions;
        let own_plan = self.intention.iter().filter(|intention| intention.bound_goal.is_some());
        let is_lost =
            |it: &BoundAction| !it.action.is_built_in() && !self.actions.contains(&it.action);
        own_plan.flat_map(|intention| &intention.plan).any(is_lost)
    }

    pub(crate) fn set_default_planner(&mut self, planner: Option<Planner>) {
        self.default_planner = planner;
    }

    /// The goal that it has been told to put first.
    pub(crate) fn urged(&self) -> Option<GoalId> {
        self.urged
    }

    pub(crate) fn is_urged_to(&self, goal: GoalId, roles: &[(String, EntityId)]) -> bool {
        self.urged == Some(goal) && self.urged_roles == roles
    }

    /// Has it put a goal first.
    pub(crate) fn urge(&mut self, goal: GoalId, roles: Vec<(String, EntityId)>) {
        // A task that it began by itself may concern someone else.
        self.networks.retain(|network| network.bound_goal.goal != goal || roles.is_empty());
        (self.urged, self.urged_roles, self.urged_binding) = (Some(goal), roles, None);
        self.planning.forget_failure(goal);
    }

    /// Lets it choose for itself again. Gives the goal that it had been urged to.
    pub(crate) fn stop_urging(&mut self) -> Option<GoalId> {
        let goal = self.urged.take()?;
        self.urged_roles.clear();
        self.networks.retain(|network| network.bound_goal.goal != goal);
        // A friend who has been sent still hands over, but nothing is to follow from that.
        let is_for_it = |it: &Intention| it.bound_goal.as_ref().is_some_and(|it| it.goal == goal);
        if let Some(sent) = self.sent.as_mut().filter(|sent| is_for_it(&sent.rest)) {
            sent.rest = Intention::new(None, [], 0);
        }
        self.forget_outset(Undertaking::Goal(goal));
        Some(goal)
    }

    /// Leaves a goal to a player.
    pub(crate) fn entrust(&mut self, goal: GoalId) {
        self.entrusted.push(goal);
    }

    /// Takes back a goal that was left to a player. If it was done, so is any given one whose roles
    /// were all `done_for`.
    pub(crate) fn take_back(&mut self, goal: GoalId, done_for: Option<&[(&str, EntityId)]>) {
        self.entrusted.retain(|&other| other != goal);
        let Some(done) = done_for else { return };
        self.given.retain(|given| {
            given.goal != goal || !given.roles.iter().all(|(name, id)| done.contains(&(name, *id)))
        });
    }

    /// Drops its searches, and what it has learnt from those that failed.
    pub(crate) fn forget_searches(&mut self) {
        self.planning = Default::default();
    }

    /// A copy with nothing under way, to see what it would decide.
    pub(crate) fn afresh(&self) -> Self {
        Self { intention: None, networks: Vec::new(), ..self.clone() }
    }

    /// A copy with one goal and nothing under way. If `is_urged`, it plans for it, wanted or not.
    pub(crate) fn with_only(&self, goal: GoalId, is_urged: bool) -> Self {
        let urged = if is_urged { Some(goal) } else { self.urged };
        let networks = Vec::new();
        Self {
            goals: vec![goal],
            intention: None,
            networks,
            urged,
            urged_binding: None,
            ..self.clone()
        }
    }
}

//! A goal that has been adopted, and the plan for it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::mind::Extent;
use crate::rules::{EntityId, GoalId, Phrase, Rules, Slots, Value, View};
use crate::world::{BoundAction, Causes};

/// A goal with its roles filled, and with `now(...)` fixed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoundGoal {
    /// Which goal.
    pub goal: GoalId,
    pub(crate) slots: Slots,
}

impl BoundGoal {
    /// `cast` holds the slots up to the last role.
    pub(crate) fn adopt(goal: GoalId, cast: Slots, view: &impl View) -> Self {
        let mut slots = cast;
        for (frozen, _) in &view.rules().goals[goal].frozen {
            slots.push(frozen.value(view, &slots));
        }
        Self { goal, slots }
    }

    /// The name of each role, and who fills it.
    pub fn roles<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (&'a str, EntityId)> {
        let roles = rules.goals[self.goal].roles.iter();
        roles.map(|role| (role.name.as_str(), EntityId::from_value(self.slots[role.slot])))
    }

    pub(crate) fn holds(&self, view: &impl View) -> bool {
        view.rules().goals[self.goal].wants.holds(view, &self.slots)
    }

    /// Whether there is nothing to do. A goal that asks for an action or a task is never met beforehand.
    pub(crate) fn is_met(&self, view: &impl View) -> bool {
        let goal = &view.rules().goals[self.goal];
        goal.action.is_none() && !goal.is_only_a_task() && self.holds(view)
    }

    pub(crate) fn label(&self, view: &impl View) -> Phrase {
        view.rules().goals[self.goal].label.fill(view, &self.slots)
    }
}

/// What a character is set on doing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Intention {
    /// The goal, or nothing on an errand for someone else.
    pub bound_goal: Option<BoundGoal>,
    /// The steps that remain. Walks are left out: one is made whenever a step is out of reach.
    pub plan: VecDeque<BoundAction>,
    pub(crate) priority: Value,
    /// Whether the plan is only the next part of a task.
    pub(crate) is_subtask: bool,
    /// How far the plan goes. When one that is not whole runs out, the next stretch is planned.
    pub(crate) extent: Extent,
    /// Whether the character's own doing has ended what called for the goal, which then stands.
    pub(crate) is_committed: bool,
    /// The decision, and the latest step that served it.
    pub(crate) causes: Causes,
    /// The walks made so far toward the next step, which may concern someone on the move.
    pub(crate) walks: u8,
    /// The places where that someone has been looked for.
    pub(crate) searched: Vec<EntityId>,
}

impl Intention {
    /// Whether the plan is only the next stretch of the way.
    pub fn is_partial(&self) -> bool {
        self.extent != Extent::Whole
    }

    /// A sequence is seen through, whatever becomes of its goal.
    pub(crate) fn is_mid_sequence(&self) -> bool {
        self.plan.iter().any(|bound_action| bound_action.is_closing)
    }

    pub(crate) fn new(
        bound_goal: Option<BoundGoal>,
        plan: impl IntoIterator<Item = BoundAction>,
        priority: Value,
    ) -> Self {
        Self {
            bound_goal,
            plan: plan.into_iter().collect(),
            priority,
            causes: Causes::new(),
            is_subtask: false,
            extent: Extent::Whole,
            is_committed: false,
            walks: 0,
            searched: Vec::new(),
        }
    }
}

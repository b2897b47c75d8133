//! What characters do: actions, goals, tasks, reactions and upkeep.

pub(super) mod action;
pub(super) mod goal;
pub(super) mod outcome;
pub(super) mod pattern;
pub(super) mod permission;
pub(super) mod planner;
pub(super) mod reaction;
pub(super) mod refinement;
pub(super) mod relevance;
pub(super) mod role;
pub(super) mod sequence;
pub(super) mod task;
pub(super) mod upkeep;

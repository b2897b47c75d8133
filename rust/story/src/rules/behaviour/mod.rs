//! What characters do: actions, goals, tasks, reactions and upkeep.

pub(super) mod action;
pub(super) mod event_roles;
pub(super) mod goal;
pub(super) mod orientation;
pub(super) mod owners;
pub(super) mod passage;
pub(super) mod pattern;
pub(super) mod planner;
pub(super) mod reaction;
pub(super) mod relevance;
pub(super) mod role;
pub(super) mod task;
pub(super) mod timetable;
pub(super) mod topics;
pub(super) mod upkeep;

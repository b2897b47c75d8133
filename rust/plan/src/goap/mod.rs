//! Optimal forward search over flags, locations and numbers.

mod action;
mod astar;
mod estimate;
mod problem;
mod reach;
mod relevance;
mod span;
mod states;
mod subgoal;

use crate::{Outcome, Plan, Search, Task};
use problem::Problem;
use reach::Reach;
use relevance::Relevance;

/// Finds the cheapest plan, expanding at most `budget` nodes.
///
/// Among the cheapest plans it finds one with the fewest steps, and always the same one.
/// A goal that holds at the start gives an empty plan. Costs saturate at [`crate::Cost::MAX`].
///
/// # Panics
///
/// If the task names a variable or a site that it does not have.
pub fn goap(task: &Task, budget: u32) -> Search {
    if task.replay(&[]).is_some() {
        return Search { outcome: Outcome::Found(Plan::default()), nodes: 0 };
    }
    let mut problem = Problem::new(task);
    let reach = Reach::explore(&mut problem);
    if !problem.goal.iter().all(|condition| reach.may_hold(condition)) {
        return Search { outcome: Outcome::Impossible, nodes: 0 };
    }
    problem.drop_conditions(|condition| reach.always_holds(condition));
    let relevance = Relevance::trace(&problem, &reach);
    problem.project(&relevance.actions, &relevance.variables);
    astar::search(&problem, &reach.project(&relevance.variables), budget)
}

//! Optimal forward search over flags, locations and numbers.

mod action;
mod astar;
mod estimate;
mod landmarks;
mod packing;
mod problem;
mod reach;
mod relevance;
mod span;
mod states;
mod subgoal;

use crate::{Outcome, Plan, Search, Task};
pub(crate) use action::{Action, Change};
pub(crate) use problem::Problem;
use reach::Reach;
use relevance::Relevance;
pub(crate) use span::Span;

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
    match prune(task) {
        Some((problem, spans)) => astar::search(&problem, &spans, budget),
        None => Search { outcome: Outcome::Impossible, nodes: 0 },
    }
}

/// What is reachable and relevant in a task, with bounds on each variable that is left.
/// Gives nothing if the goal is plainly out of reach.
pub(crate) fn prune(task: &Task) -> Option<(Problem<'_>, Vec<Span>)> {
    let mut problem = Problem::new(task);
    let reach = Reach::explore(&mut problem);
    if !problem.goal.iter().all(|condition| reach.may_hold(condition)) {
        return None;
    }
    problem.drop_conditions(|condition| reach.always_holds(condition));
    let relevance = Relevance::trace(&problem, &reach);
    problem.project(&relevance.actions, &relevance.variables);
    Some((problem, reach.project(&relevance.variables)))
}

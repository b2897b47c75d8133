//! Optimal forward search over flags, locations and numbers.

mod action;
mod agenda;
mod astar;
mod effort;
mod estimate;
mod landmarks;
mod mutexes;
mod pace;
mod packed_action;
mod packing;
mod problem;
mod reach;
mod relevance;
mod span;
mod states;
mod subgoal;
mod threats;

use crate::{Outcome, Plan, Search, Task};
pub(crate) use action::{Action, Change};
use astar::Frontier;
use estimate::Estimator;
use landmarks::Landmarks;
pub(crate) use problem::Problem;
use reach::Reach;
use relevance::Relevance;
pub use span::Span;
use subgoal::Subgoals;
use threats::Threats;

/// How many nodes a search expands before it is worth starting again with landmarks.
const SHORT_SEARCH: u32 = 256;

/// Finds the cheapest plan, expanding at most `budget` nodes.
///
/// Among the cheapest plans it finds one with the fewest steps, and always the same one.
/// A goal that holds at the start gives an empty plan. Costs saturate at [`crate::Cost::MAX`].
///
/// # Panics
///
/// If the task names a variable or a site that it does not have.
pub fn goap(task: &Task, budget: u32) -> Search {
    Goap::analyse(task).search(budget)
}

/// The two halves of [`goap`], for timing them apart or for trying several budgets.
pub struct Goap<'task>(Result<Open<'task>, Outcome>);

/// A task that analysis alone does not settle.
struct Open<'task> {
    problem: Problem<'task>,
    spans: Vec<Span>,
    estimator: Estimator,
    frontier: Frontier,
}

impl<'task> Goap<'task> {
    /// Drops what is unreachable or irrelevant, looks for goals that exclude each other, and
    /// builds the tables that guide the search.
    pub fn analyse(task: &'task Task) -> Self {
        if task.replay(&[]).is_some() {
            return Self(Err(Outcome::Found(Plan::default())));
        }
        Self(Open::new(task).ok_or(Outcome::Impossible))
    }

    /// Searches from nothing: no state, estimate or plan is kept from an earlier search.
    pub fn search(&mut self, budget: u32) -> Search {
        match &mut self.0 {
            Ok(open) => open.search(budget),
            Err(outcome) => Search { outcome: outcome.clone(), nodes: 0 },
        }
    }
}

impl<'task> Open<'task> {
    fn new(task: &'task Task) -> Option<Self> {
        let (problem, spans) = prune_under(task, Threats::none)?;
        let subgoals = Subgoals::new(&problem, &spans);
        if problem.goal.len() > 1 && mutexes::rule_out_goal(&problem, &subgoals) {
            return None;
        }
        let (estimator, frontier) =
            (Estimator::new(&problem, subgoals), Frontier::new(&problem, &spans));
        Some(Self { problem, spans, estimator, frontier })
    }

    fn search(&mut self, budget: u32) -> Search {
        let Self { problem, spans, estimator, frontier } = self;
        if budget <= SHORT_SEARCH || !Landmarks::suit(problem) {
            return frontier.search(problem, estimator, budget);
        }
        let short = frontier.search(problem, estimator, SHORT_SEARCH);
        if short.outcome != Outcome::BudgetSpent {
            return short;
        }
        if mutexes::rule_out_goal(problem, estimator.subgoals()) {
            return Search { outcome: Outcome::Impossible, ..short };
        }
        let Some(mut landmarks) = Landmarks::new(problem, spans) else {
            return frontier.search(problem, estimator, budget);
        };
        let long = frontier.search(problem, &mut landmarks, budget - SHORT_SEARCH);
        Search { nodes: SHORT_SEARCH + long.nodes, ..long }
    }
}

/// What is reachable and relevant in a task, with bounds on each variable that is left.
/// Gives nothing if the goal is plainly out of reach.
pub(crate) fn prune(task: &Task) -> Option<(Problem<'_>, Vec<Span>)> {
    prune_under(task, Threats::all)
}

fn prune_under(task: &Task, threats: fn(&Problem) -> Threats) -> Option<(Problem<'_>, Vec<Span>)> {
    let mut problem = Problem::new(task);
    let reach = Reach::explore(&mut problem);
    if !problem.goal.iter().all(|condition| reach.may_hold(condition)) {
        return None;
    }
    problem.drop_conditions(|condition| reach.always_holds(condition));
    let mut threats = threats(&problem);
    let relevance = Relevance::trace(&problem, &reach, &mut threats);
    problem.keep_actions(&relevance.actions);
    problem.drop_conditions(|condition| threats.spare(condition));
    problem.project(&relevance.variables);
    Some((problem, reach.project(&relevance.variables)))
}

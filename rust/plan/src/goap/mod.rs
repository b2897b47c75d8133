//! Optimal forward search over flags, locations and numbers.

mod agenda;
mod astar;
mod effort;
mod estimate;
mod landmarks;
mod mutexes;
mod pace;
mod packed_action;
mod packing;
mod states;
mod subgoal;

use crate::meter::{Meter, Work};
use crate::problem::{Problem, Span, prune_for_search};
use crate::{Outcome, Plan, Search, Task};
use astar::Frontier;
pub(crate) use astar::Limit;
use estimate::Estimator;
use landmarks::Landmarks;
use subgoal::Subgoals;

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
pub struct Goap<'task>(Result<(Problem<'task>, Vec<Span>, Open), Outcome>);

impl<'task> Goap<'task> {
    /// Drops what is unreachable or irrelevant, looks for goals that exclude each other, and
    /// builds the tables that guide the search.
    pub fn analyse(task: &'task Task) -> Self {
        if task.is_solved() {
            return Self(Err(Outcome::Found(Plan::default())));
        }
        let analysed = Meter::run_whole(async |meter| {
            let (problem, spans) = prune_for_search(task, meter).await?;
            let open = Open::new(&problem, &spans, meter).await?;
            Some((problem, spans, open))
        });
        Self(analysed.ok_or(Outcome::Impossible))
    }

    /// Searches from nothing: no state, estimate or plan is kept from an earlier search.
    pub fn search(&mut self, budget: u32) -> Search {
        let limit = Limit { nodes: budget, work: Work::MAX };
        match &mut self.0 {
            Ok((problem, spans, open)) => {
                Meter::run_whole(async |meter| open.search(problem, spans, limit, meter).await)
            }
            Err(outcome) => Search { outcome: outcome.clone(), nodes: 0 },
        }
    }
}

/// The tables for searching a problem that analysis alone does not settle.
pub(crate) struct Open {
    estimator: Estimator,
    frontier: Frontier,
}

impl Open {
    /// Gives nothing if the goal's parts exclude each other.
    pub async fn new(problem: &Problem<'_>, spans: &[Span], meter: &Meter) -> Option<Self> {
        let subgoals = Subgoals::new(problem, spans);
        meter.spend(10 * problem.actions.len() as Work).await;
        if problem.goal.len() > 1 && mutexes::rule_out_goal(problem, &subgoals, meter).await {
            return None;
        }
        let (estimator, frontier) =
            (Estimator::new(problem, subgoals), Frontier::new(problem, spans));
        meter.spend(6 * problem.actions.len() as Work + 4 * estimator.size() as Work).await;
        Some(Self { estimator, frontier })
    }

    pub async fn search(
        &mut self,
        problem: &Problem<'_>,
        spans: &[Span],
        limit: Limit,
        meter: &Meter,
    ) -> Search {
        let Self { estimator, frontier } = self;
        estimator.forget_all();
        if limit.nodes <= SHORT_SEARCH || !Landmarks::suit(problem) {
            return frontier.search(problem, estimator, limit, meter).await;
        }
        let short = Limit { nodes: SHORT_SEARCH, ..limit };
        let short = frontier.search(problem, estimator, short, meter).await;
        if short.outcome != Outcome::BudgetSpent {
            return short;
        }
        if mutexes::rule_out_goal(problem, estimator.subgoals(), meter).await {
            return Search { outcome: Outcome::Impossible, ..short };
        }
        let Some(mut landmarks) = Landmarks::new(problem, spans) else {
            return frontier.search(problem, estimator, limit, meter).await;
        };
        let rest = Limit { nodes: limit.nodes - short.nodes, ..limit };
        let long = frontier.search(problem, &mut landmarks, rest, meter).await;
        Search { nodes: short.nodes + long.nodes, ..long }
    }
}

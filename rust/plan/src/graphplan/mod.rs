//! Graphplan: plans with the fewest levels of independent steps, and alternatives to them.

mod choose;
mod covers;
mod extract;
mod graph;
mod route;

use crate::problem::{Problem, prune};
use crate::strips::Strips;
use crate::{Inexpressible, Outcome, Plan, Task};
use extract::Extractor;
use route::{Route, add_distinct, minimal};

/// How far past the first plan's level to look for alternatives.
const EXTRA_LEVELS: usize = 4;

/// A finished Graphplan search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Routes {
    /// What it concluded. A plan is the cheapest order of any of `routes`, or with one alternative
    /// the first route as it stands.
    pub outcome: Outcome,
    /// How much of the budget it used.
    pub nodes: u32,
    /// The fewest levels that a plan can have or, without a plan, how many were searched.
    pub levels: usize,
    /// Plans that differ in more than order and have no step to spare. Those with fewer levels
    /// come first.
    pub routes: Vec<Plan>,
}

impl Routes {
    fn without_plan(outcome: Outcome, nodes: u32, levels: usize) -> Self {
        Self { outcome, nodes, levels, routes: Vec::new() }
    }
}

/// Finds a plan with the fewest levels, and up to `alternatives` routes in all (at least one).
///
/// Steps share a level when none undoes what another needs or achieves. Journeys take no level,
/// and what does not matter to the goal is ignored. If the budget runs out after the first plan,
/// the outcome is the cheapest found so far. A goal that holds at the start gives an empty plan.
///
/// # Errors
///
/// If a reachable operator that matters to the goal adds to a variable that also does, or if a
/// formula has too many cases.
///
/// # Panics
///
/// If the task names a variable or a site that it does not have.
pub fn graphplan(task: &Task, budget: u32, alternatives: usize) -> Result<Routes, Inexpressible> {
    if task.replay(&[]).is_some() {
        let outcome = Outcome::Found(Plan::default());
        return Ok(Routes { outcome, nodes: 0, levels: 0, routes: vec![Plan::default()] });
    }
    let Some((problem, spans)) = prune(task) else {
        return Ok(Routes::without_plan(Outcome::Impossible, 0, 0));
    };
    let strips = Strips::new(&problem, &spans)?;
    let allowance = Budget { nodes: 0, limit: budget, is_spent: false };
    let Some(mut extractor) = Extractor::new(&problem, &strips, allowance) else {
        return Ok(Routes::without_plan(Outcome::BudgetSpent, 0, 0));
    };
    let mut routes = match extractor.first_route() {
        Ok(route) => vec![minimal(&problem, route)],
        Err(answer) => return Ok(answer),
    };
    let levels = extractor.levels();
    let mut chosen = None;
    if alternatives > 1 {
        // A quarter of what is left is kept for choosing.
        extractor.budget.limit -= (budget - extractor.budget.nodes) / 4;
        collect(&problem, &mut extractor, alternatives, &mut routes);
        extractor.budget = Budget { limit: budget, is_spent: false, ..extractor.budget };
        chosen = choose::cheapest(&problem, &routes, &mut extractor.budget);
    }
    let plan = |route: &Route| {
        let steps: Vec<_> =
            route.iter().map(|&action| problem.actions.get(action).operator).collect();
        Plan { cost: task.replay(&steps).expect("a route reaches the goal"), steps }
    };
    let routes: Vec<_> = routes.iter().map(plan).collect();
    let best = chosen.as_ref().map(plan).into_iter().chain(routes.iter().cloned());
    let outcome = best.min_by_key(|plan| plan.cost).map_or(Outcome::BudgetSpent, Outcome::Found);
    Ok(Routes { outcome, nodes: extractor.budget.nodes, levels, routes })
}

/// Adds routes, level by level, until there are as many as wanted.
fn collect(problem: &Problem, extractor: &mut Extractor, wanted: usize, routes: &mut Vec<Route>) {
    // Routes that differ part of the way may turn out the same, so some spares are carried.
    extractor.widen(wanted.saturating_mul(2));
    for extra in 0..=EXTRA_LEVELS {
        for route in if extra == 0 { extractor.routes_to_goal() } else { extractor.deepen() } {
            add_distinct(routes, minimal(problem, route));
            if routes.len() == wanted {
                return;
            }
        }
    }
}

/// The nodes that a search has used, and may use.
#[derive(Clone, Copy)]
struct Budget {
    nodes: u32,
    limit: u32,
    is_spent: bool,
}

impl Budget {
    /// Uses some nodes if that many are left. After one refusal it refuses everything.
    fn spend(&mut self, nodes: u32) -> Option<()> {
        self.is_spent |= nodes > self.limit - self.nodes;
        (!self.is_spent).then(|| self.nodes += nodes)
    }
}

//! A* over the routes found: which one to take, and in what order to do its steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::Budget;
use super::route::Route;
use crate::problem::{Action, Problem};
use crate::{Cost, Value};

/// A route partly done. Fields compare in order, which settles every tie.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    least_cost: Cost,
    length: usize,
    /// Among equals the furthest along comes first, so orders that cost the same are not all tried.
    steps_left: usize,
    done: Route,
    left: Route,
    cost: Cost,
    state: Vec<Value>,
}

/// The cheapest order of any of the routes, or nothing if the budget runs out.
pub fn cheapest(problem: &Problem, routes: &[Route], budget: &mut Budget) -> Option<Route> {
    let progress = |done: Route, left: Route, cost: Cost, state: Vec<Value>| {
        let least_cost = cost.saturating_add(estimate(problem, &left, &state));
        let (length, steps_left) = (done.len() + left.len(), left.len());
        Reverse(Progress { least_cost, length, steps_left, done, left, cost, state })
    };
    let mut queue = BinaryHeap::new();
    for route in routes {
        let mut left = route.clone();
        left.sort_unstable();
        queue.push(progress(Route::new(), left, 0, problem.start()));
    }
    // The estimate is consistent, so the first way to a point is the cheapest.
    let mut closed = FxHashSet::default();
    while let Some(Reverse(Progress { done, left, cost, state, .. })) = queue.pop() {
        if left.is_empty() && problem.is_goal(&state) {
            return Some(done);
        }
        if !closed.insert((left.clone(), state.clone())) {
            continue;
        }
        budget.spend(1)?;
        for (index, &action) in left.iter().enumerate() {
            if let Some((price, next)) = problem.advance(action, &state) {
                let (mut done, mut left) = (done.clone(), left.clone());
                done.push(left.remove(index));
                queue.push(progress(done, left, cost.saturating_add(price), next));
            }
        }
    }
    None
}

/// Every step left must be paid for, and the farthest of their sites must be reached.
fn estimate(problem: &Problem, left: &[usize], state: &[Value]) -> Cost {
    let actions = || left.iter().map(|&action| problem.actions.get(action));
    let effort = actions().map(|action| action.cost).fold(0, Cost::saturating_add);
    let journeys = problem.journeys(state).filter(|_| !actions().any(|action| action.teleports));
    let journey = |action: Action| Some(journeys?[action.site?]);
    effort.saturating_add(actions().filter_map(journey).max().unwrap_or(0))
}

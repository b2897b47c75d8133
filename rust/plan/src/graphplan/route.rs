//! Routes as lists of actions: telling them apart, and ridding them of needless steps.

use crate::Value;
use crate::problem::Problem;

/// Indexes into [`Problem::actions`], in an order that works.
pub type Route = Vec<usize>;

/// The longest route of which every subsequence is tried.
const LONGEST_EXHAUSTED: usize = 12;

/// Adds a route, unless one with the same steps in any order is there.
pub fn add_distinct(routes: &mut Vec<Route>, route: Route) {
    let sorted = |route: &Route| {
        let mut steps = route.clone();
        steps.sort_unstable();
        steps
    };
    let steps = sorted(&route);
    if !routes.iter().any(|known| known.len() == steps.len() && sorted(known) == steps) {
        routes.push(route);
    }
}

/// Drops any step that the route arrives without, along with the later steps that relied on it.
pub fn drop_detours(problem: &Problem, route: &mut Route, arrives: impl Fn(&[Value]) -> bool) {
    let mut skipped = 0;
    while skipped < route.len() {
        let mut state = problem.start();
        let mut shorter = Route::new();
        for (_, &action) in route.iter().enumerate().filter(|(index, _)| *index != skipped) {
            if let Some((_, next)) = problem.advance(action, &state) {
                state = next;
                shorter.push(action);
            }
        }
        if arrives(&state) {
            (*route, skipped) = (shorter, 0);
        } else {
            skipped += 1;
        }
    }
}

/// A part of a route that reaches the goal and has no step to spare.
pub fn minimal(problem: &Problem, mut route: Route) -> Route {
    drop_detours(problem, &mut route, |state| problem.is_goal(state));
    if route.len() > LONGEST_EXHAUSTED {
        return route;
    }
    // Steps that undo each other can only be dropped together.
    shortest_part(problem, &problem.start(), &route).unwrap_or(route)
}

fn shortest_part(problem: &Problem, state: &[Value], steps: &[usize]) -> Option<Route> {
    if problem.is_goal(state) {
        return Some(Route::new());
    }
    let (&first, rest) = steps.split_first()?;
    let with = problem.advance(first, state).and_then(|(_, next)| {
        let mut part = shortest_part(problem, &next, rest)?;
        part.insert(0, first);
        Some(part)
    });
    with.into_iter().chain(shortest_part(problem, state, rest)).min_by_key(Vec::len)
}

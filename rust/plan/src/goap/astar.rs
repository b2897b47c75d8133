//! A* over a pruned problem, by cost and then by number of steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::estimate::Estimator;
use super::landmarks::Landmarks;
use super::packing::Packing;
use super::problem::Problem;
use super::span::Span;
use super::states::States;
use crate::{Cost, Outcome, Plan, Search, Value};

/// How many nodes a search expands before it is worth starting again with landmarks.
const SHORT_SEARCH: u32 = 256;

/// Searches from the start. `spans` bounds each variable over all reachable states.
pub fn search(problem: &Problem, spans: &[Span], budget: u32) -> Search {
    let quick = |budget| expand(problem, Guide::Quick(Estimator::new(problem, spans)), budget);
    if budget <= SHORT_SEARCH || !Landmarks::suit(problem) {
        return quick(budget);
    }
    let short = quick(SHORT_SEARCH);
    if short.outcome != Outcome::BudgetSpent {
        return short;
    }
    let Some(landmarks) = Landmarks::new(problem, spans) else { return quick(budget) };
    let long =
        expand(problem, Guide::Thorough(landmarks, Packing::new(spans)), budget - SHORT_SEARCH);
    Search { nodes: SHORT_SEARCH + long.nodes, ..long }
}

/// How a search estimates its states, and stores them.
enum Guide<'problem> {
    Quick(Estimator<'problem>),
    Thorough(Landmarks, Packing),
}

fn expand(problem: &Problem, guide: Guide, budget: u32) -> Search {
    let mut state = problem.start();
    let mut next = state.clone();
    let mut frontier = Frontier::new(problem, guide);
    frontier.offer(&state, Route { cost: 0, steps: 0, parent: 0, operator: 0 });
    let mut nodes = 0;
    while let Some(number) = frontier.take_best() {
        let Node { route, is_goal, .. } = frontier.nodes[number];
        if is_goal {
            return Search { outcome: Outcome::Found(frontier.plan_to(number)), nodes };
        }
        if nodes == budget {
            return Search { outcome: Outcome::BudgetSpent, nodes };
        }
        nodes += 1;
        frontier.read(number, &mut state);
        let journeys = problem.journeys(&state);
        for action in &problem.actions {
            let journey = match (action.site, journeys) {
                (None, _) => 0,
                (Some(site), Some(costs)) => costs[site],
                (Some(_), None) => continue,
            };
            if action.conditions.iter().all(|condition| condition.holds(&state)) {
                problem.apply(action, &state, &mut next);
                let cost = route.cost.saturating_add(journey).saturating_add(action.cost);
                let steps = route.steps + 1;
                frontier
                    .offer(&next, Route { cost, steps, parent: number, operator: action.operator });
            }
        }
    }
    Search { outcome: Outcome::Impossible, nodes }
}

/// The best known way to a state. The start has no steps, and its other fields mean nothing.
#[derive(Clone, Copy)]
struct Route {
    cost: Cost,
    steps: u32,
    parent: usize,
    operator: usize,
}

#[derive(Clone, Copy)]
struct Node {
    route: Route,
    /// The least cost still to come, and the fewest steps at that cost. Nothing for a dead end.
    estimate: Option<(Cost, u32)>,
    is_goal: bool,
    is_open: bool,
}

/// A place in the queue. Fields compare in order, and the last makes the order total.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    least_cost: Cost,
    least_steps: u32,
    estimate: Cost,
    number: usize,
}

/// The states met so far. A state and its node share a number.
struct Frontier<'problem> {
    problem: &'problem Problem<'problem>,
    guide: Guide<'problem>,
    states: States,
    nodes: Vec<Node>,
    queue: BinaryHeap<Reverse<Rank>>,
}

impl<'problem> Frontier<'problem> {
    fn new(problem: &'problem Problem, guide: Guide<'problem>) -> Self {
        let width = match &guide {
            Guide::Quick(_) => problem.variables.len(),
            Guide::Thorough(_, packing) => packing.width(),
        };
        Self {
            problem,
            guide,
            states: States::new(width),
            nodes: Vec::with_capacity(32),
            queue: BinaryHeap::with_capacity(32),
        }
    }

    fn read(&self, number: usize, state: &mut [Value]) {
        match &self.guide {
            Guide::Quick(_) => state.copy_from_slice(self.states.get(number)),
            Guide::Thorough(_, packing) => packing.unpack(self.states.get(number), state),
        }
    }

    /// Queues a state, unless it is a dead end or a route as good is known.
    fn offer(&mut self, state: &[Value], route: Route) {
        let number = self.states.intern(match &mut self.guide {
            Guide::Quick(_) => state,
            Guide::Thorough(_, packing) => packing.pack(state),
        });
        if let Some(known) = self.nodes.get_mut(number) {
            if (known.route.cost, known.route.steps) <= (route.cost, route.steps) {
                return;
            }
            // The estimate is not consistent, so even an expanded node may have to reopen.
            (known.route, known.is_open) = (route, true);
        } else {
            let is_goal = self.problem.is_goal(state);
            let estimate = match &mut self.guide {
                _ if is_goal => Some((0, 0)),
                Guide::Quick(estimator) => estimator.estimate(state).map(|cost| (cost, 1)),
                Guide::Thorough(landmarks, _) => landmarks.estimate(state),
            };
            self.nodes.push(Node { route, estimate, is_goal, is_open: true });
        }
        if let Some((estimate, steps)) = self.nodes[number].estimate {
            let least_cost = route.cost.saturating_add(estimate);
            let least_steps = route.steps.saturating_add(steps);
            self.queue.push(Reverse(Rank { least_cost, least_steps, estimate, number }));
        }
    }

    /// Closes the best open node, passing over entries that a better route has replaced.
    fn take_best(&mut self) -> Option<usize> {
        loop {
            let Reverse(Rank { number, .. }) = self.queue.pop()?;
            if std::mem::take(&mut self.nodes[number].is_open) {
                return Some(number);
            }
        }
    }

    fn plan_to(&self, number: usize) -> Plan {
        let mut route = self.nodes[number].route;
        let mut plan = Plan { steps: Vec::with_capacity(route.steps as usize), cost: route.cost };
        while route.steps > 0 {
            plan.steps.push(route.operator);
            route = self.nodes[route.parent].route;
        }
        plan.steps.reverse();
        plan
    }
}

//! A* over a pruned problem, by cost and then by number of steps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::packed_action::PackedAction;
use super::packing::Packing;
use super::states::States;
use crate::meter::{Meter, Work};
use crate::problem::{Problem, Span};
use crate::{Condition, Cost, Outcome, Plan, Search, Value};

/// A cost and then a number of steps, which is the order in which plans are ranked.
pub type Length = (Cost, u32);

/// Tells the search which states look near to the goal.
pub trait Guide {
    /// A length that no plan from a state short of the goal beats, or nothing if it has no plan.
    fn estimate(&mut self, problem: &Problem, state: &[Value]) -> Option<Length>;

    /// The work of the last estimate.
    fn work(&self) -> Work;
}

/// Where a search gives up: after so many nodes, or when the meter reads so much.
#[derive(Clone, Copy)]
pub struct Limit {
    pub nodes: u32,
    pub work: Work,
}

/// The best known way to a state. The start has no steps, and its other fields mean nothing.
#[derive(Clone, Copy, Default)]
struct Route {
    cost: Cost,
    steps: u32,
    parent: u32,
    action: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Prospect {
    Goal,
    Unjudged,
    AtLeast(Length),
    DeadEnd,
}

#[derive(Clone, Copy)]
struct Node {
    route: Route,
    prospect: Prospect,
    is_open: bool,
}

/// A place in the queue. Fields compare in order, and the last makes the order total.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    least_cost: Cost,
    least_steps: u32,
    estimate: Cost,
    number: u32,
}

/// The states met so far. A state and its node share a number.
pub struct Frontier {
    packing: Packing,
    actions: Vec<PackedAction>,
    states: States,
    nodes: Vec<Node>,
    queue: BinaryHeap<Reverse<Rank>>,
    /// The nodes that the last expansion found a better route to.
    arrivals: Vec<usize>,
    /// The best plan met so far. A state that is no nearer is not worth an estimate.
    to_beat: Length,
    /// Room for the state in hand, and for a successor in both its forms.
    state: Vec<Value>,
    next: Vec<Value>,
    packed: Vec<u64>,
}

impl Frontier {
    /// `spans` bounds each variable over all reachable states.
    pub fn new(problem: &Problem, spans: &[Span]) -> Self {
        let packing = Packing::new(spans);
        Self {
            actions: problem.actions.iter().map(|it| PackedAction::new(it, &packing)).collect(),
            states: States::new(packing.width()),
            nodes: Vec::with_capacity(16),
            queue: BinaryHeap::with_capacity(16),
            arrivals: Vec::with_capacity(16),
            to_beat: (Cost::MAX, u32::MAX),
            state: vec![0; spans.len()],
            next: vec![0; spans.len()],
            packed: vec![0; packing.width()],
            packing,
        }
    }

    pub async fn search(
        &mut self,
        problem: &Problem<'_>,
        guide: &mut impl Guide,
        limit: Limit,
        meter: &Meter,
    ) -> Search {
        self.begin(problem);
        let mut nodes = 0;
        let outcome = loop {
            for index in 0..self.arrivals.len() {
                let estimating = self.queue_arrival(problem, guide, self.arrivals[index]);
                meter.spend(6 + problem.variables.len() as Work / 8 + estimating).await;
            }
            self.arrivals.clear();
            match self.take_best() {
                None => break Outcome::Impossible,
                Some(best) if self.nodes[best].prospect == Prospect::Goal => {
                    break Outcome::Found(self.plan_to(problem, best));
                }
                Some(_) if nodes == limit.nodes || meter.spent() > limit.work => {
                    break Outcome::BudgetSpent;
                }
                Some(best) => self.expand(problem, best),
            }
            nodes += 1;
            meter.spend(4 + problem.actions.len() as Work / 2).await;
        };
        Search { outcome, nodes }
    }

    fn begin(&mut self, problem: &Problem) {
        self.states.clear();
        self.nodes.clear();
        self.queue.clear();
        self.to_beat = (Cost::MAX, u32::MAX);
        for (index, variable) in problem.variables.iter().enumerate() {
            self.packing.write(&mut self.packed, index, variable.start);
        }
        self.arrive(problem, Route::default());
    }

    fn expand(&mut self, problem: &Problem, parent: usize) {
        let route = self.nodes[parent].route;
        self.packing.unpack(self.states.get(parent), &mut self.state);
        let (journeys, first_word) = (problem.journeys(&self.state), self.states.get(parent)[0]);
        for (index, action) in problem.actions.iter().enumerate() {
            let packed = &self.actions[index];
            let holds = |condition: &Condition| condition.holds(&self.state);
            if !packed.needs.matches(first_word)
                || packed.needs_more && !action.conditions.iter().all(holds)
            {
                continue;
            }
            let journey = match (action.site, journeys) {
                (None, _) => 0,
                (Some(site), Some(costs)) => costs[site],
                (Some(_), None) => continue,
            };
            let cost = route.cost.saturating_add(journey).saturating_add(action.cost);
            let steps = route.steps + 1;
            if (cost, steps) > self.to_beat {
                continue;
            }
            self.packed.copy_from_slice(self.states.get(parent));
            self.packed[0] = packed.gives.stamped_on(first_word);
            if packed.gives_more {
                for (var, value) in problem.results(action, &self.state) {
                    self.packing.write(&mut self.packed, var.index(), value);
                }
            }
            self.arrive(
                problem,
                Route { cost, steps, parent: parent as u32, action: index as u32 },
            );
        }
    }

    /// Notes a route to the packed state, unless one as good is known.
    fn arrive(&mut self, problem: &Problem, route: Route) {
        let (number, length) = (self.states.intern(&self.packed), (route.cost, route.steps));
        match self.nodes.get_mut(number) {
            Some(known) if (known.route.cost, known.route.steps) <= length => return,
            // The estimate is not consistent, so even an expanded node may have to reopen.
            Some(known) => (known.route, known.is_open) = (route, true),
            None => {
                let is_goal = problem.goal.iter().all(|condition| match condition.var() {
                    Some(var) => condition.accepts(self.packing.read(&self.packed, var.index())),
                    None => {
                        self.packing.unpack(&self.packed, &mut self.next);
                        condition.holds(&self.next)
                    }
                });
                let prospect = if is_goal { Prospect::Goal } else { Prospect::Unjudged };
                self.nodes.push(Node { route, prospect, is_open: true });
            }
        }
        if self.nodes[number].prospect == Prospect::Goal {
            self.to_beat = self.to_beat.min(length);
        }
        self.arrivals.push(number);
    }

    /// Gives the work that it took.
    fn queue_arrival(&mut self, problem: &Problem, guide: &mut impl Guide, number: usize) -> Work {
        let (Node { route, prospect, .. }, mut work) = (&mut self.nodes[number], 0);
        if *prospect == Prospect::Unjudged && (route.cost, route.steps) < self.to_beat {
            self.packing.unpack(self.states.get(number), &mut self.next);
            let estimate = guide.estimate(problem, &self.next);
            (*prospect, work) =
                (estimate.map_or(Prospect::DeadEnd, Prospect::AtLeast), guide.work());
        }
        let (estimate, steps) = match *prospect {
            Prospect::Goal => (0, 0),
            Prospect::AtLeast(length) => length,
            Prospect::Unjudged | Prospect::DeadEnd => return work,
        };
        let least_cost = route.cost.saturating_add(estimate);
        let least_steps = route.steps.saturating_add(steps);
        self.queue.push(Reverse(Rank { least_cost, least_steps, estimate, number: number as u32 }));
        work
    }

    /// Closes the best open node, passing over entries that a better route has replaced.
    fn take_best(&mut self) -> Option<usize> {
        loop {
            let number = self.queue.pop()?.0.number as usize;
            if std::mem::take(&mut self.nodes[number].is_open) {
                return Some(number);
            }
        }
    }

    fn plan_to(&self, problem: &Problem, number: usize) -> Plan {
        let mut route = self.nodes[number].route;
        let mut plan = Plan { steps: Vec::with_capacity(route.steps as usize), cost: route.cost };
        while route.steps > 0 {
            plan.steps.push(problem.actions[route.action as usize].operator);
            route = self.nodes[route.parent as usize].route;
        }
        plan.steps.reverse();
        plan
    }
}

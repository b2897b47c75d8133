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

impl Node {
    /// The least length of a plan through it, if it has been judged and may have one.
    fn bound(self) -> Option<Length> {
        let (cost, steps) = match self.prospect {
            Prospect::Goal => (0, 0),
            Prospect::AtLeast(length) => length,
            Prospect::Unjudged | Prospect::DeadEnd => return None,
        };
        Some((self.route.cost.saturating_add(cost), self.route.steps.saturating_add(steps)))
    }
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
            to_beat: (Cost::MAX, u32::MAX),
            state: problem.start(),
            next: problem.start(),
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
            let Some((best, bound)) = self.take_best() else { break Outcome::Impossible };
            match self.nodes[best].prospect {
                Prospect::Goal => break Outcome::Found(self.plan_to(problem, best)),
                Prospect::Unjudged => {
                    self.judge(problem, guide, best);
                    meter.spend(4 + problem.variables.len() as Work / 8 + guide.work()).await;
                    continue;
                }
                _ if nodes == limit.nodes || meter.spent() > limit.work => {
                    break Outcome::BudgetSpent;
                }
                _ => {}
            }
            let arrivals = self.expand(problem, best, bound);
            nodes += 1;
            meter.spend(4 + problem.actions.len() as Work / 2 + 4 * arrivals).await;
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
        self.arrive(problem, Route::default(), (0, 0));
    }

    /// No plan through the parent beats `bound`. Gives how many successors it has.
    fn expand(&mut self, problem: &Problem, parent: usize, bound: Length) -> Work {
        let (route, mut arrivals) = (self.nodes[parent].route, 0);
        self.packing.unpack(self.states.get(parent), &mut self.state);
        let (journeys, first_word) = (problem.journeys(&self.state), self.states.get(parent)[0]);
        for index in 0..self.actions.len() {
            let packed = &self.actions[index];
            if !packed.needs.matches(first_word) {
                continue;
            }
            let action = problem.actions.get(index);
            let journey = match (action.site, journeys) {
                (None, _) => 0,
                (Some(site), Some(costs)) => costs[site],
                (Some(_), None) => continue,
            };
            let cost = route.cost.saturating_add(journey).saturating_add(action.cost);
            let steps = route.steps + 1;
            let holds = |condition: &Condition| condition.holds(&self.state);
            if (cost, steps) > self.to_beat
                || packed.needs_more && !action.conditions.iter().all(holds)
            {
                continue;
            }
            self.packed[0] = packed.gives.stamped_on(first_word);
            // Most states are one word, and copying nothing still takes a call.
            if self.packed.len() > 1 {
                self.packed[1..].copy_from_slice(&self.states.get(parent)[1..]);
            }
            if packed.gives_more {
                for (var, value) in problem.results(action, &self.state) {
                    self.packing.write(&mut self.packed, var.index(), value);
                }
            }
            let (parent, action) = (parent as u32, index as u32);
            self.arrive(problem, Route { cost, steps, parent, action }, bound);
            arrivals += 1;
        }
        arrivals
    }

    /// Notes a route to the packed state, unless one as good is known.
    fn arrive(&mut self, problem: &Problem, route: Route, bound: Length) {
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
        self.enqueue(number, bound);
    }

    /// An estimate is dear, so a state waits under its parent's bound until its turn comes.
    #[inline(always)]
    fn enqueue(&mut self, number: usize, bound: Length) {
        let node = self.nodes[number];
        let length = (node.route.cost, node.route.steps);
        let (least_cost, least_steps) = match (node.bound(), node.prospect) {
            (Some(own), _) => own,
            (None, Prospect::Unjudged) if length < self.to_beat => length.max(bound),
            (None, _) => return,
        };
        let (estimate, number) = (least_cost - node.route.cost, number as u32);
        self.queue.push(Reverse(Rank { least_cost, least_steps, estimate, number }));
    }

    fn judge(&mut self, problem: &Problem, guide: &mut impl Guide, number: usize) {
        self.packing.unpack(self.states.get(number), &mut self.next);
        let estimate = guide.estimate(problem, &self.next);
        let node = &mut self.nodes[number];
        (node.prospect, node.is_open) =
            (estimate.map_or(Prospect::DeadEnd, Prospect::AtLeast), true);
        self.enqueue(number, (0, 0));
    }

    /// Closes the best open node, passing over entries that a better route or an estimate has
    /// replaced. Gives its bound too.
    fn take_best(&mut self) -> Option<(usize, Length)> {
        loop {
            let Reverse(Rank { least_cost, least_steps, number, .. }) = self.queue.pop()?;
            let (node, bound) = (&mut self.nodes[number as usize], (least_cost, least_steps));
            let is_current = node.prospect == Prospect::Unjudged || node.bound() == Some(bound);
            if is_current && std::mem::take(&mut node.is_open) {
                return Some((number as usize, bound));
            }
        }
    }

    fn plan_to(&self, problem: &Problem, number: usize) -> Plan {
        let mut route = self.nodes[number].route;
        let mut plan = Plan { steps: Vec::with_capacity(route.steps as usize), cost: route.cost };
        while route.steps > 0 {
            plan.steps.push(problem.actions.get(route.action as usize).operator);
            route = self.nodes[route.parent as usize].route;
        }
        plan.steps.reverse();
        plan
    }
}

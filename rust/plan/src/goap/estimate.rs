//! A lower bound on the cost to the goal: h-max, counting how often a numeric change must repeat.
//!
//! Effort and journeys are bounded separately and then added, since no cost belongs to both.

use super::action::{Action, Change};
use super::problem::Problem;
use super::span::Span;
use super::subgoal::Subgoals;
use crate::{Cost, Value};

/// Marks what cannot be reached. Real bounds stop one short of it.
const NEVER: Cost = Cost::MAX;

/// Two independent lower bounds on reaching something.
#[derive(Clone, Copy, PartialEq)]
struct Bound {
    effort: Cost,
    journey: Cost,
}

impl Bound {
    const MET: Self = Self { effort: 0, journey: 0 };
    const UNMET: Self = Self { effort: NEVER, journey: NEVER };

    fn both(self, other: Self) -> Self {
        Self { effort: self.effort.max(other.effort), journey: self.journey.max(other.journey) }
    }

    fn either(self, other: Self) -> Self {
        Self { effort: self.effort.min(other.effort), journey: self.journey.min(other.journey) }
    }
}

/// Estimates any number of states without allocating.
pub struct Estimator<'problem> {
    problem: &'problem Problem<'problem>,
    subgoals: Subgoals<'problem>,
    /// For each action, the shortest journey to its site from anywhere that a teleport lands.
    shortcuts: Vec<Cost>,
    subgoal_bounds: Vec<Bound>,
    /// For each action, the bound on starting it that its ways were last tried with.
    action_bounds: Vec<Bound>,
}

impl<'problem> Estimator<'problem> {
    pub fn new(problem: &'problem Problem, spans: &[Span]) -> Self {
        let subgoals = Subgoals::new(problem, spans);
        Self {
            problem,
            shortcuts: shortcuts(problem),
            subgoal_bounds: vec![Bound::UNMET; subgoals.conditions.len()],
            action_bounds: vec![Bound::UNMET; problem.actions.len()],
            subgoals,
        }
    }

    /// At most the cost of any plan from this state, or nothing if there is provably none.
    pub fn estimate(&mut self, state: &[Value]) -> Option<Cost> {
        for (bound, condition) in self.subgoal_bounds.iter_mut().zip(&self.subgoals.conditions) {
            *bound = if condition.holds(state) { Bound::MET } else { Bound::UNMET };
        }
        self.action_bounds.fill(Bound::UNMET);
        let journeys = self.problem.journeys(state);
        while self.sweep(state, journeys) {}
        let goal = self.dearest(self.subgoals.of_goal());
        (goal.effort != NEVER).then(|| goal.effort.saturating_add(goal.journey))
    }

    /// Tries every action once, and says whether any bound fell.
    fn sweep(&mut self, state: &[Value], journeys: Option<&[Cost]>) -> bool {
        let mut fell = false;
        for (index, action) in self.problem.actions.iter().enumerate() {
            let mut start = self.dearest(self.subgoals.of_action(index));
            if let Some(site) = action.site {
                let direct = journeys.map_or(NEVER, |costs| costs[site].min(NEVER - 1));
                start.journey = start.journey.max(direct.min(self.shortcuts[index]));
            }
            if start.journey == NEVER || start == self.action_bounds[index] {
                continue;
            }
            self.action_bounds[index] = start;
            let done = start.effort.saturating_add(action.cost);
            for way in self.subgoals.ways(index) {
                let subgoal = way.subgoal;
                let old = self.subgoal_bounds[subgoal];
                if old.effort <= done && old.journey <= start.journey {
                    continue;
                }
                let Some(rest) = self.subgoals.effort_after(way, state) else { continue };
                let effort = done.saturating_add(rest).min(NEVER - 1);
                self.subgoal_bounds[subgoal] = old.either(Bound { effort, ..start });
                fell |= self.subgoal_bounds[subgoal] != old;
            }
        }
        fell
    }

    fn dearest(&self, subgoals: &[usize]) -> Bound {
        subgoals.iter().fold(Bound::MET, |bound, &subgoal| bound.both(self.subgoal_bounds[subgoal]))
    }
}

fn shortcuts(problem: &Problem) -> Vec<Cost> {
    let mut shortcuts = vec![NEVER; problem.actions.len()];
    let Some((location, table)) = problem.travel else { return shortcuts };
    let teleports = problem.actions.iter().filter(|action| action.teleports);
    let landings = teleports.flat_map(|action| &action.changes).filter(|(var, _)| *var == location);
    for (_, landing) in landings {
        for (shortcut, Action { site, .. }) in shortcuts.iter_mut().zip(&problem.actions) {
            let journey = match (landing, site) {
                (Change::Assign(place), Some(site)) => {
                    table.costs_from(*place).map_or(NEVER, |costs| costs[*site].min(NEVER - 1))
                }
                // A computed landing could be anywhere.
                _ => 0,
            };
            *shortcut = journey.min(*shortcut);
        }
    }
    shortcuts
}

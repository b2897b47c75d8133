//! A lower bound on the cost to the goal: h-max, counting how often a numeric change must repeat,
//! and adding up needs that no one action serves.
//!
//! Effort and journeys are bounded separately and then added, since no cost belongs to both.

use super::action::{Action, Change};
use super::astar::{Guide, Length};
use super::problem::Problem;
use super::subgoal::Subgoals;
use crate::{Cost, Value};

/// Marks what cannot be reached. Real bounds stop one short of it.
const NEVER: Cost = Cost::MAX;

/// A set of actions in one word. Past the 64th they share bits, so it may seem to hold too many,
/// which costs time and never a plan.
type Actions = u64;

fn only(action: usize) -> Actions {
    1 << (action % 64)
}

/// Lower bounds on meeting a subgoal.
#[derive(Clone, Copy, PartialEq)]
struct Bound {
    effort: Cost,
    /// The part of the effort that goes on actions which serve the subgoal directly.
    own_effort: Cost,
    journey: Cost,
}

impl Bound {
    const MET: Self = Self { effort: 0, own_effort: 0, journey: 0 };
    const UNMET: Self = Self { effort: NEVER, own_effort: NEVER, journey: NEVER };

    fn either(self, other: Self) -> Self {
        Self {
            effort: self.effort.min(other.effort),
            own_effort: self.own_effort.min(other.own_effort),
            journey: self.journey.min(other.journey),
        }
    }
}

#[derive(Clone, Copy)]
struct Standing {
    bound: Bound,
    served_by: Actions,
    needed_by: Actions,
}

/// Estimates any number of states without allocating.
pub struct Estimator {
    subgoals: Subgoals,
    standings: Vec<Standing>,
    /// For each action, the shortest journey to its site from anywhere that a teleport lands.
    shortcuts: Vec<Cost>,
}

impl Guide for Estimator {
    fn estimate(&mut self, problem: &Problem, state: &[Value]) -> Option<Length> {
        let mut useful = 0;
        for &subgoal in &self.subgoals.wanted {
            let standing = &mut self.standings[subgoal];
            let is_met = self.subgoals.conditions[subgoal].holds(state);
            standing.bound = if is_met { Bound::MET } else { Bound::UNMET };
            useful |= if is_met { 0 } else { standing.served_by };
        }
        let journeys = problem.journeys(state);
        let mut stale: Actions = useful;
        // Goes round and round the actions, trying those whose needs have got cheaper.
        while stale != 0 {
            let mut round = stale;
            while round != 0 {
                let mut action = round.trailing_zeros() as usize;
                round &= round - 1;
                stale &= !only(action);
                while action < problem.actions.len() {
                    stale |= useful & self.try_action(problem, action, state, journeys);
                    action += 64;
                }
            }
        }
        let (effort, journey) = self.all_of(self.subgoals.of_goal())?;
        Some((effort.saturating_add(journey), 1))
    }
}

impl Estimator {
    pub fn new(problem: &Problem, subgoals: Subgoals) -> Self {
        let unused = Standing { bound: Bound::UNMET, served_by: 0, needed_by: 0 };
        let mut standings = vec![unused; subgoals.conditions.len()];
        for action in 0..problem.actions.len() {
            subgoals
                .of_action(action)
                .iter()
                .for_each(|&need| standings[need].needed_by |= only(action));
            subgoals
                .ways(action)
                .iter()
                .for_each(|way| standings[way.subgoal].served_by |= only(action));
        }
        Self { subgoals, standings, shortcuts: shortcuts(problem) }
    }

    pub fn subgoals(&self) -> &Subgoals {
        &self.subgoals
    }

    /// Lowers the bounds on what an action serves, and gives the actions that gain by it.
    fn try_action(
        &mut self,
        problem: &Problem,
        index: usize,
        state: &[Value],
        journeys: Option<&[Cost]>,
    ) -> Actions {
        let Some((effort, mut journey)) = self.all_of(self.subgoals.of_action(index)) else {
            return 0;
        };
        let action = &problem.actions[index];
        if let Some(site) = action.site {
            let direct = journeys.map_or(NEVER, |costs| costs[site].min(NEVER - 1));
            journey = journey.max(direct.min(self.shortcuts[index]));
        }
        let mut gainers = 0;
        for way in self.subgoals.ways(index).iter().filter(|_| journey != NEVER) {
            let standing = &mut self.standings[way.subgoal];
            if standing.bound == Bound::MET {
                continue;
            }
            let Some(rest) = self.subgoals.effort_after(way, state) else { continue };
            let own_effort = action.cost.saturating_add(rest).min(NEVER - 1);
            let effort = effort.saturating_add(own_effort).min(NEVER - 1);
            let bound = standing.bound.either(Bound { effort, own_effort, journey });
            if bound != standing.bound {
                standing.bound = bound;
                gainers |= standing.needed_by;
            }
        }
        gainers
    }

    /// The least effort and the least journey that meet some subgoals, if all can be met.
    fn all_of(&self, subgoals: &[usize]) -> Option<(Cost, Cost)> {
        let (mut dearest, mut sum, mut farthest, mut counted): (Cost, Cost, Cost, Actions) =
            (0, 0, 0, 0);
        for &subgoal in subgoals {
            let Standing { bound, served_by, .. } = &self.standings[subgoal];
            if bound.effort == NEVER {
                return None;
            }
            (dearest, farthest) = (dearest.max(bound.effort), farthest.max(bound.journey));
            if bound.own_effort > 0 && counted & served_by == 0 {
                counted |= served_by;
                sum = sum.saturating_add(bound.own_effort);
            }
        }
        Some((dearest.max(sum), farthest))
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

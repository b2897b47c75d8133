//! The distinct conditions of a problem, and the ways in which each action works toward them.

use std::ops::Range;

use super::action::Change;
use super::problem::Problem;
use super::span::Span;
use crate::{Condition, Cost, Value, VarId};

/// How one action can be the first to make progress on a subgoal.
pub struct Way {
    pub subgoal: usize,
    progress: Progress,
}

enum Progress {
    /// It may meet the subgoal at once.
    Meets,
    /// It assigns a value that falls outside the range, from which other actions can carry on.
    Jumps(Value),
    /// It moves the variable by at most this much in each direction.
    Steps { up: u64, down: u64 },
}

/// The best that any action does at moving a variable in one direction.
#[derive(Clone, Copy)]
struct Pace {
    longest_step: u64,
    least_cost: Cost,
    /// The cost and step of the action that pays least for each unit.
    best_rate: (Cost, u64),
}

impl Pace {
    const STILL: Self = Self { longest_step: 0, least_cost: Cost::MAX, best_rate: (1, 0) };

    fn include(&mut self, cost: Cost, step: u64) {
        if step == 0 {
            return;
        }
        self.longest_step = self.longest_step.max(step);
        self.least_cost = self.least_cost.min(cost);
        let (best_cost, best_step) = self.best_rate;
        if u128::from(cost) * u128::from(best_step) < u128::from(best_cost) * u128::from(step) {
            self.best_rate = (cost, step);
        }
    }

    /// A lower bound on the cost of covering a distance. Some step must have been included.
    fn cost_of(self, distance: u64) -> Cost {
        let by_count = distance.div_ceil(self.longest_step).saturating_mul(self.least_cost);
        let by_rate = distance.saturating_mul(self.best_rate.0).div_ceil(self.best_rate.1);
        by_count.max(by_rate)
    }
}

/// Flat tables that link actions to the subgoals that they need and serve.
pub struct Subgoals<'problem> {
    pub conditions: Vec<&'problem Condition>,
    needs: Vec<usize>,
    goal_needs: Range<usize>,
    action_needs: Vec<Range<usize>>,
    ways: Vec<Way>,
    action_ways: Vec<Range<usize>>,
    /// For each variable, its pace up and its pace down.
    paces: Vec<[Pace; 2]>,
}

impl<'problem> Subgoals<'problem> {
    pub fn new(problem: &'problem Problem, spans: &[Span]) -> Self {
        let mut subgoals = Self {
            conditions: Vec::new(),
            needs: Vec::new(),
            goal_needs: 0..0,
            action_needs: Vec::with_capacity(problem.actions.len()),
            ways: Vec::new(),
            action_ways: Vec::with_capacity(problem.actions.len()),
            paces: vec![[Pace::STILL; 2]; problem.variables.len()],
        };
        subgoals.goal_needs = subgoals.add_needs(&problem.goal);
        for action in &problem.actions {
            let needs = subgoals.add_needs(&action.conditions);
            subgoals.action_needs.push(needs);
            for (var, change) in &action.changes {
                let Some((up, down)) = steps(*var, change, spans) else { continue };
                let [rising, falling] = &mut subgoals.paces[var.index()];
                rising.include(action.cost, up);
                falling.include(action.cost, down);
            }
        }
        for action in &problem.actions {
            let first = subgoals.ways.len();
            for (var, change) in &action.changes {
                subgoals.add_ways(*var, change, spans);
            }
            subgoals.action_ways.push(first..subgoals.ways.len());
        }
        subgoals
    }

    pub fn of_goal(&self) -> &[usize] {
        &self.needs[self.goal_needs.clone()]
    }

    pub fn of_action(&self, action: usize) -> &[usize] {
        &self.needs[self.action_needs[action].clone()]
    }

    pub fn ways(&self, action: usize) -> &[Way] {
        &self.ways[self.action_ways[action].clone()]
    }

    /// A lower bound on the effort that an unmet subgoal still takes once a way has been used,
    /// or nothing if that way makes no progress from this state.
    pub fn effort_after(&self, way: &Way, state: &[Value]) -> Option<Cost> {
        let Condition::Within(var, low, high) = *self.conditions[way.subgoal] else {
            return Some(0);
        };
        let value = state[var.index()];
        let is_short = value < low;
        match way.progress {
            Progress::Meets => Some(0),
            Progress::Jumps(to) => if is_short { to > value } else { to < value }.then_some(0),
            Progress::Steps { up, down } => {
                let [rising, falling] = self.paces[var.index()];
                let (step, pace, target) =
                    if is_short { (up, rising, low) } else { (down, falling, high) };
                (step > 0).then(|| pace.cost_of(value.abs_diff(target).saturating_sub(step)))
            }
        }
    }

    fn add_needs(&mut self, conditions: &'problem [Condition]) -> Range<usize> {
        let first = self.needs.len();
        for condition in conditions {
            let known = self.conditions.iter().position(|known| *known == condition);
            self.needs.push(known.unwrap_or(self.conditions.len()));
            self.conditions.extend(known.is_none().then_some(condition));
        }
        first..self.needs.len()
    }

    fn add_ways(&mut self, var: VarId, change: &Change, spans: &[Span]) {
        let can_step = self.paces[var.index()].iter().any(|pace| pace.longest_step > 0);
        let steps = steps(var, change, spans);
        for (subgoal, condition) in self.conditions.iter().enumerate() {
            let progress = match (condition, change, steps) {
                (Condition::Holds(formula), ..) if formula.reads(var) => Progress::Meets,
                _ if condition.var() != Some(var) => continue,
                (_, Change::Assign(value), _) if condition.accepts(*value) => Progress::Meets,
                (Condition::Within(..), Change::Assign(to), _) if can_step => Progress::Jumps(*to),
                (_, Change::Assign(_), _) => continue,
                (_, _, Some((up, down))) => Progress::Steps { up, down },
                (_, _, None) => Progress::Meets,
            };
            self.ways.push(Way { subgoal, progress });
        }
    }
}

/// The furthest that a change can move its variable up and down, if it adds to the old value.
fn steps(var: VarId, change: &Change, spans: &[Span]) -> Option<(u64, u64)> {
    let length = |bound: Value| match bound {
        Value::MIN | Value::MAX => u64::MAX,
        bound => bound.unsigned_abs(),
    };
    Span::drift(var, change, spans).map(|drift| (length(drift.high), length(drift.low)))
}

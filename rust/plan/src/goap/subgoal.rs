//! The distinct conditions of a problem, and the ways in which each action works toward them.

use smallvec::SmallVec;

use super::pace::Pace;
use crate::bits::Marks;
use crate::problem::{Change, Problem, Span};
use crate::runs::{Run, retain};
use crate::{Condition, Cost, Value, VarId};

/// How one action can be the first to make progress on a subgoal.
#[derive(Clone, Copy, Default)]
pub struct Way {
    pub subgoal: usize,
    progress: Progress,
}

#[derive(Clone, Copy, Default)]
enum Progress {
    /// It may meet the subgoal at once.
    #[default]
    Meets,
    /// It assigns a value that falls outside the range, from which other actions can carry on.
    Jumps(Value),
    /// It moves the variable by at most this much in each direction.
    Steps { up: u64, down: u64 },
}

impl Way {
    pub fn may_meet_at_once(&self) -> bool {
        matches!(self.progress, Progress::Meets)
    }
}

/// Flat tables that link actions to the subgoals that they need and serve.
pub struct Subgoals {
    pub conditions: Vec<Condition>,
    /// The needs of the goal and of each action, end to end.
    pub needs: Vec<usize>,
    goal_needs: Run,
    action_needs: Vec<Run>,
    ways: Vec<Way>,
    action_ways: Vec<Run>,
    /// For each variable, the subgoals that read it.
    readers: Vec<SmallVec<[usize; 2]>>,
    /// For each variable, its pace up and its pace down.
    paces: Vec<[Pace; 2]>,
}

impl Subgoals {
    pub fn new(problem: &Problem, spans: &[Span]) -> Self {
        let count = problem.actions.len();
        let mut subgoals = Self {
            conditions: Vec::with_capacity(2 * count),
            needs: Vec::with_capacity(4 * count),
            goal_needs: 0..0,
            action_needs: Vec::with_capacity(count),
            ways: Vec::with_capacity(4 * count),
            action_ways: Vec::with_capacity(count),
            readers: problem.variables.iter().map(|_| SmallVec::new()).collect(),
            paces: vec![[Pace::STILL; 2]; problem.variables.len()],
        };
        subgoals.goal_needs = subgoals.add_needs(&problem.goal);
        for action in problem.actions.iter() {
            let needs = subgoals.add_needs(action.conditions);
            subgoals.action_needs.push(needs);
            for (var, change) in action.changes {
                let Some((up, down)) = steps(*var, change, spans) else { continue };
                let [rising, falling] = &mut subgoals.paces[var.index()];
                rising.include(action.cost, up);
                falling.include(action.cost, down);
            }
        }
        for action in problem.actions.iter() {
            let first = subgoals.ways.len();
            for (var, change) in action.changes {
                subgoals.add_ways(*var, change, spans);
            }
            subgoals.action_ways.push(first..subgoals.ways.len());
        }
        subgoals.trim(spans);
        subgoals
    }

    /// Drops needs such as "has no wood" on chopping wood, which hold whenever the action is of use.
    fn trim(&mut self, spans: &[Span]) {
        let mut marks = Marks::from_elem(false, self.conditions.len());
        let wanted = marks.as_mut_slice();
        self.of_goal().iter().for_each(|&subgoal| wanted[subgoal] = true);
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for action in (0..self.action_ways.len()).rev() {
                for &need in self.of_action(action) {
                    let is_needed_for = |way: &Way| {
                        let [need, served] = [need, way.subgoal].map(|it| &self.conditions[it]);
                        wanted[way.subgoal] && !one_holds(need, served, spans)
                    };
                    if !wanted[need] && self.ways(action).iter().any(is_needed_for) {
                        (wanted[need], grew) = (true, true);
                    }
                }
            }
        }
        for (needs, ways) in self.action_needs.iter_mut().zip(&mut self.action_ways) {
            retain(&mut self.needs, needs, |need| wanted[*need]);
            retain(&mut self.ways, ways, |way| wanted[way.subgoal]);
        }
    }

    pub fn of_goal(&self) -> &[usize] {
        &self.needs[self.goal_needs.clone()]
    }

    pub fn of_action(&self, action: usize) -> &[usize] {
        &self.needs[self.run_of_needs(action)]
    }

    pub fn run_of_needs(&self, action: usize) -> Run {
        self.action_needs[action].clone()
    }

    pub fn ways(&self, action: usize) -> &[Way] {
        &self.ways[self.action_ways[action].clone()]
    }

    pub fn reading(&self, var: VarId) -> &[usize] {
        &self.readers[var.index()]
    }

    /// A lower bound on the effort that an unmet subgoal still takes once a way has been used,
    /// or nothing if that way makes no progress from this state.
    // Out of line, it leaves the registers to the estimate's loop.
    #[cold]
    pub fn effort_after(&self, way: &Way, state: &[Value]) -> Option<Cost> {
        let Condition::Within(var, low, high) = self.conditions[way.subgoal] else {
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

    fn add_needs(&mut self, conditions: &[Condition]) -> Run {
        let first = self.needs.len();
        for condition in conditions {
            let subgoal = self.find(condition).unwrap_or_else(|| self.add(condition));
            self.needs.push(subgoal);
        }
        first..self.needs.len()
    }

    fn find(&self, condition: &Condition) -> Option<usize> {
        let var = match condition {
            Condition::Within(var, ..) | Condition::Differs(var, _) => *var,
            Condition::Holds(formula) => formula.first_var()?,
        };
        self.reading(var).iter().copied().find(|&known| self.conditions[known] == *condition)
    }

    fn add(&mut self, condition: &Condition) -> usize {
        let subgoal = self.conditions.len();
        self.conditions.push(condition.clone());
        let mut reads = |var: VarId| {
            let readers = &mut self.readers[var.index()];
            if readers.last() != Some(&subgoal) {
                readers.push(subgoal);
            }
        };
        match condition {
            Condition::Within(var, ..) | Condition::Differs(var, _) => reads(*var),
            Condition::Holds(formula) => formula.each_var(&mut reads),
        }
        subgoal
    }

    fn add_ways(&mut self, var: VarId, change: &Change, spans: &[Span]) {
        let can_step = self.paces[var.index()].iter().any(|pace| !pace.is_still());
        let (span, steps) = (spans[var.index()], steps(var, change, spans));
        for &subgoal in &self.readers[var.index()] {
            let progress = match (&self.conditions[subgoal], change, steps) {
                (condition, Change::Assign(value), _) if condition.accepts(*value) => {
                    Progress::Meets
                }
                (Condition::Within(..), Change::Assign(to), _) if can_step => Progress::Jumps(*to),
                (_, Change::Assign(_), _) => continue,
                (&Condition::Within(_, low, high), _, Some((up, down))) => {
                    let can_help = (up > 0 && span.low < low) || (down > 0 && span.high > high);
                    if can_help { Progress::Steps { up, down } } else { continue }
                }
                _ => Progress::Meets,
            };
            self.ways.push(Way { subgoal, progress });
        }
    }
}

/// Whether two conditions test one flag, and no value of it fails both.
fn one_holds(one: &Condition, other: &Condition, spans: &[Span]) -> bool {
    one.var().filter(|&var| other.var() == Some(var)).is_some_and(|var| {
        let Span { low, high } = spans[var.index()];
        high.abs_diff(low) == 1
            && [low, high].iter().all(|&it| one.accepts(it) || other.accepts(it))
    })
}

/// The furthest that a change can move its variable up and down, if it adds to the old value.
fn steps(var: VarId, change: &Change, spans: &[Span]) -> Option<(u64, u64)> {
    let length = |bound: Value| match bound {
        Value::MIN | Value::MAX => u64::MAX,
        bound => bound.unsigned_abs(),
    };
    Span::drift(var, change, spans).map(|drift| (length(drift.high), length(drift.low)))
}

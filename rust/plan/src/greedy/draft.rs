//! A plan in the making, and the state that it leads to. Repeats are done by arithmetic, so five
//! thousand cost what five do.

use smallvec::SmallVec;

use super::gap::gap;
use crate::meter::Work;
use crate::problem::Problem;
use crate::{Condition, Cost, Plan, Value, VarId};

/// How often the size of a step may change within one run, as it does under compound interest.
const MOST_PACES: usize = 32;

type Steps = SmallVec<[(VarId, Value); 6]>;

#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Run {
        action: usize,
        times: u64,
    },
    /// The entries just before it, which are all runs, some more times over.
    Again {
        length: usize,
        times: u64,
    },
}

/// A point that a draft can go back to.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub entries: usize,
    trail: usize,
    cost: Cost,
    version: u64,
}

pub struct Draft<'p> {
    pub problem: &'p Problem<'p>,
    pub state: Vec<Value>,
    pub entries: Vec<Entry>,
    pub cost: Cost,
    /// The value that each change replaced.
    trail: Vec<(VarId, Value)>,
    /// Differs wherever the state may.
    pub version: u64,
    versions: u64,
    /// What has been done and not yet charged for.
    pub work: Work,
}

impl<'p> Draft<'p> {
    pub fn new(problem: &'p Problem<'p>) -> Self {
        Self {
            problem,
            state: problem.start(),
            entries: Vec::new(),
            cost: 0,
            trail: Vec::new(),
            version: 0,
            versions: 0,
            work: problem.variables.len() as Work / 8,
        }
    }

    pub fn mark(&self) -> Mark {
        let Self { cost, version, .. } = *self;
        Mark { entries: self.entries.len(), trail: self.trail.len(), cost, version }
    }

    pub fn go_back(&mut self, mark: Mark) {
        self.trail.drain(mark.trail..).rev().for_each(|(var, old)| self.state[var.index()] = old);
        self.entries.truncate(mark.entries);
        (self.cost, self.version) = (mark.cost, mark.version);
    }

    pub fn is_at_goal(&self) -> bool {
        self.problem.is_goal(&self.state)
    }

    /// The cost of the journey to an action, if it can be done now.
    pub fn way_to(&self, action: usize) -> Option<Cost> {
        let action = self.problem.actions.get(action);
        action.conditions.iter().all(|condition| condition.holds(&self.state)).then_some(())?;
        self.problem.journey(action.site.and_then(|_| self.problem.site_in(&self.state)), action)
    }

    /// What would be left of a gap after an action, whether or not it can be done now.
    pub fn gap_after(&mut self, action: usize, want: &Condition) -> u64 {
        let mark = self.mark();
        self.apply(action);
        let left = gap(want, &self.state);
        self.go_back(mark);
        left
    }

    /// Does an action up to `most` times, while it applies and each use serves `want`. Gives the count.
    pub fn run(&mut self, action: usize, most: u64, want: Option<&Condition>) -> u64 {
        let Some(journey) = self.way_to(action) else { return 0 };
        let mut times = 0;
        for _ in 0..MOST_PACES {
            let Some(steps) = (times < most).then(|| self.step(action, want)).flatten() else {
                break;
            };
            let is_steady = |draft: &mut Self| draft.step(action, want).as_ref() == Some(&steps);
            times += 1 + self.skip(&steps, most - times - 1, is_steady);
        }
        if times > 0 {
            let cost = self.problem.actions.get(action).cost.saturating_mul(times);
            self.add(Entry::Run { action, times }, cost.saturating_add(journey));
        }
        times
    }

    /// Does all the runs since a mark up to `most` more times, while they have the same effect.
    /// Gives the count.
    pub fn run_again(&mut self, since: Mark, most: u64) -> u64 {
        let lap = self.entries[since.entries..].to_vec();
        let (steps, cost) = (self.steps_since(since), self.cost - since.cost);
        let is_steady = |draft: &mut Self| {
            let mark = draft.mark();
            lap.iter().all(|&entry| draft.redo(entry)) && draft.steps_since(mark) == steps
        };
        let times = self.skip(&steps, most, is_steady);
        if times > 0 {
            self.add(Entry::Again { length: lap.len(), times }, cost.saturating_mul(times));
        }
        times
    }

    /// Does a run, and says whether all of it could be done.
    pub fn redo(&mut self, entry: Entry) -> bool {
        matches!(entry, Entry::Run { action, times } if self.run(action, times, None) == times)
    }

    /// The first steps, each checked in turn, and whether they reach the goal.
    pub fn first_steps(&self, most: usize) -> (Plan, bool) {
        let (mut plan, mut state) = (Plan::default(), self.problem.start());
        let entries = self.entries.iter().enumerate().flat_map(|(at, entry)| match *entry {
            Entry::Run { .. } => std::iter::repeat_n(&self.entries[at..=at], 1),
            Entry::Again { length, times } => {
                std::iter::repeat_n(&self.entries[at - length..at], times.min(most as u64) as usize)
            }
        });
        let actions = entries.flatten().flat_map(|entry| match *entry {
            Entry::Run { action, times } => {
                std::iter::repeat_n(action, times.min(most as u64) as usize)
            }
            Entry::Again { .. } => std::iter::repeat_n(0, 0),
        });
        for action in actions.take(most) {
            let next = self.problem.advance(action, &state);
            let Some((cost, next)) = next.filter(|_| !self.problem.is_goal(&state)) else { break };
            plan.steps.push(self.problem.actions.get(action).operator);
            (plan.cost, state) = (plan.cost.saturating_add(cost), next);
        }
        (plan, self.problem.is_goal(&state))
    }

    fn add(&mut self, entry: Entry, cost: Cost) {
        self.entries.push(entry);
        self.versions += 1;
        (self.cost, self.version) = (self.cost.saturating_add(cost), self.versions);
    }

    /// Uses an action once, if it applies and is of use, and gives how far it moved each variable.
    fn step(&mut self, action: usize, want: Option<&Condition>) -> Option<Steps> {
        let conditions = self.problem.actions.get(action).conditions;
        conditions.iter().all(|condition| condition.holds(&self.state)).then_some(())?;
        let (mark, before) = (self.mark(), want.map(|want| gap(want, &self.state)));
        self.apply(action);
        if want.is_some_and(|want| Some(gap(want, &self.state)) >= before) {
            self.go_back(mark);
            return None;
        }
        Some(self.steps_since(mark))
    }

    fn apply(&mut self, action: usize) {
        let results: Steps =
            self.problem.results(self.problem.actions.get(action), &self.state).collect();
        results.into_iter().for_each(|(var, value)| self.set(var, value));
        self.work += 3;
    }

    fn set(&mut self, var: VarId, value: Value) {
        self.trail.push((var, std::mem::replace(&mut self.state[var.index()], value)));
    }

    fn steps_since(&self, mark: Mark) -> Steps {
        let mut steps = Steps::from_slice(&self.trail[mark.trail..]);
        steps.sort_by_key(|(var, _)| *var);
        steps.dedup_by_key(|(var, _)| *var);
        steps.retain(|(var, value)| {
            *value = self.state[var.index()].saturating_sub(*value);
            *value != 0
        });
        steps
    }

    /// Takes the same steps up to `most` times at a stroke, and gives the count. Only the first
    /// and the last are tested, which is exact for linear rules. `first_steps` catches the rest.
    fn skip(&mut self, steps: &Steps, most: u64, is_steady: impl Fn(&mut Self) -> bool) -> u64 {
        let mut allows = |times: u64| {
            let mark = self.mark();
            let allows = self.shift(steps, times - 1) && is_steady(self);
            self.go_back(mark);
            allows
        };
        if most == 0 || !allows(1) {
            return 0;
        }
        let (mut good, mut bad) = if allows(most) { (most, most) } else { (1, most) };
        while bad - good > 1 {
            let middle = (good + (bad - good) / 2).min(good.saturating_mul(4));
            *(if allows(middle) { &mut good } else { &mut bad }) = middle;
        }
        self.shift(steps, good);
        good
    }

    /// Says whether every variable stays in its range.
    fn shift(&mut self, steps: &Steps, times: u64) -> bool {
        steps.iter().all(|&(var, by)| {
            let moved = i128::from(self.state[var.index()]) + i128::from(by) * i128::from(times);
            let variable = &self.problem.variables[var.index()];
            let moved = Value::try_from(moved).ok().filter(|&it| variable.clamp(it) == it);
            moved.map(|moved| self.set(var, moved)).is_some()
        })
    }
}

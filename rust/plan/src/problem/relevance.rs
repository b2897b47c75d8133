//! Backward relevance: which actions and variables can bring the goal nearer.
//!
//! An action is dropped only if the state before it is at least as good as the state after it,
//! for the goal and for every action that is kept. Leaving it out of a plan then costs nothing.
//! A condition that the kept actions cannot break asks nothing of any other.

use smallvec::SmallVec;

use super::Problem;
use super::action::{Action, Change};
use super::reach::Reach;
use super::span::Span;
use super::threats::Threats;
use super::wish::Wish;
use crate::bits::Marks;
use crate::meter::{Meter, Work};
use crate::{Condition, VarId};

/// Marks for what the search must keep.
pub struct Relevance {
    pub actions: Marks,
    pub variables: Marks,
}

impl Relevance {
    /// Works back from the goal. Conditions that always hold must have been dropped.
    pub async fn trace(
        problem: &Problem<'_>,
        reach: &Reach,
        threats: &mut Threats,
        meter: &Meter,
    ) -> Self {
        let mut needs = Needs {
            problem,
            spans: &reach.spans,
            variables: problem.variables.iter().map(|_| Need::default()).collect(),
            safe: problem.goal.iter().collect(),
            travels: false,
            grew: true,
        };
        let mut actions = Marks::from_elem(false, problem.actions.len());
        // Authors write chains in either order, so the sweeps go both ways.
        let mut is_backward = false;
        while std::mem::take(&mut needs.grew) {
            is_backward = !is_backward;
            needs.sweep(&mut actions, threats, is_backward);
            meter.spend(3 * actions.len() as Work).await;
        }
        let mut variables: Marks = needs.variables.iter().map(|need| need.wish.is_any()).collect();
        if let Some((location, _)) = problem.travel {
            variables[location.index()] |= needs.travels;
        }
        Self { actions, variables }
    }
}

/// What is asked of one variable.
#[derive(Default)]
struct Need<'problem> {
    wish: Wish,
    /// Whether arithmetic reads it. If not, a value that passes none of `tests` is of no use.
    is_read: bool,
    tests: SmallVec<[&'problem Condition; 4]>,
}

struct Needs<'problem> {
    problem: &'problem Problem<'problem>,
    spans: &'problem [Span],
    variables: Vec<Need<'problem>>,
    /// What the goal and the kept actions ask for, but nothing threatens yet.
    safe: Vec<&'problem Condition>,
    /// Whether a kept action has a site.
    travels: bool,
    grew: bool,
}

impl<'problem> Needs<'problem> {
    /// Looks at every action once, and marks those that turn out to be of use.
    fn sweep(&mut self, kept: &mut [bool], threats: &mut Threats, is_backward: bool) {
        let mut safe = std::mem::take(&mut self.safe);
        safe.extract_if(.., |it| !threats.spare(it)).for_each(|it| self.require(it));
        for turn in 0..kept.len() {
            let index = if is_backward { kept.len() - 1 - turn } else { turn };
            let action = self.problem.actions.get(index);
            if !kept[index] {
                if !self.is_served_by(action) {
                    continue;
                }
                (kept[index], self.grew) = (true, true);
                self.travels |= action.site.is_some();
                for condition in action.conditions {
                    if threats.spare(condition) {
                        safe.push(condition);
                    } else {
                        self.require(condition);
                    }
                }
            }
            self.pass_through(action);
            self.grew |= threats.include(self.problem, index, self.spans);
        }
        self.safe = safe;
    }

    /// A journey never shortens a later one, so arriving counts only where the location is tested
    /// or read. A teleport can shorten any journey.
    fn is_served_by(&self, action: Action) -> bool {
        (action.teleports && self.travels)
            || action.changes.iter().any(|(var, change)| self.is_helped_by(*var, change))
    }

    fn is_helped_by(&self, var: VarId, change: &Change) -> bool {
        let need = &self.variables[var.index()];
        if !need.wish.is_any() {
            return false;
        }
        let beats = |from: Span, to: Span| {
            (need.wish.more && to.high > from.low) || (need.wish.less && to.low < from.high)
        };
        let span = self.spans[var.index()];
        match (change, Span::drift(var, change, self.spans)) {
            (Change::Assign(value), _) if need.is_read => beats(span, Span::point(*value)),
            (Change::Assign(value), _) => need.tests.iter().any(|test| test.accepts(*value)),
            (Change::Compute(formula), None) => beats(span, Span::of(formula, self.spans)),
            (_, drift) => drift.is_some_and(|drift| beats(Span::point(0), drift)),
        }
    }

    fn require(&mut self, condition: &'problem Condition) {
        let (var, wish) = match *condition {
            Condition::Within(var, low, high) => {
                let span = self.spans[var.index()];
                (var, Wish { more: span.low < low, less: span.high > high })
            }
            Condition::Differs(var, value) => {
                let span = self.spans[var.index()];
                (var, Wish { more: span.high > value, less: span.low < value })
            }
            Condition::Holds(ref formula) => {
                let spans = self.spans;
                return Wish::MORE
                    .pass_to_size(formula, spans, &mut |var, it| self.note_read(var, it));
            }
        };
        let need = &mut self.variables[var.index()];
        need.wish = need.wish.or(wish);
        // Many actions ask for the same thing.
        if need.tests.last() != Some(&condition) {
            need.tests.push(condition);
        }
    }

    /// What is wished of a kept action's results is wished of whatever they are computed from.
    fn pass_through(&mut self, action: Action) {
        let spans = self.spans;
        for (var, change) in action.changes {
            match change {
                Change::Assign(_) => {}
                Change::Shift(_) => {
                    let wish = self.wish_for(*var);
                    if wish.is_any() && !spans[var.index()].is_point() {
                        self.note_read(*var, wish);
                    }
                }
                Change::Compute(formula) => {
                    self.wish_for(*var)
                        .pass_to(formula, spans, &mut |var, it| self.note_read(var, it));
                }
            }
        }
    }

    fn wish_for(&self, var: VarId) -> Wish {
        let sets_out_from_here = self.travels && self.problem.travel.is_some_and(|it| it.0 == var);
        if sets_out_from_here { Wish::EITHER } else { self.variables[var.index()].wish }
    }

    fn note_read(&mut self, var: VarId, wish: Wish) {
        let need = &mut self.variables[var.index()];
        self.grew |= !need.is_read || need.wish.or(wish) != need.wish;
        (need.is_read, need.wish) = (true, need.wish.or(wish));
    }
}

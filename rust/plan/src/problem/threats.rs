//! What the relevant actions can do to each variable before the goal is reached.
//!
//! Someone who can already afford a plot need not weigh the ways to earn gold: the only action
//! that spends it also ends the plan.

use super::Problem;
use super::action::{Action, Change};
use super::span::Span;
use crate::bits::Marks;
use crate::{Condition, VarId};

/// Bounds on each variable, over the states that the actions included so far pass through.
pub struct Threats {
    spans: Vec<Span>,
    /// The actions whose changes are within the spans, and need no second look.
    included: Marks,
}

impl Threats {
    /// For plans that end as soon as the goal holds. No action has been included yet.
    pub fn none(problem: &Problem) -> Self {
        Self::new(problem, problem.variables.iter().map(|it| Span::point(it.start)).collect())
    }

    /// For plans whose steps may come in any order.
    pub fn all(problem: &Problem) -> Self {
        Self::new(problem, vec![Span::ANY; problem.variables.len()])
    }

    fn new(problem: &Problem, spans: Vec<Span>) -> Self {
        Self { spans, included: Marks::from_elem(false, problem.actions.len()) }
    }

    /// Whether a condition holds at the start, and cannot be broken.
    #[inline]
    pub fn spare(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Within(var, ..) | Condition::Differs(var, _) => {
                holds_throughout(condition, self.spans[var.index()])
            }
            Condition::Holds(ref formula) => !Span::of(formula, &self.spans).contains(0),
        }
    }

    /// Takes in an action, given what is reachable at all. Says whether any bound gave way.
    #[inline]
    pub fn include(&mut self, problem: &Problem, index: usize, reachable: &[Span]) -> bool {
        if self.included[index] {
            return false;
        }
        let action = problem.actions.get(index);
        if problem.goal.iter().all(|condition| self.holds_after(problem, action, condition)) {
            return false;
        }
        self.included[index] = true;
        let mut grew = false;
        for (var, change) in action.changes {
            let (old, limit) = (self.spans[var.index()], reachable[var.index()]);
            let new = match (change, Span::drift(*var, change, reachable)) {
                (Change::Assign(value), _) => Span::point(*value),
                (_, None) => limit,
                (_, Some(drift)) => Span {
                    low: if drift.low < 0 { limit.low } else { old.low },
                    high: if drift.high > 0 { limit.high } else { old.high },
                },
            };
            self.spans[var.index()] = old.including(new.low).including(new.high);
            grew |= self.spans[var.index()] != old;
        }
        grew
    }

    fn holds_after(&self, problem: &Problem, action: Action, condition: &Condition) -> bool {
        let span = condition.var().and_then(|var| self.span_after(problem, action, var));
        span.is_some_and(|span| holds_throughout(condition, span))
    }

    fn span_after(&self, problem: &Problem, action: Action, var: VarId) -> Option<Span> {
        let before = self.spans[var.index()];
        match action.change_to(var) {
            None => Some(before),
            Some(Change::Assign(value)) => Some(Span::point(*value)),
            Some(Change::Shift(by)) => {
                let [low, high] = [before.low, before.high]
                    .map(|end| problem.variables[var.index()].clamp(end.saturating_add(*by)));
                Some(Span { low, high })
            }
            Some(Change::Compute(_)) => None,
        }
    }
}

pub fn holds_throughout(condition: &Condition, span: Span) -> bool {
    match *condition {
        Condition::Within(_, low, high) => low <= span.low && span.high <= high,
        Condition::Differs(_, value) => !span.contains(value),
        Condition::Holds(_) => false,
    }
}

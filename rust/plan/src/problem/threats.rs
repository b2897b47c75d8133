//! What the relevant actions can do to each variable before the goal is reached.
//!
//! Someone who can already afford a plot need not weigh the ways to earn gold: the only action
//! that spends it also ends the plan.

use super::Problem;
use super::action::{Action, Change};
use super::span::Span;
use crate::{Condition, VarId};

/// Bounds on each variable, over the states that the actions included so far pass through.
pub struct Threats(Vec<Span>);

impl Threats {
    /// For plans that end as soon as the goal holds. No action has been included yet.
    pub fn none(problem: &Problem) -> Self {
        Self(problem.variables.iter().map(|variable| Span::point(variable.start)).collect())
    }

    /// For plans whose steps may come in any order.
    pub fn all(problem: &Problem) -> Self {
        Self(vec![Span::ANY; problem.variables.len()])
    }

    /// Whether a condition holds at the start, and cannot be broken.
    pub fn spare(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Within(var, ..) | Condition::Differs(var, _) => {
                holds_throughout(condition, self.0[var.index()])
            }
            Condition::Holds(ref formula) => !Span::of(formula, &self.0).contains(0),
        }
    }

    /// Takes in an action, given what is reachable at all. Says whether any bound gave way.
    pub fn include(&mut self, problem: &Problem, action: Action, reachable: &[Span]) -> bool {
        if problem.goal.iter().all(|condition| self.holds_after(problem, action, condition)) {
            return false;
        }
        let mut grew = false;
        for (var, change) in action.changes {
            let (old, limit) = (self.0[var.index()], reachable[var.index()]);
            let new = match (change, Span::drift(*var, change, reachable)) {
                (Change::Assign(value), _) => Span::point(*value),
                (_, None) => limit,
                (_, Some(drift)) => Span {
                    low: if drift.low < 0 { limit.low } else { old.low },
                    high: if drift.high > 0 { limit.high } else { old.high },
                },
            };
            self.0[var.index()] = old.including(new.low).including(new.high);
            grew |= self.0[var.index()] != old;
        }
        grew
    }

    fn holds_after(&self, problem: &Problem, action: Action, condition: &Condition) -> bool {
        let span = condition.var().and_then(|var| self.span_after(problem, action, var));
        span.is_some_and(|span| holds_throughout(condition, span))
    }

    fn span_after(&self, problem: &Problem, action: Action, var: VarId) -> Option<Span> {
        let before = self.0[var.index()];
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

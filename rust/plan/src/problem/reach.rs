//! Forward reachability: which values each variable could ever take, if nothing were used up.

use super::Problem;
use super::action::{Action, Change};
use super::span::Span;
use crate::meter::{Meter, Work};
use crate::{Condition, Value, VarId, Variable};

/// How often formulas may stretch a span before it jumps to its limit. `x *= 2` never settles.
const STRETCHES: u8 = 4;

/// A superset of the values that each variable takes in any reachable state.
pub struct Reach {
    pub spans: Vec<Span>,
    /// The values strictly inside each span, for as long as only constants have been assigned.
    inner: Vec<Option<Vec<Value>>>,
    stretches: Vec<u8>,
}

impl Reach {
    /// Finds the reachable values, and drops the actions that can never apply.
    pub async fn explore(problem: &mut Problem<'_>, meter: &Meter) -> Self {
        let count = problem.variables.len();
        let mut reach = Self {
            spans: problem.variables.iter().map(|variable| Span::point(variable.start)).collect(),
            inner: vec![Some(Vec::new()); count],
            stretches: vec![0; count],
        };
        let mut applies = vec![false; problem.actions.len()];
        let mut growing = true;
        while std::mem::take(&mut growing) {
            for (action, applies) in problem.actions.iter().zip(&mut applies) {
                let is_new = !*applies && reach.may_apply(problem, action);
                *applies |= is_new;
                for (var, change) in action.changes {
                    // Only a formula can give more on a second look.
                    if is_new || (*applies && matches!(change, Change::Compute(_))) {
                        growing |=
                            reach.grow(*var, &problem.variables[var.index()], change, action);
                    }
                }
            }
            meter.spend(problem.actions.len() as Work).await;
        }
        problem.actions.keep(&applies);
        reach
    }

    /// False only if the condition holds in no reachable state.
    pub fn may_hold(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Within(var, low, high) => self.meets(var, low, high),
            Condition::Differs(var, value) => self.spans[var.index()] != Span::point(value),
            Condition::Holds(ref formula) => Span::of(formula, &self.spans) != Span::point(0),
        }
    }

    /// True only if the condition holds in every reachable state.
    pub fn always_holds(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Within(var, low, high) => {
                let span = self.spans[var.index()];
                low <= span.low && span.high <= high
            }
            Condition::Differs(var, value) => !self.meets(var, value, value),
            Condition::Holds(ref formula) => !Span::of(formula, &self.spans).contains(0),
        }
    }

    /// The spans of the variables that are marked.
    pub fn project(self, variables: &[bool]) -> Vec<Span> {
        self.spans
            .into_iter()
            .zip(variables)
            .filter_map(|(span, kept)| kept.then_some(span))
            .collect()
    }

    fn meets(&self, var: VarId, low: Value, high: Value) -> bool {
        let span = self.spans[var.index()];
        match &self.inner[var.index()] {
            Some(inner) => {
                [span.low, span.high].iter().chain(inner).any(|value| (low..=high).contains(value))
            }
            None => low.max(span.low) <= high.min(span.high),
        }
    }

    fn may_apply(&self, problem: &Problem, action: Action) -> bool {
        let may_set_out = || {
            problem.travel.is_some_and(|(var, table)| {
                table.sites.iter().any(|&site| self.meets(var, site, site))
            })
        };
        action.conditions.iter().all(|condition| self.may_hold(condition))
            && (action.site.is_none() || may_set_out())
    }

    /// Takes in all that a change can give, and says whether any of it was new.
    fn grow(&mut self, var: VarId, variable: &Variable, change: &Change, action: Action) -> bool {
        let index = var.index();
        let old = self.spans[index];
        let mut new = match change {
            Change::Assign(value) => return self.add_value(var, *value),
            // A shift may repeat for as long as the action's own condition allows.
            Change::Shift(by) => match (by.signum(), allowed_span(action, var)) {
                (1, allowed) => old.including(allowed.high.saturating_add(*by)),
                (-1, allowed) => old.including(allowed.low.saturating_add(*by)),
                _ => return false,
            },
            Change::Compute(formula) => {
                let result = Span::of(formula, &self.spans);
                let mut new = old.including(result.low).including(result.high);
                if let Some(drift) = Span::drift(var, change, &self.spans) {
                    new.low = if drift.low < 0 { Value::MIN } else { old.low };
                    new.high = if drift.high > 0 { Value::MAX } else { old.high };
                }
                new
            }
        };
        new = Span { low: variable.clamp(new.low), high: variable.clamp(new.high) };
        if new != old && matches!(change, Change::Compute(_)) {
            if self.stretches[index] < STRETCHES {
                self.stretches[index] += 1;
            } else {
                new.low = if new.low < old.low { variable.min } else { old.low };
                new.high = if new.high > old.high { variable.max } else { old.high };
            }
        }
        self.spans[index] = new;
        self.inner[index].take().is_some() || new != old
    }

    fn add_value(&mut self, var: VarId, value: Value) -> bool {
        if self.meets(var, value, value) {
            return false;
        }
        let span = &mut self.spans[var.index()];
        if let Some(inner) = &mut self.inner[var.index()]
            && !span.is_point()
        {
            // Either the value lies inside, or the end that it passes now does.
            inner.push(value.clamp(span.low, span.high));
        }
        *span = span.including(value);
        true
    }
}

/// The values of a variable at which an action's conditions let it apply.
fn allowed_span(action: Action, var: VarId) -> Span {
    let range = action.conditions.iter().find_map(|condition| match *condition {
        Condition::Within(tested, low, high) if tested == var => Some(Span { low, high }),
        _ => None,
    });
    range.unwrap_or(Span::ANY)
}

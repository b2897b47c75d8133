//! Forward reachability: which values each variable could ever take, if nothing were used up.

use super::Problem;
use super::action::{Action, Change};
use super::span::Span;
use crate::bits::Marks;
use crate::meter::{Meter, Work};
use crate::{Condition, Formula, Value, VarId};

/// How often formulas may stretch a span before it jumps to its limit. `x *= 2` never settles.
const STRETCHES: u8 = 4;

/// A superset of the values that each variable takes in any reachable state.
pub struct Reach {
    pub spans: Vec<Span>,
    growth: Vec<Growth>,
}

/// How a variable's span came to be.
struct Growth {
    /// The values strictly inside it, for as long as only constants have been assigned.
    inner: Option<Vec<Value>>,
    stretches: u8,
}

impl Reach {
    /// Finds the reachable values, and drops the actions that can never apply.
    pub async fn explore(problem: &mut Problem<'_>, meter: &Meter) -> Self {
        let variables = problem.variables.iter();
        let mut reach = Self {
            spans: variables.clone().map(|variable| Span::point(variable.start)).collect(),
            growth: variables.map(|_| Growth { inner: Some(Vec::new()), stretches: 0 }).collect(),
        };
        let mut applies = Marks::from_elem(false, problem.actions.len());
        let mut growing = true;
        while growing {
            growing = reach.sweep(problem, &mut applies);
            meter.spend(problem.actions.len() as Work).await;
        }
        problem.actions.keep(&applies);
        reach
    }

    /// Tries every action once, and says whether any gave something new.
    fn sweep(&mut self, problem: &Problem, applies: &mut [bool]) -> bool {
        let mut grew = false;
        for (action, applies) in problem.actions.iter().zip(applies) {
            let is_new = !*applies && self.may_apply(problem, action);
            *applies |= is_new;
            if !*applies {
                continue;
            }
            // Only a formula can give more on a second look.
            for (var, change) in action.changes {
                grew |= match *change {
                    Change::Assign(value) => is_new && self.add_value(*var, value),
                    Change::Shift(by) => is_new && self.shift(problem, *var, by, action),
                    Change::Compute(ref formula) => self.compute(problem, *var, formula),
                };
            }
        }
        grew
    }

    /// False only if the condition holds in no reachable state.
    #[inline]
    pub fn may_hold(&self, condition: &Condition) -> bool {
        match *condition {
            Condition::Within(var, low, high) => self.meets(var, low, high),
            Condition::Differs(var, value) => self.spans[var.index()] != Span::point(value),
            Condition::Holds(ref formula) => Span::of(formula, &self.spans) != Span::point(0),
        }
    }

    /// True only if the condition holds in every reachable state.
    #[inline]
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
        let is_within = |value: &Value| (low..=high).contains(value);
        is_within(&span.low)
            || is_within(&span.high)
            || match &self.growth[var.index()].inner {
                Some(inner) => inner.iter().any(is_within),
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

    /// A shift may repeat for as long as the action's own condition allows.
    fn shift(&mut self, problem: &Problem, var: VarId, by: Value, action: Action) -> bool {
        let from = match by.signum() {
            1 => allowed_span(action, var).high,
            -1 => allowed_span(action, var).low,
            _ => return false,
        };
        let furthest = problem.variables[var.index()].clamp(from.saturating_add(by));
        self.fill(var, self.spans[var.index()].including(furthest))
    }

    fn compute(&mut self, problem: &Problem, var: VarId, formula: &Formula) -> bool {
        let (old, variable) = (self.spans[var.index()], &problem.variables[var.index()]);
        let result = match Span::drift_of(var, formula, &self.spans) {
            Some(drift) => Span {
                low: if drift.low < 0 { Value::MIN } else { old.low },
                high: if drift.high > 0 { Value::MAX } else { old.high },
            },
            None => Span::of(formula, &self.spans),
        };
        let mut new =
            old.including(variable.clamp(result.low)).including(variable.clamp(result.high));
        let stretches = &mut self.growth[var.index()].stretches;
        if *stretches == STRETCHES {
            new.low = if new.low < old.low { variable.min } else { old.low };
            new.high = if new.high > old.high { variable.max } else { old.high };
        } else if new != old {
            *stretches += 1;
        }
        self.fill(var, new)
    }

    /// Lets a variable take every value in a span, and says whether that is new.
    fn fill(&mut self, var: VarId, span: Span) -> bool {
        let old = std::mem::replace(&mut self.spans[var.index()], span);
        self.growth[var.index()].inner.take().is_some() || span != old
    }

    fn add_value(&mut self, var: VarId, value: Value) -> bool {
        if self.meets(var, value, value) {
            return false;
        }
        let span = &mut self.spans[var.index()];
        if let Some(inner) = &mut self.growth[var.index()].inner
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

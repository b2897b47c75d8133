//! Splitting conditions and effects into cases, in each of which every formula is a constant.

use std::collections::BTreeMap;

use super::{Inexpressible, Obstacle};
use crate::problem::{Action, Change, Problem, Span};
use crate::{Binary, Condition, Formula, Value, VarId};

/// How often the formulas of one action, or of the goal, may be split.
const MOST_SPLITS: u32 = 8192;
/// How many new values formulas may give to one variable.
const MOST_COMPUTED_VALUES: u32 = 256;

#[derive(Clone, Default, PartialEq)]
pub struct Case {
    /// The values that each variable may have. One that may have any is left out.
    pub needs: BTreeMap<VarId, Vec<Value>>,
    pub assigns: Vec<(VarId, Value)>,
}

pub struct Splitter<'problem> {
    problem: &'problem Problem<'problem>,
    spans: &'problem [Span],
    /// The values that each variable can take, sorted.
    domains: Vec<Vec<Value>>,
    splits: u32,
}

impl<'problem> Splitter<'problem> {
    pub fn new(problem: &'problem Problem, spans: &'problem [Span]) -> Self {
        let domains = problem.variables.iter().map(|variable| vec![variable.start]).collect();
        let mut splitter = Self { problem, spans, domains, splits: 0 };
        for (var, change) in problem.actions.iter().flat_map(|action| action.changes) {
            if let Change::Assign(value) = change {
                splitter.admit(*var, *value);
            }
        }
        splitter
    }

    /// The cases of every action, each with the action's index. It also completes the domains.
    pub fn actions(&mut self) -> Result<Vec<(usize, Case)>, Inexpressible> {
        let mut computed = vec![0; self.domains.len()];
        loop {
            let mut cases = Vec::new();
            let mut grew = false;
            for (index, action) in self.problem.actions.iter().enumerate() {
                let refusal = too_many_cases(Some(action.operator));
                for case in self.action(action).ok_or(refusal)? {
                    for &(var, value) in &case.assigns {
                        if self.admit(var, value) {
                            grew = true;
                            computed[var.index()] += 1;
                        }
                        if computed[var.index()] > MOST_COMPUTED_VALUES {
                            return Err(refusal);
                        }
                    }
                    cases.push((index, case));
                }
            }
            if !grew {
                return Ok(cases);
            }
        }
    }

    /// The cases in which the goal holds. [`Self::actions`] must come first.
    pub fn goal(&mut self) -> Result<Vec<Case>, Inexpressible> {
        self.conditions(&self.problem.goal, Case::default()).ok_or(too_many_cases(None))
    }

    /// Adds a value to a variable's domain, and says whether it was new.
    fn admit(&mut self, var: VarId, value: Value) -> bool {
        let domain = &mut self.domains[var.index()];
        domain.binary_search(&value).map_err(|place| domain.insert(place, value)).is_err()
    }

    fn action(&mut self, action: Action) -> Option<Vec<Case>> {
        let mut start = Case::default();
        if let (Some(_), Some((location, table))) = (action.site, self.problem.travel)
            && !self.narrow(&mut start, location, |place| table.sites.contains(&place))
        {
            return Some(Vec::new());
        }
        let mut cases = self.conditions(action.conditions, start)?;
        for (var, change) in action.changes {
            match change {
                Change::Assign(value) => {
                    cases.iter_mut().for_each(|case| case.assigns.push((*var, *value)));
                }
                // Any shift but zero has been refused.
                Change::Shift(_) => {}
                Change::Compute(formula) => {
                    let mut results = Vec::new();
                    for case in cases.drain(..) {
                        self.evaluate(formula, case, &mut results)?;
                    }
                    for (mut case, result) in results {
                        let value = self.problem.variables[var.index()].clamp(result);
                        // A value outside the span can only come from a state that is never reached.
                        if self.spans[var.index()].contains(value) {
                            case.assigns.push((*var, value));
                            cases.push(case);
                        }
                    }
                }
            }
        }
        Some(cases)
    }

    fn conditions(&mut self, conditions: &[Condition], mut case: Case) -> Option<Vec<Case>> {
        self.splits = 0;
        for condition in conditions {
            if let Some(var) = condition.var()
                && !self.narrow(&mut case, var, |value| condition.accepts(value))
            {
                return Some(Vec::new());
            }
        }
        let mut cases = vec![case];
        for condition in conditions {
            if let Condition::Holds(formula) = condition {
                cases = self.satisfy(formula, cases)?;
            }
        }
        Some(cases)
    }

    /// The parts of these cases in which a formula is not zero. They may overlap.
    fn satisfy(&mut self, formula: &Formula, cases: Vec<Case>) -> Option<Vec<Case>> {
        match formula {
            Formula::Binary(Binary::And, sides) => {
                let cases = self.satisfy(&sides[0], cases)?;
                self.satisfy(&sides[1], cases)
            }
            Formula::Binary(Binary::Or, sides) => {
                let mut either = self.satisfy(&sides[0], cases.clone())?;
                let mut right = self.satisfy(&sides[1], cases)?;
                right.retain(|case| !either.contains(case));
                either.append(&mut right);
                Some(either)
            }
            _ => {
                let mut results = Vec::new();
                for case in cases {
                    self.evaluate(formula, case, &mut results)?;
                }
                let met = results.into_iter().filter(|(_, result)| *result != 0);
                Some(met.map(|(case, _)| case).collect())
            }
        }
    }

    /// Divides a case until a formula is constant in each part, and adds the parts to `results`.
    fn evaluate(
        &mut self,
        formula: &Formula,
        case: Case,
        results: &mut Vec<(Case, Value)>,
    ) -> Option<()> {
        self.splits += 1;
        if self.splits > MOST_SPLITS {
            return None;
        }
        let span = Span::of(formula, self.spans);
        let Some(var) = formula.first_var().filter(|_| !span.is_point()) else {
            results.push((case, span.low));
            return Some(());
        };
        // Values that leave the same formula behind stay together.
        let mut groups: Vec<(Formula, Vec<Value>)> = Vec::new();
        for &value in self.allowed(&case, var) {
            let rest = formula.substitute(&|read| {
                if read == var { Formula::Constant(value) } else { Formula::Var(read) }
            });
            match groups.iter_mut().find(|(known, _)| *known == rest) {
                Some((_, values)) => values.push(value),
                None => groups.push((rest, vec![value])),
            }
        }
        for (rest, values) in groups {
            let mut part = case.clone();
            self.narrow(&mut part, var, |value| values.binary_search(&value).is_ok());
            self.evaluate(&rest, part, results)?;
        }
        Some(())
    }

    fn allowed<'case>(&'case self, case: &'case Case, var: VarId) -> &'case [Value] {
        case.needs.get(&var).unwrap_or(&self.domains[var.index()])
    }

    /// Keeps the values of a variable that pass a test, and says whether any are left.
    fn narrow(&self, case: &mut Case, var: VarId, passes: impl Fn(Value) -> bool) -> bool {
        let mut values = self.allowed(case, var).to_vec();
        values.retain(|&value| passes(value));
        let any_left = !values.is_empty();
        if values.len() < self.domains[var.index()].len() {
            case.needs.insert(var, values);
        }
        any_left
    }
}

fn too_many_cases(operator: Option<usize>) -> Inexpressible {
    Inexpressible { operator, obstacle: Obstacle::TooManyCases }
}

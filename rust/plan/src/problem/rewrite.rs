//! Turns an operator's conditions and effects into an action's conditions and changes.

use super::action::Change;
use super::span::Span;
use crate::{Binary, Condition, Effect, Formula, Operator, Task, Value, VarId, Variable};

/// The travel variable and its value after the journey, if there is one.
type Arrival = Option<(VarId, Value)>;

/// Writes at the end of tables that all actions share.
pub struct Rewriter<'a> {
    pub task: &'a Task,
    pub conditions: &'a mut Vec<Condition>,
    pub changes: &'a mut Vec<(VarId, Change)>,
}

impl Rewriter<'_> {
    /// Gives nothing if the operator plainly never applies. What it wrote is then of no use.
    pub fn add(&mut self, operator: &Operator) -> Option<()> {
        let travel = self.task.travel.as_ref();
        let arrival = match operator.site {
            Some(site) => Some((travel?.var, travel?.sites[site])),
            None => None,
        };
        let (first_condition, first_change) = (self.conditions.len(), self.changes.len());
        add_conditions(&operator.conditions, arrival, self.conditions);
        if let Some((location, site)) = arrival {
            self.changes.push((location, Change::Assign(site)));
        }
        for effect in &operator.effects {
            self.accumulate(effect, arrival, first_change);
        }
        for (var, change) in &mut self.changes[first_change..] {
            change.respect_range(*var, &self.task.variables, self.conditions)?;
        }
        merge_ranges(self.conditions, first_condition);
        Some(())
    }

    /// Joins an effect to any change from `first` on that is to the same variable.
    fn accumulate(&mut self, effect: &Effect, arrival: Arrival, first: usize) {
        let var = effect.var();
        let earlier = self.changes[first..].iter().position(|(changed, _)| *changed == var);
        match (effect, earlier) {
            (&Effect::Set(_, Formula::Constant(to)), None) => {
                self.changes.push((var, Change::Assign(to)));
            }
            (&Effect::Add(_, Formula::Constant(by)), None) => {
                self.changes.push((var, Change::Shift(by)));
            }
            _ => {
                let earlier = earlier.map(|position| self.changes.swap_remove(first + position).1);
                self.changes.push((var, Change::after(earlier, effect, arrival)));
            }
        }
    }
}

/// The most specific form of a goal.
pub fn rewrite_goal(goal: &[Condition]) -> Vec<Condition> {
    let mut specific = Vec::with_capacity(goal.len());
    add_conditions(goal, None, &mut specific);
    merge_ranges(&mut specific, 0);
    specific
}

impl Change {
    fn after(earlier: Option<Self>, effect: &Effect, arrival: Arrival) -> Self {
        let var = effect.var();
        match (effect, earlier, on_arrival(effect.formula(), arrival).settled()) {
            (Effect::Set(..), _, value) => Self::to(var, value),
            (Effect::Add(..), None, Formula::Constant(by)) => Self::Shift(by),
            (Effect::Add(..), earlier, term) => {
                let so_far = earlier.map_or(Formula::Var(var), |change| change.result(var));
                Self::to(var, Formula::binary(Binary::Add, so_far, term))
            }
        }
    }

    fn to(var: VarId, result: Formula) -> Self {
        let offset = result.as_offset().filter(|(read, _)| *read == var);
        match (result, offset.and_then(|(_, by)| Value::try_from(by).ok())) {
            (Formula::Constant(value), _) => Self::Assign(value),
            (_, Some(by)) => Self::Shift(by),
            (result, None) => Self::Compute(result),
        }
    }

    fn result(self, var: VarId) -> Formula {
        match self {
            Self::Assign(value) => Formula::Constant(value),
            Self::Shift(by) => {
                Formula::binary(Binary::Add, Formula::Var(var), Formula::Constant(by))
            }
            Self::Compute(formula) => formula,
        }
    }

    /// Spells out what the range demands, or gives nothing if it always refuses the change.
    fn respect_range(
        &mut self,
        var: VarId,
        variables: &[Variable],
        conditions: &mut Vec<Condition>,
    ) -> Option<()> {
        let variable @ Variable { min, max, .. } = &variables[var.index()];
        match self {
            Self::Assign(value) => *value = variable.admit(*value)?,
            _ if variable.clamps => {}
            Self::Shift(by) => {
                conditions.push(Condition::offset_within(var, (*by).into(), *min, *max));
            }
            Self::Compute(result) => require_within(result, variable, variables, conditions),
        }
        Some(())
    }
}

/// Adds the conditions on which a result fits a variable's range.
fn require_within(
    result: &Formula,
    &Variable { min, max, .. }: &Variable,
    variables: &[Variable],
    conditions: &mut Vec<Condition>,
) {
    // Copying a formula is dear, and pruning would only drop a test that no state can fail.
    let possible = match result.as_offset() {
        Some(_) => Span::ANY,
        None => Span::of_with(result, &|var| variables[var.index()].range()),
    };
    let limits =
        [(Binary::AtLeast, min, possible.low < min), (Binary::AtMost, max, possible.high > max)];
    for (op, limit, may_be_passed) in limits {
        if may_be_passed {
            let fits = Formula::binary(op, result.clone(), Formula::Constant(limit));
            Condition::split(fits, conditions);
        }
    }
}

fn on_arrival(formula: &Formula, arrival: Arrival) -> Formula {
    formula.substitute(&|var| match arrival {
        Some((location, site)) if location == var => Formula::Constant(site),
        _ => Formula::Var(var),
    })
}

/// Adds the most specific form of some conditions, given where the traveller will be.
fn add_conditions(conditions: &[Condition], arrival: Arrival, into: &mut Vec<Condition>) {
    for condition in conditions {
        match (condition, arrival) {
            (Condition::Holds(formula), _) => Condition::split(on_arrival(formula, arrival), into),
            (_, Some((location, site))) if condition.var() == Some(location) => {
                into.extend((!condition.accepts(site)).then_some(Condition::NEVER));
            }
            (&Condition::Within(var, low, high), _) => into.push(Condition::Within(var, low, high)),
            (&Condition::Differs(var, value), _) => into.push(Condition::Differs(var, value)),
        }
    }
}

/// From `first` on, leaves one `Within` for each variable, so that a contradiction shows as an
/// empty range.
fn merge_ranges(conditions: &mut Vec<Condition>, first: usize) {
    for later in (first + 1..conditions.len()).rev() {
        let Condition::Within(var, low, high) = conditions[later] else { continue };
        let earlier = conditions[first..later].iter_mut().find_map(|condition| match condition {
            Condition::Within(other, low, high) if *other == var => Some((low, high)),
            _ => None,
        });
        if let Some((earlier_low, earlier_high)) = earlier {
            *earlier_low = low.max(*earlier_low);
            *earlier_high = high.min(*earlier_high);
            conditions.remove(later);
        }
    }
}

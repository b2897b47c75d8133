//! Operators in the form that analysis needs: no hidden conditions, and one change a variable.

use crate::{Binary, Condition, Cost, Effect, Formula, Task, Value, VarId, Variable};

/// An operator whose conditions and changes all read the state before its journey.
pub struct Action {
    /// Its index in [`Task::operators`].
    pub operator: usize,
    pub cost: Cost,
    pub site: Option<usize>,
    /// Whether an effect moves the traveller, which may beat any journey.
    pub teleports: bool,
    /// Its own conditions, and those implied by ranges that do not clamp.
    pub conditions: Vec<Condition>,
    /// Includes arriving at the site.
    pub changes: Vec<(VarId, Change)>,
}

/// All that one action does to one variable. The result is clamped to the variable's range.
pub enum Change {
    /// Gives it a constant, which is already in range.
    Assign(Value),
    /// Adds a constant.
    Shift(Value),
    /// Gives it the value of a formula.
    Compute(Formula),
}

impl Action {
    /// Rewrites an operator, or gives nothing if it plainly never applies.
    pub fn new(task: &Task, index: usize) -> Option<Self> {
        let operator = &task.operators[index];
        let travel = task.travel.as_ref();
        let arrival = match operator.site {
            Some(site) => Some((travel?.var, travel?.sites[site])),
            None => None,
        };
        let moves = |effect: &Effect| travel.is_some_and(|travel| travel.var == effect.var());
        let mut action = Self {
            operator: index,
            cost: operator.cost,
            site: operator.site,
            teleports: operator.effects.iter().any(moves),
            conditions: conditions_on_arrival(
                &operator.conditions,
                arrival,
                operator.effects.len(),
            ),
            changes: Vec::with_capacity(operator.effects.len() + 1),
        };
        action.changes.extend(arrival.map(|(var, site)| (var, Change::Assign(site))));
        for effect in &operator.effects {
            action.accumulate(effect, arrival);
        }
        for (var, change) in &mut action.changes {
            change.respect_range(*var, &task.variables[var.index()], &mut action.conditions)?;
        }
        merge_ranges(&mut action.conditions);
        Some(action)
    }

    pub fn change_to(&self, var: VarId) -> Option<&Change> {
        self.changes.iter().find(|(changed, _)| *changed == var).map(|(_, change)| change)
    }

    /// The constant that it adds to a variable, or zero.
    pub fn gain_in(&self, var: VarId) -> Value {
        if let Some(&Change::Shift(by)) = self.change_to(var) { by } else { 0 }
    }

    fn accumulate(&mut self, effect: &Effect, arrival: Arrival) {
        let (Effect::Set(var, formula) | Effect::Add(var, formula)) = effect;
        let earlier = self.changes.iter().position(|(changed, _)| changed == var);
        let earlier = earlier.map(|position| self.changes.swap_remove(position).1);
        let change = match (effect, earlier, on_arrival(formula, arrival).settled()) {
            (Effect::Set(..), _, value) => Change::to(*var, value),
            (Effect::Add(..), None, Formula::Constant(by)) => Change::Shift(by),
            (Effect::Add(..), earlier, term) => {
                let so_far = earlier.map_or(Formula::Var(*var), |change| change.result(*var));
                Change::to(*var, Formula::binary(Binary::Add, so_far, term))
            }
        };
        self.changes.push((*var, change));
    }
}

impl Change {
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
        variable: &Variable,
        conditions: &mut Vec<Condition>,
    ) -> Option<()> {
        let Variable { min, max, .. } = *variable;
        match self {
            Self::Assign(value) => *value = variable.admit(*value)?,
            _ if variable.clamps => {}
            Self::Shift(by) => {
                conditions.push(Condition::offset_within(var, (*by).into(), min, max));
            }
            Self::Compute(result) => {
                let limits =
                    [(Binary::AtLeast, min, Value::MIN), (Binary::AtMost, max, Value::MAX)];
                for (op, limit, unlimited) in limits {
                    if limit != unlimited {
                        let fits = Formula::binary(op, result.clone(), Formula::Constant(limit));
                        Condition::split(fits, conditions);
                    }
                }
            }
        }
        Some(())
    }
}

/// The travel variable and its value after the journey, if there is one.
type Arrival = Option<(VarId, Value)>;

fn on_arrival(formula: &Formula, arrival: Arrival) -> Formula {
    if let Formula::Constant(value) = *formula {
        return Formula::Constant(value);
    }
    formula.substitute(&|var| match arrival {
        Some((location, site)) if location == var => Formula::Constant(site),
        _ => Formula::Var(var),
    })
}

/// The most specific form of some conditions, given where the traveller will be, with room
/// for some more.
pub fn conditions_on_arrival(
    conditions: &[Condition],
    arrival: Arrival,
    room: usize,
) -> Vec<Condition> {
    let mut specific = Vec::with_capacity(conditions.len() + room);
    for condition in conditions {
        match (condition, arrival) {
            (Condition::Holds(formula), _) => {
                Condition::split(on_arrival(formula, arrival), &mut specific);
            }
            (_, Some((location, site))) if condition.var() == Some(location) => {
                specific.extend((!condition.accepts(site)).then_some(Condition::NEVER));
            }
            _ => specific.push(condition.clone()),
        }
    }
    specific
}

/// Leaves one `Within` for each variable, so that a contradiction shows as an empty range.
pub fn merge_ranges(conditions: &mut Vec<Condition>) {
    for later in (1..conditions.len()).rev() {
        let Condition::Within(var, low, high) = conditions[later] else { continue };
        let earlier = conditions[..later].iter_mut().find_map(|condition| match condition {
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

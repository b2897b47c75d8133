//! How far a condition is from holding, and what would bring it nearer.

use crate::problem::{Action, Change};
use crate::{Binary, Condition, Formula, Value, VarId};

/// Zero if the condition holds, and otherwise larger the more a quantity falls short.
pub fn gap(condition: &Condition, state: &[Value]) -> u64 {
    match *condition {
        Condition::Within(var, low, high) => match state[var.index()] {
            value if value < low => low.abs_diff(value),
            value if value > high => value.abs_diff(high),
            _ => 0,
        },
        Condition::Differs(var, value) => u64::from(state[var.index()] == value),
        Condition::Holds(ref formula) => formula_gap(formula, state),
    }
}

fn formula_gap(formula: &Formula, state: &[Value]) -> u64 {
    let Formula::Binary(op, sides) = formula else {
        return u64::from(formula.evaluate(state) == 0);
    };
    let gaps = || sides.each_ref().map(|side| formula_gap(side, state));
    match op {
        Binary::And => gaps().into_iter().fold(0, u64::saturating_add),
        Binary::Or => gaps().into_iter().fold(u64::MAX, u64::min),
        _ if formula.evaluate(state) != 0 => 0,
        _ => {
            let [left, right] = sides.each_ref().map(|side| side.evaluate(state));
            match op {
                Binary::AtLeast | Binary::AtMost | Binary::Equal => left.abs_diff(right).max(1),
                Binary::Greater | Binary::Less => left.abs_diff(right).saturating_add(1),
                _ => 1,
            }
        }
    }
}

/// The sides of an `or`, each as the conditions that it asks for. Any other condition has none.
pub fn branches(condition: &Condition) -> Vec<Vec<Condition>> {
    let Condition::Holds(formula @ Formula::Binary(Binary::Or, _)) = condition else {
        return Vec::new();
    };
    let (mut pending, mut branches) = (vec![formula], Vec::new());
    while let Some(formula) = pending.pop() {
        if let Formula::Binary(Binary::Or, sides) = formula {
            pending.extend(sides.iter().rev());
        } else {
            let mut conditions = Vec::new();
            Condition::split(formula.clone(), &mut conditions);
            branches.push(conditions);
        }
    }
    branches
}

/// What must hold of an action's inputs for one use of it to meet a condition: to sell all one's
/// crops for 500 gold takes 50 crops. Nothing if its yield is fixed.
pub fn inputs_for(want: &Condition, action: Action, state: &[Value]) -> Option<Vec<Condition>> {
    let mut is_computed = false;
    want.each_var(|var| is_computed |= matches!(action.change_to(var), Some(Change::Compute(_))));
    if !is_computed {
        return None;
    }
    let after = |var: VarId| {
        let now = state[var.index()];
        match action.change_to(var) {
            None => Formula::Constant(now),
            Some(Change::Assign(value)) => Formula::Constant(*value),
            Some(Change::Shift(by)) => Formula::Constant(now.saturating_add(*by)),
            Some(Change::Compute(formula)) => formula.substitute(&|read| match read == var {
                true => Formula::Constant(now),
                false => Formula::Var(read),
            }),
        }
    };
    let mut inputs = Vec::new();
    for formula in formulas(want) {
        Condition::split(formula.substitute(&after), &mut inputs);
    }
    (!inputs.contains(&Condition::NEVER)).then_some(inputs)
}

/// Formulas that are all true exactly where the condition holds.
fn formulas(condition: &Condition) -> Vec<Formula> {
    let compare = |op, var, value| Formula::binary(op, Formula::Var(var), Formula::Constant(value));
    match *condition {
        Condition::Within(var, low, high) if low == high => vec![compare(Binary::Equal, var, low)],
        Condition::Within(var, low, high) => {
            let least = (low > Value::MIN).then(|| compare(Binary::AtLeast, var, low));
            let most = (high < Value::MAX).then(|| compare(Binary::AtMost, var, high));
            least.into_iter().chain(most).collect()
        }
        Condition::Differs(var, value) => vec![compare(Binary::NotEqual, var, value)],
        Condition::Holds(ref formula) => vec![formula.clone()],
    }
}

//! Dijkstra's algorithm over whole states. It shares only whole-number sums with the planner.

use std::collections::{BTreeSet, HashSet};

use num::{BigRational, Signed, Zero};
use wagtongue_plan::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The least cost, and the fewest steps at that cost.
    Cheapest(Cost, usize),
    NoPlan,
    TooManyStates,
}

pub fn brute_force(task: &Task, state_limit: usize) -> Verdict {
    let start: Vec<Value> = task.variables.iter().map(|variable| variable.start).collect();
    let mut queue: BTreeSet<(Cost, usize, _)> = BTreeSet::from([(0, 0, start)]);
    let mut seen = HashSet::new();
    while let Some((cost, steps, state)) = queue.pop_first() {
        if all_hold(&task.goal, &state) {
            return Verdict::Cheapest(cost, steps);
        }
        if seen.len() == state_limit {
            return Verdict::TooManyStates;
        }
        if seen.insert(state.clone()) {
            for (price, next) in task.operators.iter().filter_map(|op| step(task, op, &state)) {
                queue.insert((cost.saturating_add(price), steps + 1, next));
            }
        }
    }
    Verdict::NoPlan
}

/// The cost of exactly these steps, if they make a plan.
pub fn follow(task: &Task, steps: &[usize]) -> Option<Cost> {
    let mut state: Vec<Value> = task.variables.iter().map(|variable| variable.start).collect();
    let mut cost: Cost = 0;
    for &index in steps {
        let (price, next) = step(task, &task.operators[index], &state)?;
        (cost, state) = (cost.saturating_add(price), next);
    }
    all_hold(&task.goal, &state).then_some(cost)
}

/// The cost of an operator and the state after it, if it applies.
pub fn step(task: &Task, operator: &Operator, state: &[Value]) -> Option<(Cost, Vec<Value>)> {
    let mut arrived = state.to_vec();
    let mut journey = 0;
    if let (Some(to), Some(Travel { var, sites, costs })) = (operator.site, &task.travel) {
        let from = (0..sites.len()).find(|&site| sites[site] == state[var.0 as usize])?;
        journey = costs[from * sites.len() + to];
        arrived[var.0 as usize] = sites[to];
    }
    if !all_hold(&operator.conditions, &arrived) {
        return None;
    }
    let mut next = Vec::new();
    for (index, variable) in task.variables.iter().enumerate() {
        let here = VarId(index as u32);
        let result = operator.effects.iter().fold(arrived[index], |so_far, effect| match effect {
            Effect::Set(var, to) if *var == here => value(to, &arrived),
            Effect::Add(var, by) if *var == here => so_far.saturating_add(value(by, &arrived)),
            _ => so_far,
        });
        if !variable.clamps && (result < variable.min || result > variable.max) {
            return None;
        }
        next.push(result.clamp(variable.min, variable.max));
    }
    Some((operator.cost.saturating_add(journey), next))
}

pub fn all_hold(conditions: &[Condition], state: &[Value]) -> bool {
    conditions.iter().all(|condition| match *condition {
        Condition::Within(VarId(var), low, high) => {
            low <= state[var as usize] && state[var as usize] <= high
        }
        Condition::Differs(VarId(var), other) => state[var as usize] != other,
        Condition::Holds(ref formula) => value(formula, state) != 0,
    })
}

pub fn value(formula: &Formula, state: &[Value]) -> Value {
    match formula {
        Formula::Constant(constant) => *constant,
        Formula::Var(var) => state[var.0 as usize],
        _ if has_fractions(formula) => {
            exact(formula, state).round().to_integer().try_into().unwrap()
        }
        Formula::Unary(op, operand) => op.apply(value(operand, state)),
        Formula::Binary(op, sides) => op.apply(value(&sides[0], state), value(&sides[1], state)),
        Formula::If(parts) if value(&parts[0], state) == 0 => value(&parts[2], state),
        Formula::If(parts) => value(&parts[1], state),
    }
}

fn has_fractions(formula: &Formula) -> bool {
    match formula {
        Formula::Constant(_) | Formula::Var(_) => false,
        Formula::Binary(Binary::Multiply | Binary::Divide, _) => true,
        Formula::Unary(_, operand) => has_fractions(operand),
        Formula::Binary(_, sides) => sides.iter().any(has_fractions),
        Formula::If(parts) => parts.iter().any(has_fractions),
    }
}

/// In fractions of any size, which stop at the ends of the scale.
fn exact(formula: &Formula, state: &[Value]) -> BigRational {
    let of = |value: Value| BigRational::from_integer(value.into());
    let result = match formula {
        Formula::Constant(_) | Formula::Var(_) => return of(value(formula, state)),
        Formula::If(parts) => {
            exact(&parts[if value(&parts[0], state) == 0 { 2 } else { 1 }], state)
        }
        Formula::Unary(op, operand) => {
            let (x, most) = (exact(operand, state), of(Value::MAX / ONE));
            let nearest = (&x / of(ONE)).round().clamp(-most.clone(), most);
            match op {
                Unary::Not => of(x.round().is_zero().into()),
                Unary::Negate => -x,
                Unary::Abs => x.abs(),
                Unary::Floor => (x / of(ONE)).floor() * of(ONE),
                Unary::RoundAmount if nearest.is_zero() => x.signum() * of(ONE),
                Unary::Round | Unary::RoundAmount => nearest * of(ONE),
                Unary::Settle => x.round(),
            }
        }
        Formula::Binary(op, sides) => {
            match (op, exact(&sides[0], state), exact(&sides[1], state)) {
                (Binary::Add, a, b) => a + b,
                (Binary::Subtract, a, b) => a - b,
                (Binary::Multiply, a, b) => a * b / of(ONE),
                (Binary::Divide, a, b) if b.is_zero() => a.signum() * of(Value::MAX) * of(2),
                (Binary::Divide, a, b) => a / b * of(ONE),
                (Binary::Remainder, _, b) if b.is_zero() => b,
                (Binary::Remainder, a, b) => &a - (&a / b.abs()).floor() * b.abs(),
                (Binary::Min, a, b) => a.min(b),
                (Binary::Max, a, b) => a.max(b),
                (Binary::And, a, b) => of((!a.round().is_zero() && !b.round().is_zero()).into()),
                (Binary::Or, a, b) => of((!a.round().is_zero() || !b.round().is_zero()).into()),
                (comparison, a, b) => of(comparison.apply(a.cmp(&b) as Value, 0)),
            }
        }
    };
    result.clamp(of(Value::MIN), of(Value::MAX))
}

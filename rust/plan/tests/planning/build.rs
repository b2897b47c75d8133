//! Shorthand for writing tasks.

use wagtongue_plan::*;

pub fn flag() -> Variable {
    Variable { start: 0, min: 0, max: 1, clamps: false }
}

/// A number that cannot be overdrawn and has no upper limit.
pub fn stock(start: Value) -> Variable {
    Variable { start, min: 0, max: Value::MAX, clamps: false }
}

pub fn unlimited(start: Value) -> Variable {
    Variable { start, min: Value::MIN, max: Value::MAX, clamps: false }
}

pub fn is(var: VarId, value: Value) -> Condition {
    Condition::Within(var, value, value)
}

pub fn at_least(var: VarId, value: Value) -> Condition {
    Condition::Within(var, value, Value::MAX)
}

pub fn set(var: VarId, value: Value) -> Effect {
    Effect::Set(var, Formula::Constant(value))
}

pub fn add(var: VarId, value: Value) -> Effect {
    Effect::Add(var, Formula::Constant(value))
}

/// An operation exactly as written, with nothing folded.
pub fn raw(op: Binary, left: Formula, right: Formula) -> Formula {
    Formula::Binary(op, Box::new([left, right]))
}

pub fn operator(cost: Cost, conditions: &[Condition], effects: &[Effect]) -> Operator {
    Operator { cost, site: None, conditions: conditions.to_vec(), effects: effects.to_vec() }
}

pub fn at_site(site: usize, operator: Operator) -> Operator {
    Operator { site: Some(site), ..operator }
}

pub fn task(variables: &[Variable], operators: &[Operator], goal: &[Condition]) -> Task {
    Task {
        variables: variables.to_vec(),
        operators: operators.to_vec(),
        goal: goal.to_vec(),
        travel: None,
    }
}

/// Sites along a straight road. Each one's value is its distance from the end.
pub fn road(var: VarId, sites: &[Value]) -> Option<Travel> {
    let costs = sites.iter().flat_map(|from| sites.iter().map(|to| from.abs_diff(*to))).collect();
    Some(Travel { var, sites: sites.to_vec(), costs })
}

/// The plan for a task that has one, checked by replaying it.
#[track_caller]
pub fn solve(task: &Task) -> Plan {
    let outcome = goap(task, 100_000).outcome;
    let Outcome::Found(plan) = outcome else { panic!("expected a plan, but got {outcome:?}") };
    assert_eq!(task.replay(&plan.steps), Some(plan.cost));
    plan
}

//! Random small tasks that use every feature.

use std::ops::Range;

use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use wagtongue_plan::*;

use crate::brute_force::step;
use crate::build::{flag, is, raw, set};

pub const VARIABLES: usize = 4;

/// The step between ordinary values. Half of `ONE` gives rounding something to do.
const UNIT: Value = ONE / 2;

const EXTREMES: [Value; 7] = [Value::MIN, Value::MIN + 1, -1, 0, 1, Value::MAX - 1, Value::MAX];
const UNARY: [Unary; 6] =
    [Unary::Not, Unary::Negate, Unary::Abs, Unary::Floor, Unary::Round, Unary::RoundAmount];
const COMPARISONS: [Binary; 6] = {
    use Binary::*;
    [Equal, NotEqual, Less, AtMost, Greater, AtLeast]
};
const OTHER_BINARY: [Binary; 9] = {
    use Binary::*;
    [Add, Subtract, Multiply, Divide, Remainder, Min, Max, And, Or]
};

/// The kind of numbers in a task.
#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    /// Every variable has a few values.
    Bounded,
    /// Variables may lack either limit.
    Unbounded,
    /// As `Unbounded`, with values and costs that overflow.
    Extreme,
}

/// Runs a property on the same cases every time.
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let rng = TestRng::deterministic_rng(RngAlgorithm::XorShift);
    let result = TestRunner::new_with_rng(config, rng).run(&strategy, |case| {
        property(case);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

fn var() -> impl Strategy<Value = VarId> + Clone {
    (0..VARIABLES as u32).prop_map(VarId)
}

fn units(low: Value, high: Value, scale: Scale) -> BoxedStrategy<Value> {
    let ordinary = (low..=high).prop_map(|count| count * UNIT);
    match scale {
        Scale::Extreme => prop_oneof![2 => ordinary, 1 => select(&EXTREMES)].boxed(),
        _ => ordinary.boxed(),
    }
}

pub fn number(scale: Scale) -> BoxedStrategy<Value> {
    units(-1, 4, scale)
}

pub fn formula(scale: Scale) -> BoxedStrategy<Formula> {
    let leaf = prop_oneof![number(scale).prop_map(Formula::Constant), var().prop_map(Formula::Var)];
    leaf.prop_recursive(3, 8, 2, |inner| {
        let op = prop_oneof![1 => select(&COMPARISONS), 3 => select(&OTHER_BINARY)];
        prop_oneof![
            2 => (select(&UNARY), inner.clone()).prop_map(|(op, a)| Formula::Unary(op, Box::new(a))),
            6 => (op, inner.clone(), inner.clone()).prop_map(|(op, a, b)| raw(op, a, b)),
            1 => [inner.clone(), inner.clone(), inner].prop_map(|parts| Formula::If(Box::new(parts))),
        ]
    })
    .boxed()
}

/// Comparisons joined by logic, many of them of one variable with constants.
pub fn test(scale: Scale) -> BoxedStrategy<Formula> {
    let constant = number(scale).prop_map(Formula::Constant);
    let offset = (select(&[Binary::Add, Binary::Subtract]), var(), constant.clone(), any::<bool>())
        .prop_map(|(op, var, by, swap)| either_way(op, Formula::Var(var), by, swap));
    let side = prop_oneof![offset, formula(scale)];
    let comparison = (select(&COMPARISONS), side, constant, any::<bool>())
        .prop_map(|(op, side, bound, swap)| either_way(op, side, bound, swap));
    prop_oneof![3 => comparison, 1 => formula(scale)]
        .prop_recursive(2, 3, 2, |inner| {
            prop_oneof![
                inner.clone().prop_map(|a| Formula::Unary(Unary::Not, Box::new(a))),
                (select(&[Binary::And, Binary::Or]), inner.clone(), inner)
                    .prop_map(|(op, a, b)| raw(op, a, b)),
            ]
        })
        .boxed()
}

fn either_way(op: Binary, a: Formula, b: Formula, swap: bool) -> Formula {
    if swap { raw(op, b, a) } else { raw(op, a, b) }
}

fn condition(scale: Scale) -> impl Strategy<Value = Condition> {
    prop_oneof![
        4 => (var(), units(1, 4, scale)).prop_map(|(var, low)| Condition::Within(var, low, Value::MAX)),
        1 => (var(), number(scale)).prop_map(|(var, high)| Condition::Within(var, Value::MIN, high)),
        2 => (var(), number(scale), 0..=UNIT)
            .prop_map(|(var, low, width)| Condition::Within(var, low, low.saturating_add(width))),
        1 => (var(), number(scale)).prop_map(|(var, value)| Condition::Differs(var, value)),
        2 => test(scale).prop_map(Condition::Holds),
    ]
}

fn effect(scale: Scale) -> impl Strategy<Value = Effect> {
    prop_oneof![
        6 => (var(), units(-1, 2, scale)).prop_map(|(var, by)| Effect::Add(var, Formula::Constant(by))),
        3 => (var(), number(scale)).prop_map(|(var, to)| Effect::Set(var, Formula::Constant(to))),
        1 => (var(), formula(scale)).prop_map(|(var, by)| Effect::Add(var, by)),
        1 => (var(), formula(scale)).prop_map(|(var, to)| Effect::Set(var, to)),
    ]
}

fn variable(scale: Scale) -> impl Strategy<Value = Variable> {
    let limited = prop::bool::weighted(if scale == Scale::Bounded { 1.0 } else { 0.5 });
    let limits = (units(-1, 0, scale), units(3, 5, scale), limited, limited);
    (units(0, 1, scale), limits, any::<bool>()).prop_map(|(start, limits, clamps)| {
        // The range must hold the start and every site.
        let (min, max, has_min, has_max) = limits;
        let min = if has_min { min.min(start).min(0) } else { Value::MIN };
        let max = if has_max { max.max(start).max(3 * UNIT) } else { Value::MAX };
        Variable { start, min, max, clamps }
    })
}

fn operator(scale: Scale) -> impl Strategy<Value = Operator> {
    let huge = if scale == Scale::Extreme { Cost::MAX } else { 9 };
    let cost = prop_oneof![8 => 0..5 as Cost, 1 => select(vec![huge, huge / 2])];
    (cost, prop::option::of(0..3_usize), vec(condition(scale), 0..3), vec(effect(scale), 0..4))
        .prop_map(|(cost, site, conditions, effects)| Operator { cost, site, conditions, effects })
}

/// Three sites, with one-way costs closed under the triangle inequality.
fn travel() -> impl Strategy<Value = Travel> {
    (var(), vec(0..8 as Cost, 9)).prop_map(|(var, mut costs)| {
        (0..3).for_each(|site| costs[site * 4] = 0);
        for via in 0..3 {
            for pair in 0..9 {
                let (from, to) = (pair / 3, pair % 3);
                costs[pair] = costs[pair].min(costs[from * 3 + via] + costs[via * 3 + to]);
            }
        }
        Travel { var, sites: vec![UNIT, 0, 3 * UNIT], costs }
    })
}

/// A task whose goal is either arbitrary or drawn from where a random walk ends.
///
/// Arbitrary goals alone are nearly always trivial or plainly impossible.
pub fn task(scale: Scale) -> impl Strategy<Value = Task> {
    task_of(scale, operator(scale))
}

/// A task like any other, but whose effects all set their variables.
pub fn task_without_adding() -> impl Strategy<Value = Task> {
    let operator = operator(Scale::Bounded).prop_map(|mut operator| {
        for effect in &mut operator.effects {
            if let Effect::Add(var, by) = effect {
                *effect = Effect::Set(*var, by.clone());
            }
        }
        operator
    });
    task_of(Scale::Bounded, operator)
}

/// A task over flags that start clear, which operators test and set.
pub fn switches(flags: u32, operators: Range<usize>) -> impl Strategy<Value = Task> {
    let literals = move |count: Range<usize>, chance| {
        btree_map((0..flags).prop_map(VarId), prop::bool::weighted(chance), count)
    };
    let conditions = move |count, chance| {
        literals(count, chance).prop_map(|literals| {
            literals.into_iter().map(|(var, on)| is(var, on.into())).collect::<Vec<_>>()
        })
    };
    let operator = (0..5 as Cost, conditions(0..3, 0.6), literals(1..4, 0.6)).prop_map(
        |(cost, conditions, effects)| {
            let effects = effects.into_iter().map(|(var, on)| set(var, on.into())).collect();
            Operator { cost, site: None, conditions, effects }
        },
    );
    let goal = conditions(flags as usize / 3..flags as usize, 0.8);
    (vec(operator, operators), goal).prop_map(move |(operators, goal)| Task {
        variables: vec![flag(); flags as usize],
        operators,
        goal,
        travel: None,
    })
}

fn task_of(scale: Scale, operator: impl Strategy<Value = Operator>) -> impl Strategy<Value = Task> {
    let parts = (
        vec(variable(scale), VARIABLES),
        vec(operator, 4..14),
        vec(condition(scale), 1..3),
        prop::option::weighted(0.6, travel()),
        prop::option::weighted(0.85, (vec(any::<usize>(), 30), vec(0..6_u8, VARIABLES))),
    );
    parts.prop_map(|(variables, mut operators, goal, travel, walk)| {
        if travel.is_none() {
            operators.iter_mut().for_each(|operator| operator.site = None);
        }
        let mut task = Task { variables, operators, goal, travel };
        if let Some((choices, demands)) = walk {
            let end = wander(&task, &choices);
            aim_at(&mut task, &end, &demands);
        }
        task
    })
}

/// Where a walk that never revisits a state ends up.
fn wander(task: &Task, choices: &[usize]) -> Vec<Value> {
    let mut path = vec![task.start()];
    for choice in choices {
        let operator = &task.operators[choice % task.operators.len()];
        let next = step(task, operator, &path[path.len() - 1]).map(|(_, next)| next);
        path.extend(next.filter(|next| !path.contains(next)));
    }
    path.swap_remove(path.len() - 1)
}

/// Makes the goal ask for some of the changes on the way to `end`, and sometimes for a bit more.
fn aim_at(task: &mut Task, end: &[Value], demands: &[u8]) {
    task.goal.retain(|condition| condition.holds(end));
    for (index, (&value, demand)) in end.iter().zip(demands).enumerate() {
        let var = VarId(index as u32);
        let rose = value > task.variables[index].start;
        task.goal.push(match demand {
            0 | 1 => continue,
            2 => Condition::Within(var, value, value),
            3 if rose => Condition::Within(var, value.saturating_add(1), Value::MAX),
            _ if rose => Condition::Within(var, value, Value::MAX),
            _ => Condition::Within(var, Value::MIN, value),
        });
    }
}

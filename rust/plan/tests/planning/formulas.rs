//! Folding formulas and splitting them into conditions.

use proptest::collection::vec;
use wagtongue_plan::Binary::*;
use wagtongue_plan::Formula::{Constant, Var};
use wagtongue_plan::*;

use crate::brute_force::{all_hold, value};
use crate::build::{at_least, is, raw};
use crate::random::{self, Scale, VARIABLES, check};

const X: VarId = VarId(0);
const Y: VarId = VarId(1);

fn not(formula: Formula) -> Formula {
    Formula::unary(Unary::Not, formula)
}

fn split(formula: Formula) -> Vec<Condition> {
    let mut conditions = Vec::new();
    Condition::split(formula, &mut conditions);
    conditions
}

#[test]
fn splitting_keeps_the_meaning_even_where_sums_saturate() {
    let states = vec(vec(random::number(Scale::Extreme), VARIABLES), 16);
    check(5000, (random::test(Scale::Extreme), states), |(formula, states)| {
        let conditions = split(formula.clone());
        for state in states {
            let expected = value(&formula, &state);
            assert_eq!(formula.evaluate(&state), expected);
            assert_eq!(all_hold(&conditions, &state), expected != 0);
            assert_eq!(conditions.iter().all(|condition| condition.holds(&state)), expected != 0);
        }
    });
}

#[test]
fn flags_split_into_one_condition_each() {
    assert_eq!(split(raw(And, Var(X), not(Var(Y)))), [Condition::Differs(X, 0), is(Y, 0)]);
}

#[test]
fn not_is_pushed_through_or_and_comparisons() {
    let either = raw(Or, raw(Less, Var(X), Constant(5)), not(Var(Y)));
    assert_eq!(split(not(either)), [at_least(X, 5), Condition::Differs(Y, 0)]);
}

#[test]
fn comparisons_with_constants_become_ranges() {
    assert_eq!(split(raw(Less, Constant(5), Var(X))), [at_least(X, 6)]);
    assert_eq!(
        split(raw(AtLeast, raw(Subtract, Var(X), Constant(3)), Constant(5))),
        [at_least(X, 8)]
    );
    assert_eq!(split(raw(Equal, Constant(5), raw(Add, Constant(3), Var(X)))), [is(X, 2)]);
    let differs = raw(NotEqual, raw(Add, Var(X), Constant(3)), Constant(5));
    assert_eq!(split(differs), [Condition::Differs(X, 2)]);
}

#[test]
fn a_true_constant_adds_nothing_and_the_rest_stays_a_formula() {
    assert_eq!(split(Constant(1)), []);
    for formula in [Constant(0), raw(Less, Var(X), Var(Y)), raw(Or, Var(X), Var(Y))] {
        assert_eq!(split(formula.clone()), [Condition::Holds(formula)]);
    }
}

#[test]
fn constants_are_folded() {
    assert_eq!(Formula::unary(Unary::Negate, Constant(2)), Constant(-2));
    assert_eq!(Formula::binary(Multiply, Constant(1500), Constant(2000)), Constant(3000));
    assert_eq!(Formula::binary(Subtract, Constant(1), Var(X)), raw(Subtract, Constant(1), Var(X)));
    assert_eq!(Formula::choose(Constant(1), Var(X), Var(Y)), Var(X));
    assert_eq!(Formula::choose(Constant(0), Var(X), Var(Y)), Var(Y));
    assert_eq!(Formula::choose(Var(X), Constant(7), Var(Y)).evaluate(&[0, 3]), 3);
}

#[test]
fn one_constant_side_settles_and_and_or() {
    let cases = [(And, 0, Constant(0)), (And, 1, Var(X)), (Or, 0, Var(X)), (Or, 1, Constant(1))];
    for (op, flag, expected) in cases {
        assert_eq!(Formula::binary(op, Constant(flag), Var(X)), expected);
        assert_eq!(Formula::binary(op, Var(X), Constant(flag)), expected);
    }
}

#[test]
fn arithmetic_never_panics_at_extremes() {
    let (min, max) = (Value::MIN, Value::MAX);
    assert_eq!(Unary::Negate.apply(min), max);
    assert_eq!(Unary::Abs.apply(min), max);
    assert_eq!(Unary::Floor.apply(min), min);
    assert_eq!(Add.apply(max, 1), max);
    assert_eq!(Subtract.apply(min, 1), min);
    assert_eq!(Multiply.apply(max, min), min);
    assert_eq!(Multiply.apply(max, ONE), max);
    assert_eq!(Divide.apply(min, -1), max);
    assert_eq!([1, 0, -1].map(|left| Divide.apply(left, 0)), [max, 0, min]);
    assert_eq!(Remainder.apply(min, -1), 0);
    assert_eq!(Remainder.apply(max, 0), 0);
}

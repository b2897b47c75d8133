//! Testing conditions, and making the most specific ones out of a formula.

use crate::{Binary, Condition, Formula, Unary, Value, VarId};

impl Condition {
    /// A condition that no state meets.
    pub(crate) const NEVER: Self = Self::Holds(Formula::Constant(0));

    /// Whether it holds in a state, which has one value for each variable.
    #[inline]
    pub fn holds(&self, state: &[Value]) -> bool {
        match self {
            Self::Within(var, low, high) => (*low..=*high).contains(&state[var.index()]),
            Self::Differs(var, value) => state[var.index()] != *value,
            Self::Holds(formula) => formula.evaluate(state) != 0,
        }
    }

    /// Adds conditions that all hold exactly where `formula` is not zero.
    ///
    /// Each side of an `And` becomes a condition of its own, and `Not` is pushed inward. Comparing
    /// a variable, plus or minus a constant, with a constant gives `Within` or `Differs`.
    /// A true constant adds nothing, and a false one adds `Holds(Constant(0))`.
    pub fn split(formula: Formula, into: &mut Vec<Self>) {
        let formula = match formula {
            Formula::Unary(Unary::Not, operand) => negation(*operand),
            formula => formula,
        };
        match formula {
            Formula::Constant(0) => into.push(Self::NEVER),
            Formula::Constant(_) => {}
            Formula::Var(var) => into.push(Self::Differs(var, 0)),
            Formula::Unary(Unary::Not, operand) => match *operand {
                Formula::Var(var) => into.push(Self::Within(var, 0, 0)),
                operand => into.push(Self::Holds(Formula::unary(Unary::Not, operand))),
            },
            Formula::Binary(Binary::And, sides) => {
                sides.into_iter().for_each(|side| Self::split(side, into));
            }
            formula => match Comparison::of(&formula) {
                Some(comparison) => into.extend(comparison.condition()),
                None => into.push(Self::Holds(formula)),
            },
        }
    }

    /// The same for an operation on two formulas. Most compare a variable with a constant, and then
    /// no formula need be built.
    pub fn split_binary(op: Binary, left: Formula, right: Formula, into: &mut Vec<Self>) {
        match (left, right) {
            (Formula::Var(var), Formula::Constant(bound)) if mirrored(op).is_some() => {
                into.extend(Comparison { var, offset: 0, op, bound }.condition());
            }
            (left, right) => Self::split(Formula::binary(op, left, right), into),
        }
    }

    /// Whether it depends on a variable.
    pub fn reads(&self, var: VarId) -> bool {
        match self {
            Self::Within(tested, ..) | Self::Differs(tested, _) => *tested == var,
            Self::Holds(formula) => formula.reads(var),
        }
    }

    /// The condition that `var + offset`, saturating, lies from `low` to `high`.
    pub(crate) fn offset_within(var: VarId, offset: i128, low: Value, high: Value) -> Self {
        let (least, most) = (i128::from(Value::MIN), i128::from(Value::MAX));
        // A sum that overflows saturates, and so still meets a bound at the end of the scale.
        let low = if low == Value::MIN { least } else { i128::from(low) - offset };
        let high = if high == Value::MAX { most } else { i128::from(high) - offset };
        match (Value::try_from(low.max(least)), Value::try_from(high.min(most))) {
            (Ok(low), Ok(high)) => Self::Within(var, low, high),
            _ => Self::NEVER,
        }
    }

    /// The variable that it tests, unless it is a formula.
    pub(crate) fn var(&self) -> Option<VarId> {
        match self {
            Self::Within(var, ..) | Self::Differs(var, _) => Some(*var),
            Self::Holds(_) => None,
        }
    }

    /// Calls `visit` on each variable that it reads.
    pub(crate) fn each_var(&self, mut visit: impl FnMut(VarId)) {
        match self {
            Self::Within(var, ..) | Self::Differs(var, _) => visit(*var),
            Self::Holds(formula) => formula.each_var(&mut visit),
        }
    }

    /// Whether it can hold while the variable that it tests has this value.
    pub(crate) fn accepts(&self, value: Value) -> bool {
        match self {
            Self::Within(_, low, high) => (*low..=*high).contains(&value),
            Self::Differs(_, other) => value != *other,
            Self::Holds(_) => true,
        }
    }
}

/// A formula that is zero exactly where this one is not, with `Not` as deep as it goes.
fn negation(formula: Formula) -> Formula {
    match formula {
        Formula::Unary(Unary::Not, operand) => match *operand {
            Formula::Unary(Unary::Not, inner) => negation(*inner),
            operand => operand,
        },
        Formula::Binary(op, sides) => match opposite(op) {
            Some(op @ (Binary::And | Binary::Or)) => {
                Formula::Binary(op, Box::new(sides.map(negation)))
            }
            Some(op) => Formula::Binary(op, sides),
            None => Formula::unary(Unary::Not, Formula::Binary(op, sides)),
        },
        formula => Formula::unary(Unary::Not, formula),
    }
}

fn opposite(op: Binary) -> Option<Binary> {
    Some(match op {
        Binary::Equal => Binary::NotEqual,
        Binary::NotEqual => Binary::Equal,
        Binary::Less => Binary::AtLeast,
        Binary::AtLeast => Binary::Less,
        Binary::Greater => Binary::AtMost,
        Binary::AtMost => Binary::Greater,
        Binary::And => Binary::Or,
        Binary::Or => Binary::And,
        _ => return None,
    })
}

/// The comparison that means the same with its sides swapped, if `op` is a comparison.
fn mirrored(op: Binary) -> Option<Binary> {
    Some(match op {
        Binary::Equal | Binary::NotEqual => op,
        Binary::Less => Binary::Greater,
        Binary::Greater => Binary::Less,
        Binary::AtMost => Binary::AtLeast,
        Binary::AtLeast => Binary::AtMost,
        _ => return None,
    })
}

/// `var + offset  op  bound`.
struct Comparison {
    var: VarId,
    offset: i128,
    op: Binary,
    bound: Value,
}

impl Comparison {
    fn of(formula: &Formula) -> Option<Self> {
        let Formula::Binary(op, sides) = formula else { return None };
        let ([left, right], mirrored) = (&**sides, mirrored(*op)?);
        let (side, op, [below, above]) = match (left.fixed(), right.fixed()) {
            (_, Some(bound)) => (left, *op, bound.bounds()),
            (Some(bound), _) => (right, mirrored, bound.bounds()),
            _ => return None,
        };
        let bound = match op {
            Binary::AtLeast | Binary::Less => above,
            Binary::AtMost | Binary::Greater => below,
            _ => (below == above).then_some(below)?,
        };
        let (var, offset) = side.as_offset()?;
        Some(Self { var, offset, op, bound })
    }

    /// The same test as a condition, or nothing if it always holds.
    fn condition(self) -> Option<Condition> {
        let Self { var, offset, op, bound } = self;
        let (low, high) = match (op, bound) {
            (Binary::Less, Value::MIN) | (Binary::Greater, Value::MAX) => {
                return Some(Condition::NEVER);
            }
            (Binary::Less, _) | (Binary::NotEqual, Value::MAX) => (Value::MIN, bound - 1),
            (Binary::Greater, _) | (Binary::NotEqual, Value::MIN) => (bound + 1, Value::MAX),
            (Binary::AtMost, _) => (Value::MIN, bound),
            (Binary::AtLeast, _) => (bound, Value::MAX),
            (Binary::Equal, _) => (bound, bound),
            _ => {
                let excluded = Value::try_from(i128::from(bound) - offset).ok()?;
                return Some(Condition::Differs(var, excluded));
            }
        };
        Some(Condition::offset_within(var, offset, low, high))
    }
}

//! The arithmetic that planning and execution share, so that the two cannot disagree.

use serde::{Deserialize, Serialize};

/// A flag (0 or 1), a location, or a number.
pub type Value = i64;

/// The number 1 in fixed-point thousandths. Only multiplying, dividing and rounding depend on it.
pub const ONE: Value = 1000;

/// An operation on one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Unary {
    /// Logical not.
    Not,
    /// Change of sign.
    Negate,
    /// Magnitude.
    Abs,
    /// Rounds down to a multiple of [`ONE`].
    Floor,
    /// Rounds toward zero to a multiple of [`ONE`].
    Truncate,
}

impl Unary {
    /// Applies the operation, saturating instead of overflowing.
    #[inline]
    pub fn apply(self, value: Value) -> Value {
        match self {
            Self::Not => Value::from(value == 0),
            Self::Negate => value.saturating_neg(),
            Self::Abs => value.saturating_abs(),
            Self::Floor => value.saturating_sub(value.rem_euclid(ONE)),
            Self::Truncate => value - value % ONE,
        }
    }
}

/// An operation on two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    And,
    Or,
}

impl Binary {
    /// Applies the operation. Overflow saturates, and dividing by zero gives zero.
    #[inline]
    pub fn apply(self, left: Value, right: Value) -> Value {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => ratio(left, right, ONE),
            Self::Divide => ratio(left, ONE, right),
            Self::Remainder => left.checked_rem_euclid(right).unwrap_or(0),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Equal => Value::from(left == right),
            Self::NotEqual => Value::from(left != right),
            Self::Less => Value::from(left < right),
            Self::AtMost => Value::from(left <= right),
            Self::Greater => Value::from(left > right),
            Self::AtLeast => Value::from(left >= right),
            Self::And => Value::from(left != 0 && right != 0),
            Self::Or => Value::from(left != 0 || right != 0),
        }
    }
}

/// `a * b / divisor`, with no overflow on the way.
#[inline]
fn ratio(a: Value, b: Value, divisor: Value) -> Value {
    let narrow = a.checked_mul(b).and_then(|product| product.checked_div(divisor));
    narrow.unwrap_or_else(|| wide_ratio(a, b, divisor))
}

/// The same in 128 bits, where dividing is many times slower.
#[cold]
fn wide_ratio(a: Value, b: Value, divisor: Value) -> Value {
    let exact = (i128::from(a) * i128::from(b)).checked_div(i128::from(divisor)).unwrap_or(0);
    exact.clamp(Value::MIN.into(), Value::MAX.into()) as Value
}

//! The arithmetic that planning and execution share, so that the two cannot disagree.

use serde::{Deserialize, Serialize};

use crate::Exact;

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
    /// Rounds to the nearest multiple of [`ONE`], and a half away from zero.
    Round,
    /// The same, but what is not zero does not become zero, so that nothing is had for free.
    RoundAmount,
    /// Rounds to the nearest value, as storing it would.
    Settle,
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
            Self::Round | Self::RoundAmount if value % ONE == 0 => value,
            Self::Round | Self::RoundAmount => Exact::from(value).unary(self).rounded(),
            Self::Settle => value,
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
    /// Applies the operation, and rounds to the nearest value. Overflow saturates, and so does
    /// dividing by zero.
    #[inline]
    pub fn apply(self, left: Value, right: Value) -> Value {
        self.apply_exactly(left, right)
            .unwrap_or_else(|| Exact::from(left).binary(self, right.into()).rounded())
    }

    /// The result, unless it is finer than a value, or takes wider numbers, or divides by zero.
    #[inline(always)]
    pub fn apply_exactly(self, left: Value, right: Value) -> Option<Value> {
        Some(match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => ratio(left, right, ONE)?,
            Self::Divide => ratio(left, ONE, right)?,
            Self::Remainder => left.checked_rem_euclid(right)?,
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
        })
    }

    /// Whether it has no result when its right side is zero.
    pub fn divides(self) -> bool {
        matches!(self, Self::Divide | Self::Remainder)
    }
}

#[inline]
fn ratio(a: Value, b: Value, divisor: Value) -> Option<Value> {
    let product = a.checked_mul(b)?;
    product.checked_div(divisor).filter(|quotient| quotient * divisor == product)
}

//! Fractions, for the middle of a sum. `1 / 3 * 300` is 100 because only the result is rounded.

use crate::{Binary, ONE, Unary, Value};

const WIDE_ONE: i128 = ONE as i128;
/// Up to this, a fraction's range can be checked and it can be rounded without overflow.
const FINEST: i128 = 1 << 63;
/// Fractions as coarse as this can always be added, compared and divided.
const COARSE: i128 = 1 << 26;

/// A [`Value`], or a number between two of them.
#[derive(Clone, Copy, Debug)]
pub struct Exact {
    over: i128,
    /// From 1 up to `FINEST`. Reducing is dear, so it waits until something overflows.
    under: i128,
}

impl From<Value> for Exact {
    fn from(value: Value) -> Self {
        Self { over: value.into(), under: 1 }
    }
}

impl Exact {
    /// The nearest value. A half goes away from zero.
    pub fn rounded(self) -> Value {
        nearest(self.over, self.under) as Value
    }

    /// The values just below and just above, which are one if it is itself a value.
    pub fn bounds(self) -> [Value; 2] {
        let below = self.over.div_euclid(self.under);
        [below as Value, (below + i128::from(below * self.under != self.over)) as Value]
    }

    /// The nearest whole number of parts, where `parts` of them make the smallest value.
    pub fn in_parts(self, parts: i32) -> i128 {
        let (whole, rest) = (self.over / self.under, self.over % self.under);
        whole * i128::from(parts) + nearest(rest * i128::from(parts), self.under)
    }

    /// Whether it is zero before any rounding.
    pub fn is_zero(self) -> bool {
        self.over == 0
    }

    /// Applies an operation.
    pub fn unary(self, op: Unary) -> Self {
        let Self { over, under } = self;
        let whole = |units: i128| Self::within_range(units * WIDE_ONE, 1);
        match op {
            Unary::Negate => Self::within_range(-over, under),
            Unary::Abs => Self::within_range(over.abs(), under),
            Unary::Floor => whole(over.div_euclid(under * WIDE_ONE)),
            Unary::Round | Unary::RoundAmount => match nearest(over, under * WIDE_ONE) {
                0 if op == Unary::RoundAmount => whole(over.signum()),
                // The end of the scale is no whole number.
                units if units.abs() > i128::from(Value::MAX / ONE) => {
                    whole(units - units.signum())
                }
                units => whole(units),
            },
            Unary::Not | Unary::Settle => op.apply(self.rounded()).into(),
        }
    }

    /// Applies an operation. Only fractions too fine for 128 bits are rounded first.
    pub fn binary(self, op: Binary, right: Self) -> Self {
        let settled = |it: Self| it.unary(Unary::Settle);
        self.checked(op, right)
            .or_else(|| self.reduced().checked(op, right.reduced()))
            .or_else(|| self.no_finer_than(COARSE).checked(op, right.no_finer_than(COARSE)))
            .or_else(|| settled(self).checked(op, settled(right)))
            .unwrap_or(self)
    }

    fn checked(self, op: Binary, right: Self) -> Option<Self> {
        let crossed =
            || Some([self.over.checked_mul(right.under)?, right.over.checked_mul(self.under)?]);
        let common = self.under * right.under;
        let (over, under) = match op {
            Binary::Multiply => (self.over.checked_mul(right.over)?, common.checked_mul(WIDE_ONE)?),
            Binary::Divide if right.is_zero() => (self.over.signum() << 64, 1),
            Binary::Divide => {
                let [left, right] = crossed()?;
                (left.checked_mul(WIDE_ONE * right.signum())?, right.checked_abs()?)
            }
            Binary::Add => crossed().and_then(|[a, b]| Some((a.checked_add(b)?, common)))?,
            Binary::Subtract => crossed().and_then(|[a, b]| Some((a.checked_sub(b)?, common)))?,
            Binary::Remainder => {
                crossed().map(|[a, b]| (a.checked_rem_euclid(b).unwrap_or(0), common))?
            }
            Binary::Min => return crossed().map(|[a, b]| if a <= b { self } else { right }),
            Binary::Max => return crossed().map(|[a, b]| if a >= b { self } else { right }),
            Binary::And | Binary::Or => {
                return Some(op.apply(self.rounded(), right.rounded()).into());
            }
            _ => return crossed().map(|[a, b]| op.apply(a.cmp(&b) as Value, 0).into()),
        };
        Some(Self { over, under }.no_finer_than(FINEST))
    }

    /// What stands for one that is too fine lies between the same two values.
    fn no_finer_than(self, finest: i128) -> Self {
        let Self { over, under } = if self.under > finest { self.reduced() } else { self };
        if under <= finest {
            return Self::within_range(over, under);
        }
        let coarser = under / finest + 1;
        let (below, rest) = (over.div_euclid(under), over.rem_euclid(under));
        let under = (under / coarser).max(2);
        let below = below.clamp(i128::from(Value::MIN) - 1, Value::MAX.into());
        Self::within_range(below * under + (rest / coarser).clamp(1, under - 1), under)
    }

    fn within_range(over: i128, under: i128) -> Self {
        let [least, most] = [Value::MIN, Value::MAX].map(|end| i128::from(end) * under);
        Self { over: over.clamp(least, most), under }
    }

    fn reduced(self) -> Self {
        let (mut a, mut b) = (self.under, self.over.rem_euclid(self.under));
        while b != 0 {
            (a, b) = (b, a % b);
        }
        Self { over: self.over / a, under: self.under / a }
    }
}

fn nearest(over: i128, under: i128) -> i128 {
    let half_on = over + over.signum() * (under / 2);
    // Dividing in 128 bits is many times slower.
    match (i64::try_from(half_on), i64::try_from(under)) {
        (Ok(half_on), Ok(under)) => (half_on / under).into(),
        _ => half_on / under,
    }
}

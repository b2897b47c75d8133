//! Interval arithmetic: bounds on a formula, given bounds on its variables.

use super::action::Change;
use crate::{Binary, Exact, Formula, ONE, Unary, Value, VarId};

/// The values from `low` to `high`, both included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Span {
    /// The least.
    pub low: Value,
    /// The greatest.
    pub high: Value,
}

impl Span {
    /// Every value.
    pub const ANY: Self = Self { low: Value::MIN, high: Value::MAX };
    const FLAG: Self = Self { low: 0, high: 1 };

    /// One value.
    pub fn point(value: Value) -> Self {
        Self { low: value, high: value }
    }

    pub(crate) fn is_point(self) -> bool {
        self.low == self.high
    }

    pub(crate) fn contains(self, value: Value) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The least span that also holds `value`.
    pub fn including(self, value: Value) -> Self {
        Self { low: self.low.min(value), high: self.high.max(value) }
    }

    /// Bounds on the sum of one of its values and one of another span's.
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { low: self.low.saturating_add(other.low), high: self.high.saturating_add(other.high) }
    }

    /// Bounds on a formula, given a span for each variable.
    #[inline]
    pub fn of(formula: &Formula, spans: &[Self]) -> Self {
        Self::of_with(formula, &|var| spans[var.index()])
    }

    /// The same, given a way to find each variable's span.
    #[inline(always)]
    pub(crate) fn of_with(formula: &Formula, span_of: &impl Fn(VarId) -> Self) -> Self {
        // Half of any formula is leaves, which are not worth a call.
        match formula {
            Formula::Constant(value) => Self::point(*value),
            Formula::Var(var) => span_of(*var),
            _ => Self::of_operation(formula, span_of),
        }
    }

    fn of_operation(formula: &Formula, span_of: &impl Fn(VarId) -> Self) -> Self {
        match formula {
            Formula::Constant(_) | Formula::Var(_) => Self::of_with(formula, span_of),
            Formula::Unary(op, operand) => Self::of_with(operand, span_of).unary(*op),
            Formula::Binary(op, sides) => {
                let left = Self::of_with(&sides[0], span_of);
                let right = Self::of_with(&sides[1], span_of);
                left.by_ends(*op, right).unwrap_or_else(|| left.binary(*op, right))
            }
            Formula::If(parts) => {
                let [test, yes, no] = parts.each_ref().map(|part| Self::of_with(part, span_of));
                match test.truth() {
                    Self { high: 0, .. } => no,
                    Self { low: 1, .. } => yes,
                    _ => yes.including(no.low).including(no.high),
                }
            }
        }
    }

    /// Bounds on how far a change moves its variable, if it adds to the old value.
    ///
    /// The span always holds zero, because clamping and saturation can cut any term short.
    /// A bound at the end of the scale means that there is none.
    #[inline]
    pub(crate) fn drift(var: VarId, change: &Change, spans: &[Self]) -> Option<Self> {
        match change {
            Change::Assign(_) => None,
            Change::Shift(by) => Some(Self::point(0).including(*by)),
            Change::Compute(formula) => Self::drift_of(var, formula, spans),
        }
    }

    pub(super) fn drift_of(var: VarId, formula: &Formula, spans: &[Self]) -> Option<Self> {
        match formula {
            Formula::Var(read) if *read == var => Some(Self::point(0)),
            Formula::Unary(Unary::Settle, sum) => Self::drift_of(var, sum, spans),
            Formula::Binary(op @ (Binary::Add | Binary::Subtract), sides) => {
                let so_far = Self::drift_of(var, &sides[0], spans)?;
                so_far.by_ends(*op, Self::of(&sides[1], spans).including(0))
            }
            _ => None,
        }
    }

    /// Bounds on the flag that says a value is not zero.
    pub fn truth(self) -> Self {
        Self { low: Value::from(!self.contains(0)), high: Value::from(self != Self::point(0)) }
    }

    /// Bounds on the result of an operation on one of its values.
    pub fn unary(self, op: Unary) -> Self {
        let ends = Self::point(op.apply(self.low)).including(op.apply(self.high));
        // Zero is the only place where any of these operations turns round.
        if self.contains(0) { ends.including(op.apply(0)) } else { ends }
    }

    /// The same, with a value of another span.
    pub fn binary(self, op: Binary, right: Self) -> Self {
        if self.is_point() && right.is_point() {
            return Self::around(op, self.low, right.low);
        }
        let overlap = self.low <= right.high && right.low <= self.high;
        match op {
            Binary::And | Binary::Or => self.truth().corners(op, right.truth()),
            Binary::Equal | Binary::NotEqual if overlap => Self::FLAG,
            Binary::Divide if right.low < 0 && right.high >= 0 => Self::ANY,
            Binary::Remainder => Self { low: 0, high: right.unary(Unary::Abs).high },
            _ => self.corners(op, right),
        }
    }

    /// The quick way, where it is known which ends give the least and the greatest result.
    #[inline(always)]
    fn by_ends(self, op: Binary, right: Self) -> Option<Self> {
        let (Self { low: a, high: b }, Self { low: c, high: d }) = (self, right);
        let (low, high) = match op {
            Binary::Add => return Some(self.plus(right)),
            Binary::Subtract => (a.saturating_sub(d), b.saturating_sub(c)),
            Binary::Multiply if a >= 0 && c >= 0 => {
                (Self::around(op, a, c).low, Self::around(op, b, d).high)
            }
            Binary::Min => (a.min(c), b.min(d)),
            Binary::Max => (a.max(c), b.max(d)),
            Binary::Less => ((b < c).into(), (a < d).into()),
            Binary::AtMost => ((b <= c).into(), (a <= d).into()),
            Binary::Greater => ((a > d).into(), (b > c).into()),
            Binary::AtLeast => ((a >= d).into(), (b >= c).into()),
            _ => return None,
        };
        Some(Self { low, high })
    }

    /// Bounds on an operation that is monotonic in each operand while the other stays put.
    fn corners(self, op: Binary, right: Self) -> Self {
        let corners = [(self.low, right.high), (self.high, right.low), (self.high, right.high)];
        let corners = corners.into_iter().map(|(a, b)| Self::around(op, a, b));
        corners.fold(Self::around(op, self.low, right.low), |all, corner| {
            all.including(corner.low).including(corner.high)
        })
    }

    /// The values on either side of an exact result.
    #[inline(always)]
    fn around(op: Binary, left: Value, right: Value) -> Self {
        op.apply_exactly(left, right)
            .map_or_else(|| Self::around_fraction(op, left, right), Self::point)
    }

    fn around_fraction(op: Binary, left: Value, right: Value) -> Self {
        // Most spans are open at one end, and dividing in 128 bits is slow.
        let product = i128::from(left) * i128::from(right);
        if op == Binary::Multiply && product.abs() > (1 << 63) * i128::from(ONE) {
            return Self::point(if product > 0 { Value::MAX } else { Value::MIN });
        }
        let [low, high] = Exact::from(left).binary(op, right.into()).bounds();
        Self { low, high }
    }
}

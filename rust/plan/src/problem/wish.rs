//! The directions in which a change could help, and how they pass from a formula to its variables.

use super::span::Span;
use crate::{Binary, Formula, Unary, VarId};

/// The directions in which a change of value could help.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wish {
    /// Whether a higher value could.
    pub more: bool,
    /// Whether a lower one could.
    pub less: bool,
}

impl Wish {
    pub(crate) const MORE: Self = Self { more: true, less: false };
    pub(crate) const EITHER: Self = Self { more: true, less: true };

    pub(crate) fn is_any(self) -> bool {
        self.more || self.less
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self { more: self.more || other.more, less: self.less || other.less }
    }

    fn reversed(self) -> Self {
        Self { more: self.less, less: self.more }
    }

    /// The wish for a value that will be multiplied by one in this span.
    fn scaled(self, factor: Span) -> Self {
        match factor {
            Span { low: 0.., .. } => self,
            Span { high: ..=0, .. } => self.reversed(),
            _ => Self::EITHER,
        }
    }

    /// Tells `visit` what this wish for a formula asks of each variable in it.
    pub(crate) fn pass_to(
        self,
        formula: &Formula,
        spans: &[Span],
        visit: &mut impl FnMut(VarId, Self),
    ) {
        if !self.is_any() || Span::of(formula, spans).is_point() {
            return;
        }
        match formula {
            Formula::Constant(_) => {}
            Formula::Var(var) => visit(*var, self),
            Formula::Unary(op, operand) => match op {
                Unary::Not => self.reversed().pass_to_size(operand, spans, visit),
                Unary::Negate => self.reversed().pass_to(operand, spans, visit),
                Unary::Abs => self.pass_to_size(operand, spans, visit),
                Unary::Floor | Unary::Round | Unary::RoundAmount | Unary::Settle => {
                    self.pass_to(operand, spans, visit)
                }
            },
            Formula::Binary(op, sides) => {
                for (side, wish) in sides.iter().zip(self.for_sides(*op, sides, spans)) {
                    wish.pass_to(side, spans, visit);
                }
            }
            Formula::If(parts) => {
                for (part, wish) in parts.iter().zip([Self::EITHER, self, self]) {
                    wish.pass_to(part, spans, visit);
                }
            }
        }
    }

    /// The same for a wish about how far a formula is from zero.
    pub(crate) fn pass_to_size(
        self,
        formula: &Formula,
        spans: &[Span],
        visit: &mut impl FnMut(VarId, Self),
    ) {
        self.scaled(Span::of(formula, spans)).pass_to(formula, spans, visit);
    }

    fn for_sides(self, op: Binary, [left, right]: &[Formula; 2], spans: &[Span]) -> [Self; 2] {
        let scaled_by = |side| self.scaled(Span::of(side, spans));
        match op {
            Binary::Add | Binary::Min | Binary::Max => [self; 2],
            Binary::Subtract | Binary::Greater | Binary::AtLeast => [self, self.reversed()],
            Binary::Less | Binary::AtMost => [self.reversed(), self],
            Binary::Multiply => [scaled_by(right), scaled_by(left)],
            Binary::Divide => [scaled_by(right), Self::EITHER],
            Binary::And | Binary::Or => [scaled_by(left), scaled_by(right)],
            Binary::Remainder | Binary::Equal | Binary::NotEqual => [Self::EITHER; 2],
        }
    }
}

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
    #[inline(always)]
    pub(crate) fn pass_to(
        self,
        formula: &Formula,
        spans: &[Span],
        visit: &mut impl FnMut(VarId, Self),
    ) {
        if self.is_any() && !Span::of(formula, spans).is_point() {
            self.pass_into(formula, spans, visit);
        }
    }

    /// The same for a formula that is known to have more than one value.
    fn pass_into(self, formula: &Formula, spans: &[Span], visit: &mut impl FnMut(VarId, Self)) {
        match formula {
            Formula::Constant(_) => {}
            Formula::Var(var) => visit(*var, self),
            Formula::Unary(op, operand) => match op {
                Unary::Not => self.reversed().pass_to_size(operand, spans, visit),
                Unary::Negate => self.reversed().pass_into(operand, spans, visit),
                Unary::Abs => self.pass_to_size(operand, spans, visit),
                Unary::Floor | Unary::Round | Unary::RoundAmount | Unary::Settle => {
                    self.pass_into(operand, spans, visit)
                }
            },
            Formula::Binary(op, sides) => {
                let bounds = [Span::of(&sides[0], spans), Span::of(&sides[1], spans)];
                let wishes = self.for_sides(*op, bounds);
                for side in (0..2).filter(|&side| !bounds[side].is_point()) {
                    wishes[side].pass_into(&sides[side], spans, visit);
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
        let span = Span::of(formula, spans);
        if self.is_any() && !span.is_point() {
            self.scaled(span).pass_into(formula, spans, visit);
        }
    }

    fn for_sides(self, op: Binary, [left, right]: [Span; 2]) -> [Self; 2] {
        match op {
            Binary::Add | Binary::Min | Binary::Max => [self; 2],
            Binary::Subtract | Binary::Greater | Binary::AtLeast => [self, self.reversed()],
            Binary::Less | Binary::AtMost => [self.reversed(), self],
            Binary::Multiply => [self.scaled(right), self.scaled(left)],
            Binary::Divide => [self.scaled(right), Self::EITHER],
            Binary::And | Binary::Or => [self.scaled(left), self.scaled(right)],
            Binary::Remainder | Binary::Equal | Binary::NotEqual => [Self::EITHER; 2],
        }
    }
}

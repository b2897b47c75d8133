//! Which way the parts of an expression must move, for the whole to move one way.

use serde::{Deserialize, Serialize};
use wagtongue_plan::{Binary, Span, Unary};

use super::{Expr, Total};

/// A direction of change. For a flag, up is toward true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Way {
    /// More.
    Up,
    /// Less.
    Down,
    /// Either, or to some other entity.
    Any,
}

impl Way {
    pub(crate) fn reversed(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Any => Self::Any,
        }
    }

    /// This way, once multiplied by some value of a span.
    pub(crate) fn times(self, factor: Span) -> Self {
        match factor {
            Span { low: 0.., .. } => self,
            Span { high: ..=0, .. } => self.reversed(),
            _ => Self::Any,
        }
    }

    pub(crate) fn overlaps(self, other: Self) -> bool {
        self == other || [self, other].contains(&Self::Any)
    }

    /// The way that covers both.
    pub(crate) fn or(self, other: Self) -> Self {
        if self == other { self } else { Self::Any }
    }
}

impl Expr {
    /// Each of its parts, with the way in which that could move the whole one way. `bounds` says
    /// what is known of a factor.
    pub(crate) fn parts_toward<B: Fn(&Self) -> Span>(
        &self,
        way: Way,
        bounds: B,
    ) -> impl Iterator<Item = (&Self, Way)> {
        let (same, reversed) = (way, way.reversed());
        let [first, rest] = match self {
            Self::Unary(Unary::Not | Unary::Negate, _) => [reversed; 2],
            Self::Unary(Unary::Floor | Unary::Round | Unary::RoundAmount, _) => [same; 2],
            Self::Binary(operator, sides) => {
                let scaled_by = |side: usize| way.times(bounds(&sides[side]));
                match operator {
                    Binary::Add | Binary::Min | Binary::Max | Binary::And | Binary::Or => [same; 2],
                    Binary::Subtract | Binary::Greater | Binary::AtLeast => [same, reversed],
                    Binary::Less | Binary::AtMost => [reversed, same],
                    Binary::Multiply => [scaled_by(1), scaled_by(0)],
                    Binary::Divide => [scaled_by(1), Way::Any],
                    Binary::Remainder | Binary::Equal | Binary::NotEqual => [Way::Any; 2],
                }
            }
            Self::SlotOr(..) => [same; 2],
            Self::Group(group) if group.total != Total::Sum => [Way::Any, same],
            Self::Group(group) if matches!(group.value(), Self::Constant(0..)) => [Way::Any, same],
            Self::If(_) => [Way::Any, same],
            _ => [Way::Any; 2],
        };
        self.parts().iter().zip([first, rest, rest])
    }
}

//! Working out an expression: exactly, with one rounding at the end.

use wagtongue_plan::{Binary, Exact};

use super::group::{MEMBER_FOLLOWS, member};
use super::{Expr, View};
use crate::rules::{EntityId, ONE, Value};

impl Expr {
    /// For a score. Dividing by zero gives the end of the scale, so `10 / food` is most pressing
    /// when there is none.
    #[inline(always)]
    pub fn value(&self, view: &impl View, slots: &[Value]) -> Value {
        self.quickly(view, slots).unwrap_or_else(|| self.exactly(view, slots, &mut true).rounded())
    }

    /// The value, unless it takes a division by zero.
    #[inline]
    pub fn computed(&self, view: &impl View, slots: &[Value]) -> Option<Value> {
        self.quickly(view, slots).or_else(|| self.unrounded(view, slots).map(Exact::rounded))
    }

    pub fn unrounded(&self, view: &impl View, slots: &[Value]) -> Option<Exact> {
        let mut is_defined = true;
        Some(self.exactly(view, slots, &mut is_defined)).filter(|_| is_defined)
    }

    /// A condition that cannot be computed does not hold.
    pub fn holds(&self, view: &impl View, slots: &[Value]) -> bool {
        self.computed(view, slots).is_some_and(|value| value != 0)
    }

    #[inline(always)]
    pub fn entity(&self, view: &impl View, slots: &[Value]) -> EntityId {
        EntityId::from_value(match self {
            Self::Constant(value) => *value,
            Self::Slot(slot) => slots[*slot],
            _ => self.follow(view, slots),
        })
    }

    /// Out of line, since an entity is nearly always a slot or nobody.
    #[inline(never)]
    fn follow(&self, view: &impl View, slots: &[Value]) -> Value {
        self.value(view, slots)
    }

    /// Gives nothing if it meets a fraction of a thousandth, which most sums do not. Half of all
    /// parts are leaves, which are not worth a call.
    #[inline(always)]
    fn quickly(&self, view: &impl View, slots: &[Value]) -> Option<Value> {
        match self {
            Self::Constant(value) => Some(*value),
            Self::Slot(slot) => Some(slots[*slot]),
            _ => self.work_out(view, slots),
        }
    }

    fn work_out(&self, view: &impl View, slots: &[Value]) -> Option<Value> {
        Some(match self {
            Self::Constant(value) => *value,
            Self::Local(declared) => view.local(*declared).value(),
            Self::Slot(slot) => slots[*slot],
            Self::SlotOr(slot, usual) => match reported(slots, *slot) {
                Some(value) => value,
                None => usual.quickly(view, slots)?,
            },
            Self::Unborn(unborn, origin) => unborn.beside(origin.entity(view, slots)).value(),
            Self::Fact(fact) => view.fact(fact.fact(view, slots)),
            Self::Is(entity, of) => view.is(entity.entity(view, slots), *of).into(),
            Self::Hour => view.rules().clock.hour(view.tick()),
            Self::Day => view.rules().clock.day(view.tick()) as Value * ONE,
            Self::Time => view.rules().clock.time(view.tick()),
            Self::Date(part, day) => {
                let day = (day.quickly(view, slots)? / ONE).max(1) as u64;
                view.rules().calendar.part(*part, day).unwrap_or(0) as Value * ONE
            }
            Self::RowIsDue(goal, parts) => {
                view.rules().is_due(view, parts[0].entity(view, slots), *goal).into()
            }
            Self::Member(name) => member(*name, slots),
            // A sum is rounded only once.
            Self::Group(_) => return None,
            Self::Distance(ends) => {
                view.distance(ends[0].entity(view, slots), ends[1].entity(view, slots))
            }
            Self::Whim(about) => view.whim(about.value(view, slots)),
            Self::Recall(recall) => recall.answer(view, slots),
            Self::Unary(operator, operand) => operator.apply(operand.quickly(view, slots)?),
            Self::Binary(operator, sides) => match (operator, sides[0].quickly(view, slots)?) {
                (Binary::And, 0) => 0,
                (Binary::Or, 1) => 1,
                (_, left) => operator.apply_exactly(left, sides[1].quickly(view, slots)?)?,
            },
            Self::If(parts) => {
                let branch = if parts[0].quickly(view, slots)? != 0 { 1 } else { 2 };
                parts[branch].quickly(view, slots)?
            }
        })
    }

    pub(super) fn exactly(
        &self,
        view: &impl View,
        slots: &[Value],
        is_defined: &mut bool,
    ) -> Exact {
        match self {
            Self::Unary(operator, operand) => {
                operand.exactly(view, slots, is_defined).unary(*operator)
            }
            Self::Binary(operator, sides) => {
                let left = sides[0].exactly(view, slots, is_defined);
                if let (Binary::And, true) | (Binary::Or, false) = (operator, left.is_zero()) {
                    return left;
                }
                let right = sides[1].exactly(view, slots, is_defined);
                *is_defined &= !(operator.divides() && right.is_zero());
                left.binary(*operator, right)
            }
            Self::If(parts) => {
                let branch =
                    if parts[0].exactly(view, slots, is_defined).is_zero() { 2 } else { 1 };
                parts[branch].exactly(view, slots, is_defined)
            }
            Self::SlotOr(slot, usual) if reported(slots, *slot).is_none() => {
                usual.exactly(view, slots, is_defined)
            }
            Self::Group(group) => group.total(view, slots, is_defined),
            _ => self.work_out(view, slots).unwrap_or_default().into(),
        }
    }
}

fn reported(slots: &[Value], slot: usize) -> Option<Value> {
    slots.get(slot).copied().filter(|value| *value != MEMBER_FOLLOWS)
}

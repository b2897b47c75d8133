//! Which properties the actions under consideration can change. The rest are constants to a plan.

use wagtongue_plan::Unary;

use crate::rules::{Assignment, Change, Expr, Id, Kind, PATRON, PropertyId, Rules};

#[derive(Clone, Copy, Default)]
struct Ways {
    is_changed: bool,
    /// For a flag or a link, whether it can be cleared, and whether it can be set.
    can_become: [bool; 2],
}

/// Indexed by property.
pub(crate) struct Changeable(Vec<Ways>);

impl Changeable {
    pub fn by<'a>(rules: &Rules, effects: impl Iterator<Item = &'a Assignment>) -> Self {
        let mut ways = vec![Ways::default(); rules.properties.count()];
        for Assignment { target, change, value, .. } in effects {
            let own = &mut ways[target.property.index()];
            if *change == Change::Set && rules.properties[target.property].kind != Kind::Number {
                match *value {
                    Expr::Constant(value) => own.can_become[usize::from(value != 0)] = true,
                    _ => own.can_become = [true; 2],
                }
            }
            own.is_changed = true;
            let moved = rules.properties_moved_with(target.property);
            moved.for_each(|property| ways[property.index()].is_changed = true);
        }
        Self(ways)
    }

    pub fn includes(&self, property: PropertyId) -> bool {
        self.0[property.index()].is_changed
    }

    /// Whether a false condition of an action stays so for the whole of any plan.
    pub fn leaves_false(&self, condition: &Expr, rules: &Rules) -> bool {
        if let (Expr::Fact(fact), _) = flag_test(condition)
            && rules.properties[fact.property].twin.is_none()
            && fact.ends.iter().all(|end| !matches!(end, Expr::Fact(_) | Expr::If(_)))
        {
            return !self.may_make_true(condition);
        }
        !condition.has_part(|part| {
            let Expr::Fact(fact) = part else { return false };
            let may_be_mine = !matches!(fact.ends[0], Expr::Slot(slot) if slot > PATRON);
            self.includes(fact.property) || fact.property == PropertyId::PLACE && may_be_mine
        })
    }

    /// Whether setting some flag or link might make a false condition true.
    pub fn may_make_true(&self, condition: &Expr) -> bool {
        let can_become = |property: PropertyId| self.0[property.index()].can_become;
        let (tested, value) = flag_test(condition);
        tested.has_part(|part| match part {
            Expr::Fact(fact) if std::ptr::eq(part, tested) => can_become(fact.property)[value],
            Expr::Fact(fact) => can_become(fact.property) != [false; 2],
            _ => false,
        })
    }
}

/// What a condition tests, and whether for being clear (0) or set (1).
fn flag_test(condition: &Expr) -> (&Expr, usize) {
    match condition {
        Expr::Unary(Unary::Not, operand) => (operand, 0),
        _ => (condition, 1),
    }
}

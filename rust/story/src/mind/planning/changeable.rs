//! Which properties the actions under consideration can change. The rest are constants to a plan.

use wagtongue_plan::{Binary, Unary};

use crate::mind::BeliefView;
use crate::rules::{
    ACTOR, Assignment, Change, Expr, Id, Kind, PATRON, PropertyId, Rules, Value, View,
};

#[derive(Clone, Copy, Default)]
struct Ways {
    is_changed: bool,
    /// For a flag or a link, whether it can be cleared, and whether it can be set.
    can_become: [bool; 2],
    /// Whether a link can be set to anyone but the one who plans.
    can_lead_elsewhere: bool,
    /// Whether it follows another property, or is a number, and so may become anything.
    is_open: bool,
}

/// Indexed by property.
pub(crate) struct Changeable(Vec<Ways>);

impl Changeable {
    /// `own_slots` are those that always hold the one who plans.
    pub fn by<'a>(
        rules: &Rules,
        effects: impl Iterator<Item = &'a Assignment>,
        own_slots: &[usize],
    ) -> Self {
        let mut ways = vec![Ways::default(); rules.properties.count()];
        for Assignment { target, change, value, .. } in effects.filter(|it| it.is_planned()) {
            let own = &mut ways[target.property.index()];
            if *change == Change::Set && rules.properties[target.property].kind != Kind::Number {
                match *value {
                    Expr::Constant(value) => own.can_become[usize::from(value != 0)] = true,
                    _ => own.can_become = [true; 2],
                }
                own.can_lead_elsewhere |= match value {
                    Expr::Slot(slot) => !own_slots.contains(slot),
                    _ => *value != Expr::NOBODY,
                };
            } else {
                own.is_open = true;
            }
            own.is_changed = true;
            for property in rules.properties_moved_with(target.property) {
                (ways[property.index()].is_changed, ways[property.index()].is_open) = (true, true);
            }
        }
        Self(ways)
    }

    pub fn includes(&self, property: PropertyId) -> bool {
        self.0[property.index()].is_changed
    }

    /// False only if no plan can give a property a value that it does not start with. A flag that
    /// actions only ever set is never cleared again.
    pub fn may_become(&self, property: PropertyId, value: Value) -> bool {
        let ways = &self.0[property.index()];
        ways.is_open || property == PropertyId::PLACE || ways.can_become[usize::from(value != 0)]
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

    /// Whether a condition asks for a link to someone else, where plans only ever make it lead to
    /// the one who plans. What is bought or picked up cannot then be had from a third party.
    pub fn cannot_relink(&self, condition: &Expr, view: &BeliefView, slots: &[Value]) -> bool {
        let Expr::Binary(Binary::Equal, sides) = condition else { return false };
        let ([Expr::Fact(link), to @ Expr::Slot(_)] | [to @ Expr::Slot(_), Expr::Fact(link)]) =
            &**sides
        else {
            return false;
        };
        let property = &view.rules().properties[link.property];
        matches!(property.kind, Kind::Entity(_))
            && link.property != PropertyId::PLACE
            && link.ends.iter().all(|end| end.parts().is_empty())
            && !self.0[link.property.index()].can_lead_elsewhere
            && to.entity(view, slots).some().is_some_and(|it| it != view.me)
    }

    /// Whether a condition asks that the actor have some of a kind of thing, which a plan could get.
    pub fn may_come_by(&self, condition: &Expr, rules: &Rules) -> bool {
        let Expr::Binary(Binary::Greater | Binary::AtLeast, sides) = condition else {
            return false;
        };
        let Expr::Fact(stock) = &sides[0] else { return false };
        matches!(*stock.ends, [Expr::Slot(ACTOR), Expr::Slot(_)])
            && rules.properties[stock.property].is_all_or_none
            && self.includes(stock.property)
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

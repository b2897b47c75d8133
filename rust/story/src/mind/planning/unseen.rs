//! Planning for an action that nobody may be watching.

use wagtongue_plan::{Binary, Unary};

use super::formulate::Formulator;
use crate::rules::{EntityId, Expr, Fact, FactExpr, PropertyId, TypeId, View};
use crate::world::BoundAction;

/// Has a draft need each outsider who is believed to be in sight of it to have gone, or died.
pub(super) fn require_no_watchers(formulator: &mut Formulator, bound_action: &BoundAction) {
    let view = formulator.view();
    let scene = view.site(bound_action.venue(&view).unwrap_or(view.me));
    for &other in view.in_settlement(TypeId::CHARACTER) {
        let (place, there) = (view.fact(Fact::of(other, PropertyId::PLACE)), view.site(other));
        let is_in_sight =
            there.point.is_within(view.fact(Fact::of(other, PropertyId::SIGHT)), scene.point);
        // One who is on the road will not be there for long.
        let is_watching = EntityId::from_value(place).some().is_some()
            && (there.place == scene.place || is_in_sight);
        if is_watching && view.exists(other) && !bound_action.has_part_for(other, view.rules()) {
            let read =
                |property| Expr::Fact(FactExpr::new(property, Expr::Constant(other.value())));
            let has_gone =
                Expr::binary(Binary::NotEqual, read(PropertyId::PLACE), Expr::Constant(place));
            formulator.require(
                &Expr::binary(
                    Binary::Or,
                    Expr::unary(Unary::Not, read(PropertyId::ALIVE)),
                    has_gone,
                ),
                &[],
            );
        }
    }
}

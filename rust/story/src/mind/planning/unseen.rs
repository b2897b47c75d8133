//! Planning for an action that nobody may be watching.

use wagtongue_plan::{Binary, Unary};

use crate::mind::BeliefView;
use crate::rules::{EntityId, Expr, Fact, FactExpr, PropertyId, TypeId, View};
use crate::world::BoundAction;

/// Each outsider who is believed to be in sight of such an action, with the condition that they have
/// gone, or died.
pub(crate) fn watchers(view: BeliefView, bound_action: &BoundAction) -> Vec<(EntityId, Expr)> {
    if !view.rules().actions[bound_action.action].is_unseen {
        return Vec::new();
    }
    let scene = view.site(bound_action.venue(&view).unwrap_or(view.me));
    let watcher = |&other: &EntityId| {
        // One who is on the road will not be there for long.
        let place = EntityId::from_value(view.fact(Fact::of(other, PropertyId::PLACE))).some()?;
        let sight = view.fact(Fact::of(other, PropertyId::SIGHT));
        let is_near = place == scene.place || view.site(other).point.is_within(sight, scene.point);
        let read = |property| Expr::Fact(FactExpr::new(property, Expr::Constant(other.value())));
        (is_near && view.exists(other) && !bound_action.has_part_for(other, view.rules())).then(
            || {
                let has_gone = Expr::binary(
                    Binary::NotEqual,
                    read(PropertyId::PLACE),
                    Expr::Constant(place.value()),
                );
                (
                    other,
                    Expr::binary(
                        Binary::Or,
                        has_gone,
                        Expr::unary(Unary::Not, read(PropertyId::ALIVE)),
                    ),
                )
            },
        )
    };
    view.in_settlement(TypeId::CHARACTER).iter().filter_map(watcher).collect()
}

/// That nobody who is elsewhere now has been sent to the scene of such an action.
pub(super) fn nobody_comes(view: BeliefView, bound_action: &BoundAction) -> Vec<Expr> {
    if !view.rules().actions[bound_action.action].is_unseen {
        return Vec::new();
    }
    let Some(scene) = bound_action.venue(&view).and_then(|it| view.site(it).place.some()) else {
        return Vec::new();
    };
    let keeps_away = |&other: &EntityId| {
        let place = Expr::Fact(FactExpr::new(PropertyId::PLACE, Expr::Constant(other.value())));
        let is_elsewhere = view.fact(Fact::of(other, PropertyId::PLACE)) != scene.value();
        (is_elsewhere && view.exists(other) && !bound_action.has_part_for(other, view.rules()))
            .then(|| Expr::binary(Binary::NotEqual, place, Expr::Constant(scene.value())))
    };
    view.in_settlement(TypeId::CHARACTER).iter().filter_map(keeps_away).collect()
}

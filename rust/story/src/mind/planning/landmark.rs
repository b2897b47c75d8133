//! Finds the actions of which every plan for a goal must use one.
//!
//! Most plans have a single step. If the cheapest of these actions achieves the goal at once, no
//! plan can beat it, and if none is possible there is no plan. Either way the rest of the
//! character's actions need not be grounded.

use crate::mind::BeliefView;
use crate::rules::{ACTOR, ActionId, Assignment, Expr, Fact, PATRON, Pool, View, Way};

/// One thing that a goal asks for, and that is not yet so.
#[derive(Clone, Copy)]
pub(crate) enum Landmark {
    Doing(ActionId),
    Moving(Fact, Way),
}

impl Landmark {
    /// False only if the action is no help with it, whoever fills its roles.
    pub fn may_be_served_by(self, id: ActionId, view: &BeliefView) -> bool {
        match self {
            Self::Doing(action) => action == id,
            Self::Moving(fact, way) => may_serve(view, id, &[(fact, way)]),
        }
    }
}

/// False only if an action makes none of some changes, whoever fills its roles.
pub(super) fn may_serve(view: &BeliefView, id: ActionId, wanted: &[(Fact, Way)]) -> bool {
    let mut effects = view.effects_of(id).iter();
    effects.any(|effect| wanted.iter().any(|&change| may_move(view, id, effect, change)))
}

/// False only if one of an action's effects cannot move a fact some way, whoever fills its roles.
pub(super) fn may_move(
    view: &BeliefView,
    id: ActionId,
    effect: &Assignment,
    (fact, way): (Fact, Way),
) -> bool {
    let (rules, is_own, target) = (view.rules(), fact.subject == view.me, &effect.target);
    let action = &rules.actions[id];
    let may_be_subject = || match target.ends[0] {
        Expr::Slot(ACTOR | PATRON) => is_own || action.delegable,
        // Nobody plays two parts, unless a role says so with `is`.
        Expr::Slot(slot) if is_own => !action
            .roles
            .iter()
            .any(|role| role.slot == slot && !matches!(role.pool, Pool::Exactly(_))),
        _ => true,
    };
    target.property == fact.property && may_be_subject() && rules.way_of(effect).overlaps(way)
        || rules.properties_moved_with(target.property).any(|it| it == fact.property)
}

//! Finds the actions of which every plan for a goal must use one.
//!
//! Most plans have a single step. If the cheapest of these actions achieves the goal at once, no
//! plan can beat it, and if none is possible there is no plan. Either way the rest of the
//! character's actions need not be grounded.

use crate::mind::BeliefView;
use crate::rules::{ACTOR, ActionId, Assignment, Change, Expr, Fact, PATRON, Pool, View};

/// One thing that a goal asks for, and that is not yet so.
#[derive(Clone, Copy)]
pub(crate) enum Landmark {
    Doing(ActionId),
    Raising(Fact),
    Changing(Fact),
}

impl Landmark {
    /// False only if the action is no help with it, whoever fills its roles.
    pub fn may_be_served_by(self, id: ActionId, view: &BeliefView) -> bool {
        let fact = match self {
            Self::Doing(action) => return action == id,
            Self::Raising(fact) | Self::Changing(fact) => fact,
        };
        let (rules, is_own) = (view.rules(), fact.subject == view.me);
        let action = &rules.actions[id];
        let may_be_subject = |end: &Expr| match *end {
            Expr::Slot(ACTOR | PATRON) => is_own || action.delegable,
            // Nobody plays two parts, unless a role says so with `is`.
            Expr::Slot(slot) if is_own => !action
                .roles
                .iter()
                .any(|role| role.slot == slot && !matches!(role.pool, Pool::Exactly(_))),
            _ => true,
        };
        let may_help = |effect: &Assignment| {
            let Assignment { target, change, value, .. } = effect;
            let only_lowers = || *change == Change::Subtract && value.is_never_negative(rules);
            let is_direct = target.property == fact.property
                && may_be_subject(&target.ends[0])
                && !(matches!(self, Self::Raising(_)) && only_lowers());
            is_direct || rules.properties_moved_with(target.property).any(|it| it == fact.property)
        };
        view.effects_of(id).iter().any(may_help)
    }
}

//! Deciding on someone else's request.

use crate::mind::Mind;
use crate::mind::PublicWorld;
use crate::rules::View;
use crate::world::BoundAction;

impl Mind {
    /// Whether this character consents to an action, going by what it knows.
    pub(crate) fn agrees(&self, world: PublicWorld, bound_action: &BoundAction) -> bool {
        let view = self.view(world);
        let actions = &view.rules().actions;
        let consent = actions[bound_action.action].consent.as_ref();
        let can_run_errand = |job: &BoundAction| {
            let asking = &actions[bound_action.action];
            let has_better_to_do =
                self.intention.as_ref().is_some_and(|own| own.priority > asking.errand_priority);
            let conscience = view.shut_gate(&actions[job.action].gates, [self.me, job.patron()]);
            self.errand.is_none() && !has_better_to_do && conscience.is_none()
        };
        consent.is_none_or(|consent| consent.expr.holds(&view, &bound_action.slots))
            && bound_action.errand.as_deref().is_none_or(can_run_errand)
    }
}

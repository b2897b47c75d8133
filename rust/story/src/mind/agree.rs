//! Deciding on someone else's request.

use super::Mind;
use crate::rules::View;
use crate::world::{Deed, World};

impl Mind {
    /// Whether this character consents to a deed, going by what it knows.
    pub(crate) fn agrees(&self, world: &World, deed: &Deed) -> bool {
        let outlook = self.outlook(world);
        let actions = &outlook.rules().actions;
        let consent = actions[deed.action].consent.as_ref();
        let can_run_errand = |job: &Deed| {
            let asking = &actions[deed.action];
            let has_better_to_do =
                self.intention.as_ref().is_some_and(|own| own.priority > asking.errand_priority);
            let conscience = outlook.shut_gate(&actions[job.action].gates, [self.me, job.patron()]);
            self.errand.is_none() && !has_better_to_do && conscience.is_none()
        };
        consent.is_none_or(|consent| consent.expr.holds(&outlook, &deed.slots))
            && deed.errand.as_deref().is_none_or(can_run_errand)
    }
}

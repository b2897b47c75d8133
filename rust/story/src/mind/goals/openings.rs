//! When the clock alone may give a goal the plan that it lacks, as when a shop opens.

use crate::mind::{Mind, PublicWorld};
use crate::rules::{Expr, GoalId, ONE, PATRON, Tick};

impl Mind {
    /// The first quarter of an hour, before some tick, at which an action for a goal may open.
    pub(super) fn next_opening(
        &self,
        world: PublicWorld,
        goal: GoalId,
        before: Tick,
    ) -> Option<Tick> {
        let (rules, view, slots) = (world.rules(), self.view(world), [self.me.value(); 2]);
        let names_role = |it: &Expr| it.has_part(|it| matches!(*it, Expr::Slot(n) if n > PATRON));
        let own = rules.goals[goal].relevant.iter().filter(|id| self.actions.contains(id));
        let timed = own.flat_map(|&id| rules.actions[id].timed_conditions());
        let shut: Vec<_> = timed.filter(|it| names_role(it) || !it.holds(&view, &slots)).collect();
        // With no cast at hand, a condition on a role may hold at any time.
        let opens_at =
            |&tick: &Tick| shut.iter().any(|it| names_role(it) || it.holds(&view.at(tick), &slots));
        let now = world.tick();
        let first = rules.clock.hour(now) / (ONE / 4) + 1;
        let quarters = (first..first + 95).map(|it| now + rules.clock.until(it * ONE / 4, now));
        quarters.take_while(|&tick| tick < before).find(opens_at)
    }
}

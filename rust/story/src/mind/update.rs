//! Fits a mind from a save to rules that may have been updated since.

use super::{Intention, Mind};
use crate::rules::{EntityId, GoalId, Rules};

impl Mind {
    /// Drops the thinking that does not suit the rules. Gives whether the rest of it is sound.
    pub(crate) fn fit_to(&mut self, rules: &Rules, who: EntityId) -> bool {
        self.beliefs.illusions.retain(|(.., noise)| *noise < rules.noise.len());
        // A search can always be begun again.
        self.planning.searches.retain(super::planning::Search::is_sound);
        self.noise.drawings.iter_mut().for_each(|all| all.retain(|it| it.suits(rules)));
        let is_in_order = |belief: &super::Belief| belief.tick <= belief.until;
        self.me == who
            && self.beliefs.facts.iter().all(is_in_order)
            && self.networks.iter().all(|network| network.suits(rules))
    }

    /// Drops what rested on parts of the save that an update has taken away.
    pub(crate) fn tie_loose_ends(&mut self, is_still_entrusted: impl Fn(GoalId) -> bool) {
        // Its frozen task is of the old storyworld.
        self.planning.searches.clear();
        self.entrusted.retain(|&goal| is_still_entrusted(goal));
        // An unborn entity's id holds the number that its type had.
        let names_unborn = |it: &Intention| {
            it.plan
                .iter()
                .any(|step| step.slots.iter().any(|&id| EntityId::from_value(id).is_unborn()))
        };
        if let Some(intention) = self.intention.clone()
            && (intention.is_subtask && self.network_of(&intention).is_none()
                || names_unborn(&intention))
        {
            self.intention = None;
        }
    }
}

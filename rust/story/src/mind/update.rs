//! Fits a mind from a save to rules that may have been updated since.

use super::Mind;
use crate::rules::{Blueprint, GoalId, Id, Rules, TypeId};
use crate::world::{Entity, Update};

impl Mind {
    /// Gives it the new goals and actions that it would have had from the start. Returns whether
    /// the rest of it is sound.
    pub(crate) fn apply_update(&mut self, rules: &Rules, entity: &Entity, update: &Update) -> bool {
        let blueprint = entity.blueprint(rules);
        let is_among = |by: &[TypeId]| by.iter().any(|of| entity.types.contains(of));
        let listed =
            |Blueprint { goals, actions, .. }: &Blueprint| (goals.clone(), actions.clone());
        let (goals, actions) = blueprint.map(listed).unwrap_or_default();
        learn(&mut self.goals, &update.new_goals, goals, |id| is_among(&rules.goals[id].by));
        learn(&mut self.actions, &update.new_actions, actions, |id| {
            is_among(&rules.actions[id].by) || rules.actions[id].granted.contains(&entity.id)
        });
        self.beliefs.illusions.retain(|(.., noise)| *noise < rules.noise.len());
        // A search can always be begun again.
        self.planning.searches.retain(super::planning::Search::is_sound);
        self.noise.drawings.iter_mut().for_each(|all| all.retain(|it| it.suits(rules)));
        let is_in_order = |belief: &super::Belief| belief.tick <= belief.until;
        self.me == entity.id
            && self.beliefs.facts.iter().all(is_in_order)
            && self.networks.iter().all(|network| network.suits(rules))
    }

    /// Drops what rested on parts of the save that an update has taken away.
    pub(crate) fn tie_loose_ends(&mut self, is_still_entrusted: impl Fn(GoalId) -> bool) {
        // Its frozen task is of the old storyworld.
        self.planning.searches.clear();
        self.entrusted.retain(|&goal| is_still_entrusted(goal));
        if let Some(intention) = self.intention.clone()
            && intention.is_subtask
            && self.network_of(&intention).is_none()
        {
            self.intention = None;
        }
    }
}

fn learn<I: Id + Ord>(
    known: &mut Vec<I>,
    new: &[I],
    listed: Option<Vec<I>>,
    suits: impl Fn(I) -> bool,
) {
    let is_wanted = |id: &&I| listed.as_ref().map_or_else(|| suits(**id), |own| own.contains(id));
    known.extend(new.iter().filter(is_wanted));
    known.sort();
}

//! Goals that come from outside a character: from a pattern, or from the game.

use serde::{Deserialize, Serialize};

use crate::mind::PublicWorld;
use crate::mind::{BoundGoal, Casting, Mind};
use crate::rules::{EntityId, GoalId, Slots, View};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Given {
    pub goal: GoalId,
    /// The roles that are settled, by name. A pattern settles all of its own, in order.
    pub roles: Vec<(String, EntityId)>,
    /// Whether it lasts only as long as its pattern holds.
    pub is_from_pattern: bool,
}

impl Given {
    pub fn stands(&self, view: &impl View) -> bool {
        let rules = view.rules();
        let cast: Slots = self.roles.iter().map(|(_, entity)| entity.value()).collect();
        let pattern = rules.goals[self.goal].pattern.filter(|_| self.is_from_pattern);
        pattern
            .map(|index| &rules.patterns[index])
            .is_none_or(|pattern| pattern.roles.len() == cast.len() && pattern.holds(view, &cast))
    }
}

impl Mind {
    /// Takes on a goal. Returns whether it is new.
    pub(crate) fn give(&mut self, given: Given) -> bool {
        let is_new = !self.given.contains(&given);
        self.given.extend(is_new.then_some(given));
        is_new
    }

    /// Its own goals, and then those that it has been given.
    pub fn all_goals(&self) -> impl Iterator<Item = GoalId> {
        let given = self.given.iter().enumerate().filter(|(index, given)| {
            !self.goals.contains(&given.goal)
                && self.given[..*index].iter().all(|earlier| earlier.goal != given.goal)
        });
        self.goals.iter().copied().chain(given.map(|(_, given)| given.goal))
    }

    /// A character acts on a situation only once it knows of it.
    pub(crate) fn bound_goals_from(&self, world: PublicWorld, given: &Given) -> Vec<BoundGoal> {
        let (view, rule) = (self.view(world), &world.rules().goals[given.goal]);
        if !given.stands(&view) {
            return Vec::new();
        }
        let roles: Vec<_> = given.roles.iter().map(|(name, id)| (name.as_str(), *id)).collect();
        let when = if given.is_from_pattern { &rule.when[..] } else { &[] };
        let casting = Casting::new(view).given(&roles);
        let mut casts = casting.casts_when(when, &rule.roles, &[self.me.value(), 0]);
        let filters = || rule.roles.iter().flat_map(|role| &role.filters);
        casts.retain(|cast| !given.is_from_pattern || filters().all(|it| it.holds(&view, cast)));
        casts.into_iter().map(|cast| BoundGoal::adopt(given.goal, cast, &view)).collect()
    }

    /// Drops what is over, both as far as the character knows and by `still_stands`. A situation
    /// that it has yet to hear of is kept for when it does.
    pub(crate) fn shed_given(&mut self, world: PublicWorld, still_stands: impl Fn(&Given) -> bool) {
        let mut given = std::mem::take(&mut self.given);
        let view = self.view(world);
        given.retain(|given| {
            if given.is_from_pattern {
                return still_stands(given) || given.stands(&view);
            }
            self.bound_goals_from(world, given).iter().any(|bound_goal| !bound_goal.is_met(&view))
        });
        self.given = given;
    }

    pub(super) fn fulfil(&mut self, world: PublicWorld, bound_goal: &BoundGoal) {
        let is_in_goal = |(name, id): &(String, EntityId)| {
            bound_goal.roles(world.rules()).any(|role| role == (name.as_str(), *id))
        };
        self.given
            .retain(|given| given.goal != bound_goal.goal || !given.roles.iter().all(is_in_goal));
    }
}

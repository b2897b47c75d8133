//! What a player has managed and botched, and the routes that it makes for.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Route;
use crate::rules::{ActionId, EntityId, ONE, Rules, Value};
use crate::source::unknown;

/// A player's record. It goes by the names of actions, so it carries over to other storyworlds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlayerModel {
    /// Which routes it favours.
    pub personalisation: Personalisation,
    /// A refinement counts for itself and for each action that it refines.
    pub actions: BTreeMap<String, Experience>,
}

/// How one action has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Experience {
    /// How often it worked.
    pub succeeded: u32,
    /// How often it did not.
    pub failed: u32,
}

/// Which routes are put first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Personalisation {
    /// Those like what the player has done before.
    #[default]
    Positive,
    /// Those like what the player has not tried, or has only failed at.
    Negative,
}

impl Personalisation {
    const NAMES: [(Self, &str); 2] = [(Self::Positive, "positive"), (Self::Negative, "negative")];

    /// Its name in scripts.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// The one of a name, or a message that lists them.
    pub fn named(name: &str) -> Result<Self, String> {
        let found = Self::NAMES.into_iter().find(|(_, known)| known.eq_ignore_ascii_case(name));
        let lost = || unknown("personalisation", name, Self::NAMES.map(|(_, name)| name));
        found.map(|(it, _)| it).ok_or_else(lost)
    }
}

impl PlayerModel {
    pub(crate) fn record(&mut self, rules: &Rules, action: ActionId, succeeded: bool) {
        for base in rules.bases(action).filter(|base| !base.is_built_in()) {
            let so_far = self.actions.entry(rules.actions.name(base).to_owned()).or_default();
            let count = if succeeded { &mut so_far.succeeded } else { &mut so_far.failed };
            *count = count.saturating_add(1);
        }
    }

    /// How well a route suits: the share of the player's own steps that are familiar, or that are not.
    pub(crate) fn fit(&self, rules: &Rules, player: EntityId, route: &Route) -> Value {
        let own = || {
            route.bound_actions().filter(|bound_action| {
                bound_action.actor() == player && !bound_action.action.is_built_in()
            })
        };
        let is_familiar = |action| {
            self.actions.get(rules.atomic_name(action)).is_some_and(|so_far| so_far.succeeded > 0)
        };
        let familiar = own().filter(|bound_action| is_familiar(bound_action.action)).count();
        let share = familiar as Value * ONE / own().count().max(1) as Value;
        match self.personalisation {
            Personalisation::Positive => share,
            Personalisation::Negative => ONE - share,
        }
    }
}

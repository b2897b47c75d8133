//! Matches behavioural patterns around whatever has changed, and gives out their goals.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::mind::Given;
use crate::rules::{EntityId, Fact, ONE, Pattern, Slots, Tick};

/// What is yet to be matched.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Unmatched {
    facts: Vec<Fact>,
    newcomers: Vec<EntityId>,
    /// When the patterns that read the clock are next matched.
    drift_due: Tick,
    tries: u64,
}

impl Simulation {
    /// How many times an entity has been tried in a pattern's role.
    pub fn pattern_tries(&self) -> u64 {
        self.unmatched.tries
    }

    pub(super) fn match_later(&mut self, fact: Fact) {
        if self.rules().properties[fact.property].is_matched {
            self.unmatched.facts.push(fact);
        }
    }

    pub(super) fn match_newcomer_later(&mut self, newcomer: EntityId) {
        if !self.rules().patterns.is_empty() {
            self.unmatched.newcomers.push(newcomer);
        }
    }

    pub(super) fn match_patterns(&mut self) {
        if self.rules().patterns.is_empty() {
            return;
        }
        let (rules, now) = (Arc::clone(self.rules()), self.world.tick());
        let facts = std::mem::take(&mut self.unmatched.facts);
        let newcomers = std::mem::take(&mut self.unmatched.newcomers);
        let is_drift_due = self.unmatched.drift_due <= now;
        if is_drift_due {
            self.unmatched.drift_due = now.saturating_add(rules.clock.hours(ONE));
        }
        for pattern in &rules.patterns {
            let world = &self.world;
            let mut seeds: Vec<_> = facts.iter().flat_map(|&it| world.seeds(pattern, it)).collect();
            for role in &pattern.roles {
                let fitting = newcomers.iter().filter(|&&id| world.is(id, role.of));
                seeds.extend(fitting.map(|&id| (role.slot, id)));
            }
            if is_drift_due && pattern.drifts {
                seeds.extend(world.every_seed(pattern));
            }
            seeds.sort_unstable();
            seeds.dedup();
            let mut casts = Vec::new();
            for matcher in seeds.into_iter().map(|seed| world.matches(pattern, seed)) {
                self.unmatched.tries += matcher.tries;
                casts.extend(matcher.found);
            }
            casts.sort_unstable();
            casts.dedup();
            casts.iter().for_each(|cast| self.give_goals(pattern, cast));
        }
    }

    fn give_goals(&mut self, pattern: &Pattern, cast: &Slots) {
        let filler = |slot: usize| EntityId::from_value(cast[slot]);
        for &(goal, slot) in &pattern.gives {
            let roles = pattern.roles.iter().map(|role| (role.name.clone(), filler(role.slot)));
            let given = Given { goal, roles: roles.collect(), is_from_pattern: true };
            // A player who knows of no way to do it gets no quest.
            _ = self.hand_goal(filler(slot), given);
        }
    }
}

//! Matches behavioural patterns around whatever has changed.

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, Fact, ONE, Pattern, Rules, Slots, Tick};
use crate::world::World;

/// What is yet to be matched.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unmatched {
    facts: Vec<Fact>,
    newcomers: Vec<EntityId>,
    /// When the patterns that read the clock are next matched.
    drift_due: Tick,
    tries: u64,
}

/// What one round of matching starts from.
pub struct Round {
    facts: Vec<Fact>,
    newcomers: Vec<EntityId>,
    is_drift_due: bool,
}

impl Unmatched {
    pub fn tries(&self) -> u64 {
        self.tries
    }

    pub fn add_fact(&mut self, rules: &Rules, fact: Fact) {
        self.facts.extend(rules.properties[fact.property].is_matched.then_some(fact));
    }

    pub fn add_newcomer(&mut self, rules: &Rules, newcomer: EntityId) {
        self.newcomers.extend((!rules.patterns.is_empty()).then_some(newcomer));
    }

    pub fn take_round(&mut self, world: &World) -> Round {
        let is_drift_due = self.drift_due <= world.tick();
        if is_drift_due {
            self.drift_due = world.tick().saturating_add(world.rules().clock.hours(ONE));
        }
        let facts = std::mem::take(&mut self.facts);
        Round { facts, newcomers: std::mem::take(&mut self.newcomers), is_drift_due }
    }

    /// The casts that fit a pattern, among those that a round has touched.
    pub fn matches(&mut self, world: &World, pattern: &Pattern, round: &Round) -> Vec<Slots> {
        let mut seeds: Vec<_> =
            round.facts.iter().flat_map(|&it| world.seeds(pattern, it)).collect();
        for role in &pattern.roles {
            let fitting = round.newcomers.iter().filter(|&&id| world.is(id, role.of));
            seeds.extend(fitting.map(|&id| (role.slot, id)));
        }
        if round.is_drift_due && pattern.drifts {
            seeds.extend(world.every_seed(pattern));
        }
        seeds.sort_unstable();
        seeds.dedup();
        let mut casts = Vec::new();
        for matcher in seeds.into_iter().map(|seed| world.matches(pattern, seed)) {
            self.tries += matcher.tries;
            casts.extend(matcher.found);
        }
        casts.sort_unstable();
        casts.dedup();
        casts
    }
}

//! How far noise has got with a mind. `perception` does the work, since it reads the truth.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, Fact, GoalId, Rules, Tick, Touches};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct NoiseState {
    /// When noise last had its way.
    pub wandered: Option<Tick>,
    /// Illusions that are still being drawn. It is empty just after the last has been.
    pub drawings: Option<Vec<Drawing>>,
}

/// One noise's illusions, part way through being drawn. Each may take searches to check.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Drawing {
    pub noise: usize,
    pub is_begun: bool,
    pub subjects: Vec<EntityId>,
    /// The goals that must keep a plan.
    pub obtainable: Vec<GoalId>,
    pub islands: usize,
    pub facts: VecDeque<Fact>,
}

impl Drawing {
    pub fn suits(&self, rules: &Rules) -> bool {
        let touches = rules.noise.get(self.noise).map(|noise| &noise.touches);
        matches!(touches, Some(&Touches::Property(id)) if self.facts.iter().all(|it| it.property == id))
    }
}

//! Shares out time to think, counted in search nodes so that every machine tells the same story.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::mind::Thought;
use crate::rules::{EntityId, Planner, Tick, TypeId};

/// What a round of thinking is charged, besides the nodes that it expands.
const NODES_A_THOUGHT: i64 = 20;

/// Limits on planning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    /// The nodes that one search may expand before it gives up.
    pub nodes_per_search: u32,
    /// The nodes that a tick may spend, plus one for each character. Those who miss out wait.
    pub nodes_per_tick: u32,
}

impl Default for Budget {
    fn default() -> Self {
        Self { nodes_per_search: 2000, nodes_per_tick: 400 }
    }
}

/// Totals since the story began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Statistics {
    /// Times that a character weighed its goals.
    pub decisions: u64,
    /// Searches for a plan.
    pub searches: u64,
    /// Plans adopted.
    pub plans: u64,
    /// Search nodes expanded.
    pub nodes: u64,
    /// The most ticks that a character has waited for its turn to think.
    pub longest_wait: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Thinking {
    budget: Budget,
    /// What earlier ticks spent beyond their allowance.
    debt: i64,
    queue: VecDeque<(EntityId, Tick)>,
    statistics: Statistics,
}

impl Simulation {
    /// The limits on planning.
    pub fn budget(&self) -> Budget {
        self.thinking.budget
    }

    /// Changes the limits on planning.
    pub fn set_budget(&mut self, budget: Budget) {
        self.thinking.budget = budget;
    }

    /// Sets the planner for goals and characters that choose none. GOAP still serves any goal
    /// that it cannot.
    pub fn set_default_planner(&mut self, planner: Option<Planner>) {
        self.default_planner = planner;
        for who in self.world.all(TypeId::CHARACTER) {
            self.people.mind_mut(*who).into_iter().for_each(|mind| mind.default_planner = planner);
        }
    }

    /// How much planning has been done.
    pub fn statistics(&self) -> Statistics {
        self.thinking.statistics
    }

    pub(super) fn queue_to_think(&mut self, who: EntityId) {
        if let Some(person) = self.people.get_mut(who).filter(|person| !person.queued) {
            person.queued = true;
            self.thinking.queue.push_back((who, self.world.tick()));
        }
    }

    /// Who thinks is settled before anyone does, and all see the same world, so the order in
    /// which they think cannot matter.
    pub(super) fn think(&mut self) -> Vec<(EntityId, Thought)> {
        let Budget { nodes_per_search, nodes_per_tick } = self.thinking.budget;
        let allowance = i64::from(nodes_per_tick) + self.world.all(TypeId::CHARACTER).len() as i64;
        let credit = (allowance - self.thinking.debt).max(0);
        let admitted =
            (credit as usize).div_ceil(NODES_A_THOUGHT as usize).min(self.thinking.queue.len());
        let mut thinkers: Vec<_> = self.thinking.queue.drain(..admitted).collect();
        thinkers.sort_unstable();

        let mut thoughts = Vec::new();
        for (who, since) in thinkers {
            let is_free = self.is_free(who);
            let Some(person) = self.people.get_mut(who) else { continue };
            person.queued = false;
            if is_free {
                let thought = person.mind.think(&self.world, nodes_per_search, self.noises);
                self.thinking.charge(&thought, self.world.tick().saturating_sub(since));
                thoughts.push((who, thought));
            }
        }
        self.thinking.debt = (self.thinking.debt - allowance).max(0);
        thoughts
    }
}

impl Thinking {
    fn charge(&mut self, thought: &Thought, waited: Tick) {
        self.debt += NODES_A_THOUGHT + thought.nodes as i64;
        let totals = &mut self.statistics;
        totals.decisions += 1;
        totals.searches += thought.searches;
        totals.plans += u64::from(thought.choice.is_some());
        totals.nodes += thought.nodes;
        totals.longest_wait = totals.longest_wait.max(waited);
    }
}

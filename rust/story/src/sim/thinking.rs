//! Shares out time to think, counted in search nodes so that every machine tells the same story.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Simulation;
use super::people::Person;
use crate::mind::{Noises, Thought};
use crate::rules::{EntityId, Planner, Tick, TypeId};
use crate::world::World;

/// What a round of thinking is charged, besides the nodes that it expands.
const NODES_A_THOUGHT: i64 = 32;

/// Limits on planning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    /// The nodes that one search may expand before it gives up.
    pub nodes_per_search: u32,
    /// The nodes that a tick may spend, for every thousand characters or fewer. Those who miss
    /// out wait.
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
    /// Steps that succeeded, walks included.
    pub steps: u64,
    /// Stories that one character told another, true or not.
    pub rumours: u64,
    /// The most ticks that a character has waited for its turn to think.
    pub longest_wait: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Thinking {
    budget: Budget,
    /// What earlier ticks spent beyond their allowance.
    debt: i64,
    queue: VecDeque<(EntityId, Tick)>,
    pub statistics: Statistics,
}

/// A character whose turn it is to think. All see the same world and change only themselves, so
/// they may think in any order, and on any thread.
pub struct Thinker<'world> {
    person: Box<Person>,
    world: &'world World,
    nodes_per_search: u32,
    noises: Noises,
    waited: Tick,
    thought: Option<Thought>,
}

impl Thinker<'_> {
    /// Weighs the character's goals and plans for one, unless that has been done.
    pub fn think(&mut self) {
        let Self { person, world, nodes_per_search, noises, thought, .. } = self;
        thought.get_or_insert_with(|| person.mind.think(world, *nodes_per_search, *noises));
    }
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

    /// How many characters are waiting for their turn to think, or to be woken for it.
    pub fn waiting_to_think(&self) -> usize {
        let is_unqueued = |who: &EntityId| self.people.get(*who).is_some_and(|it| !it.queued);
        let overdue = self.agenda.overdue(self.world.tick()).filter(is_unqueued);
        self.thinking.queue.len() + overdue.count()
    }

    /// An allowance grows with the cast beyond a thousand, so that waits do not.
    pub(super) fn scaled_to_cast(&self, allowance: u32) -> i64 {
        i64::from(allowance) * self.world.all(TypeId::CHARACTER).len().max(1000) as i64 / 1000
    }

    pub(super) fn queue_to_think(&mut self, who: EntityId, since: Tick) {
        if let Some(person) = self.people.get_mut(who).filter(|person| !person.queued) {
            person.queued = true;
            self.thinking.queue.push_back((who, since));
        }
    }

    /// Who thinks is settled before anyone does, and their thoughts come back in order of id.
    pub(super) fn think(
        &mut self,
        share_out: impl FnOnce(&mut [Thinker]),
    ) -> Vec<(EntityId, Thought)> {
        let allowance = self.scaled_to_cast(self.thinking.budget.nodes_per_tick);
        let admitted = self.admit_thinkers(allowance - self.thinking.debt);
        let (world, noises) = (&self.world, self.noises);
        let nodes_per_search = self.thinking.budget.nodes_per_search;
        let thinker = |(who, since): (EntityId, Tick)| {
            let (person, waited) = (self.people.lend(who)?, world.tick().saturating_sub(since));
            Some(Thinker { person, world, nodes_per_search, noises, waited, thought: None })
        };
        let mut thinkers: Vec<_> = admitted.into_iter().filter_map(thinker).collect();
        if !thinkers.is_empty() {
            share_out(&mut thinkers);
        }

        let mut thoughts = Vec::with_capacity(thinkers.len());
        for mut thinker in thinkers {
            thinker.think();
            let Thinker { person, waited, thought, .. } = thinker;
            thought.iter().for_each(|thought| self.thinking.charge(thought, waited));
            thoughts.extend(thought.map(|thought| (person.id, thought)));
            self.people.put_back(person);
        }
        self.thinking.debt = (self.thinking.debt - allowance).max(0);
        thoughts
    }

    fn admit_thinkers(&mut self, credit: i64) -> Vec<(EntityId, Tick)> {
        let room = (credit.max(0) as usize).div_ceil(NODES_A_THOUGHT as usize);
        let queue = &mut self.thinking.queue;
        let mut admitted: Vec<_> = queue.drain(..room.min(queue.len())).collect();
        admitted.sort_unstable();
        admitted.retain(|&(who, _)| {
            self.people.get_mut(who).into_iter().for_each(|person| person.queued = false);
            self.is_free(who)
        });
        admitted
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

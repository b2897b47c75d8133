//! Shares out time to think, counted in search nodes so that every machine tells the same story.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use wagtongue_plan::Work;

use super::Simulation;
use super::people::Person;
use crate::mind::{Noises, Thought};
use crate::rules::{EntityId, Planner, Tick, TypeId};
use crate::world::World;

/// The work that one node of the budget buys. It is set so that a usual decision takes about 32.
const WORK_A_BUDGET_NODE: Work = 104;
/// What a decision is charged at least, besides the nodes that it expands.
const NODES_A_THOUGHT: i64 = 32;
/// What a decision may spend however many others share the tick.
const LEAST_SHARE: i64 = 48;
/// Unfinished thinking is given time in slices of about this many nodes.
const SLICE: i64 = 56;
/// One tick in this many serves first those who have thought longest, so that none starves.
const TURN_OF_THE_OLDEST: Tick = 8;

/// Limits on planning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Budget {
    /// The nodes that each kind of search may expand before it gives up.
    pub nodes_per_search: u32,
    /// What a tick may spend on all thinking, in nodes' worth, for every thousand characters or
    /// fewer. What does not fit goes on in later ticks.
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
    /// Those with unfinished thinking, in the order in which they began it.
    pondering: Vec<EntityId>,
    /// Those whom something has interrupted in this tick. They do not queue.
    #[serde(skip)]
    pub urgent: Vec<EntityId>,
    /// Whether this tick has spent most of its allowance on thinking.
    #[serde(skip)]
    pub is_busy: bool,
    pub statistics: Statistics,
}

/// A turn to think, fixed before any is taken.
#[derive(Clone, Copy)]
struct Turn {
    who: EntityId,
    /// For a decision, how long it was waited for. Otherwise the turn is for unfinished thinking.
    waited: Option<Tick>,
    nodes: i64,
}

/// A character whose turn it is to think. All see the same world and change only themselves, so
/// they may think in any order, and on any thread.
pub struct Thinker<'world> {
    person: Box<Person>,
    world: &'world World,
    nodes_per_search: u32,
    noises: Noises,
    turn: Turn,
    thought: Option<Thought>,
}

impl Thinker<'_> {
    /// Weighs the character's goals and plans for one, unless that has been done.
    pub fn think(&mut self) {
        let Self { person, world, nodes_per_search, noises, turn, thought } = self;
        thought.get_or_insert_with(|| {
            let mut thought =
                Thought::new(turn.nodes as Work * WORK_A_BUDGET_NODE, *nodes_per_search);
            thought.is_rushed = turn.waited.is_some() && turn.nodes <= LEAST_SHARE;
            match turn.waited {
                Some(_) => person.mind.think(world, *noises, thought),
                None => person.mind.think_on(world, thought),
            }
        });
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

    /// The work that quests' routes may take in a tick. It is paid back by the ticks that follow.
    pub(super) fn share_for_routes(&self) -> Work {
        (self.scaled_to_cast(self.thinking.budget.nodes_per_tick) / 2).max(NODES_A_THOUGHT) as Work
            * WORK_A_BUDGET_NODE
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
        let turns = self.deal_turns(allowance - self.thinking.debt);
        let mut worked = 0;
        let (world, noises) = (&self.world, self.noises);
        let nodes_per_search = self.thinking.budget.nodes_per_search;
        let thinker = |turn: Turn| {
            let person = self.people.lend(turn.who)?;
            Some(Thinker { person, world, nodes_per_search, noises, turn, thought: None })
        };
        let mut thinkers: Vec<_> = turns.into_iter().filter_map(thinker).collect();
        if !thinkers.is_empty() {
            share_out(&mut thinkers);
        }

        let mut thoughts = Vec::with_capacity(thinkers.len());
        for mut thinker in thinkers {
            thinker.think();
            let Thinker { person, turn, thought, .. } = thinker;
            if let Some(thought) = &thought {
                self.thinking.charge(thought, turn);
                worked += thought.work;
            }
            if turn.waited.is_some() {
                self.thinking
                    .note_pondering(person.id, person.mind.pondering(world).rank.is_some());
                thoughts.extend(thought.map(|thought| (person.id, thought)));
            }
            self.people.put_back(person);
        }
        self.thinking.is_busy = worked / WORK_A_BUDGET_NODE > allowance as Work / 2;
        self.thinking.debt = (self.thinking.debt - allowance).max(0);
        thoughts
    }

    /// Decisions come first, but unfinished thinking is sure of a part of the tick.
    fn deal_turns(&mut self, credit: i64) -> Vec<Turn> {
        let (credit, now) = (credit.max(0), self.world.tick());
        let (mut unfinished, awaited) = self.review_pondering();
        let at_most = |part: i64, searches: usize| (credit / part).min(searches as i64 * 4 * SLICE);
        let kept = at_most(2, awaited).max(at_most(8, unfinished.len()));
        let room = ((credit - kept) as usize).div_ceil(NODES_A_THOUGHT as usize);
        let queue = &mut self.thinking.queue;
        let mut admitted: Vec<_> = queue.drain(..room.min(queue.len())).collect();
        for &(who, _) in &admitted {
            self.people.get_mut(who).into_iter().for_each(|person| person.queued = false);
        }
        admitted.extend(self.thinking.urgent.drain(..).map(|who| (who, now)));
        admitted.sort_unstable();
        admitted.dedup_by_key(|(who, _)| *who);
        admitted.retain(|&(who, _)| self.is_free(who));

        unfinished.retain(|who| admitted.binary_search_by_key(who, |(who, _)| *who).is_err());
        let deciding = admitted.len() as i64;
        // A search ends its turn a little late, and a tick has other work.
        let for_searches = credit - credit / 4;
        let (nodes, left) = match unfinished.is_empty() {
            true => (LEAST_SHARE.max(for_searches / deciding.max(1)), 0),
            false => (
                ((credit - kept) / deciding.max(1)).clamp(LEAST_SHARE, 2 * LEAST_SHARE),
                kept.max(for_searches - deciding * NODES_A_THOUGHT),
            ),
        };
        unfinished.truncate(if credit > 0 { (left / SLICE).max(1) as usize } else { 0 });
        let slice = (left / unfinished.len().max(1) as i64).max(NODES_A_THOUGHT);
        let decisions = admitted.into_iter().map(|(who, since)| Turn {
            who,
            waited: Some(now.saturating_sub(since)),
            nodes,
        });
        let slices = unfinished.into_iter().map(|who| Turn { who, waited: None, nodes: slice });
        decisions.chain(slices).collect()
    }

    /// Sends those who have their answer to the front of the queue. Gives those who need more time,
    /// most deserving first, and how many stand waiting on a first try.
    fn review_pondering(&mut self) -> (Vec<EntityId>, usize) {
        let mut unfinished = Vec::new();
        for who in std::mem::take(&mut self.thinking.pondering) {
            let pondering = self.mind(who).map(|it| it.pondering(&self.world)).unwrap_or_default();
            // What it turned to for want of this plan gives way.
            if let Some((since, step)) = pondering.plan_since.zip(self.step_of(who))
                && step.began >= since
                && self.may_break_off(who)
            {
                self.interrupt(who);
            }
            if pondering.is_due
                && self.is_free(who)
                && let Some(person) = self.people.get_mut(who).filter(|person| !person.queued)
            {
                person.queued = true;
                self.thinking.queue.push_front((who, self.world.tick()));
            }
            unfinished.extend(pondering.rank.map(|rank| (rank, who)));
        }
        self.thinking.pondering = unfinished.iter().map(|(_, who)| *who).collect();
        if self.world.tick() % TURN_OF_THE_OLDEST != TURN_OF_THE_OLDEST - 1 {
            unfinished.sort_by_key(|(rank, _)| *rank);
        }
        let awaited = unfinished.iter().filter(|(rank, _)| rank.is_first_try()).count();
        (unfinished.into_iter().map(|(_, who)| who).collect(), awaited)
    }
}

impl Thinking {
    pub fn charge_work(&mut self, work: Work) {
        self.debt += (work / WORK_A_BUDGET_NODE) as i64;
    }

    fn note_pondering(&mut self, who: EntityId, is_pondering: bool) {
        match self.pondering.iter().position(|other| *other == who) {
            Some(known) if !is_pondering => _ = self.pondering.remove(known),
            None if is_pondering => self.pondering.push(who),
            _ => {}
        }
    }

    fn charge(&mut self, thought: &Thought, turn: Turn) {
        let (worked, totals) =
            (thought.work.div_ceil(WORK_A_BUDGET_NODE) as i64, &mut self.statistics);
        totals.searches += thought.searches;
        totals.nodes += thought.nodes;
        let Some(waited) = turn.waited else { return self.debt += worked };
        self.debt += worked.max(NODES_A_THOUGHT + worked.min(thought.nodes as i64));
        totals.decisions += 1;
        totals.plans += u64::from(thought.choice.is_some());
        totals.longest_wait = totals.longest_wait.max(waited);
    }
}

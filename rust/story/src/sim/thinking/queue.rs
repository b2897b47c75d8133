//! The queue to think, and how each tick's budget is dealt out to those in it.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use wagtongue_plan::Work;

use super::budget::{
    ALARMS_A_DECISION, Budget, CATCH_UPS, CROWD, LEAST_SHARE, NODES_A_THOUGHT, WORK_A_BUDGET_NODE,
};
use super::thinker::{Thinker, Turn};
use crate::mind::{Mind, Thought};
use crate::rules::{EntityId, Tick, TypeId};
use crate::sim::acting;
use crate::sim::history::Statistics;
use crate::sim::story::Story;
use crate::world::World;

/// Unfinished thinking is given time in slices of about this many nodes.
const SLICE: i64 = 56;
/// One tick in this many serves first those who have thought longest, so that none starves.
const TURN_OF_THE_OLDEST: Tick = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Thinking {
    pub budget: Budget,
    /// What earlier ticks spent beyond their allowance.
    debt: i64,
    queue: VecDeque<(EntityId, Tick)>,
    #[serde(skip)]
    queued: FxHashSet<EntityId>,
    /// Those with unfinished thinking, in the order in which they began it.
    pondering: Vec<EntityId>,
    /// Whose turn it is, in a storyworld of turns.
    turn: EntityId,
    /// In a crowd's tick, how many catch-ups are still to come.
    catch_ups_left: Option<u8>,
    /// Whether this tick has spent most of its allowance on thinking.
    #[serde(skip)]
    pub(super) is_busy: bool,
}

impl Thinking {
    pub fn reindex(&mut self) {
        self.queued = self.queue.iter().map(|&(who, _)| who).collect();
    }

    pub fn begin_tick(&mut self, world: &World) {
        self.catch_ups_left = (world.all(TypeId::CHARACTER).len() > CROWD).then_some(CATCH_UPS);
    }

    pub fn catch_ups_left(&self) -> u8 {
        self.catch_ups_left.unwrap_or(0).min(CATCH_UPS)
    }

    /// Gives false if there is none left.
    pub fn begin_catch_up(&mut self) -> bool {
        let left = self.catch_ups_left().checked_sub(1);
        self.catch_ups_left = left.or(self.catch_ups_left);
        left.is_some()
    }

    /// The nodes to spend now. A crowd thinks in its catch-ups, since its ticks have much else to do.
    fn allowance(&self, world: &World) -> i64 {
        let nodes = world.scaled_to_cast(self.budget.nodes_per_tick);
        match self.catch_ups_left {
            None => nodes,
            Some(CATCH_UPS..) => 0,
            Some(left) => (nodes + i64::from(left)) / i64::from(CATCH_UPS),
        }
    }

    /// How many alarms to answer now. A small budget holds up thinking, and not the ends of steps.
    pub fn alarms(&self, world: &World) -> usize {
        let nodes = self.budget.nodes_per_tick.max(Budget::default().nodes_per_tick);
        let alarms = world.scaled_to_cast(nodes / NODES_A_THOUGHT as u32 * ALARMS_A_DECISION);
        alarms as usize / self.catch_ups_left.map_or(1, |_| 1 + usize::from(CATCH_UPS))
    }

    pub fn join_queue(&mut self, who: EntityId, since: Tick) {
        if self.queued.insert(who) {
            self.queue.push_back((who, since));
        }
    }

    /// How many are waiting for their turn, or to be woken for it.
    pub fn waiting(&self, story: &Story) -> usize {
        let overdue = story.steps.agenda.overdue(story.world.tick());
        self.queue.len() + overdue.filter(|who| !self.queued.contains(who)).count()
    }

    /// In a storyworld of turns, each character in order plans afresh and takes one step.
    pub fn pass_turn(&mut self, story: &mut Story) {
        let is_playing = |mind: &Mind| {
            story.steps.of(self.turn).is_some()
                || self.queued.contains(&self.turn)
                || mind.is_lost_in_thought(story.world.public())
        };
        if !story.rules().takes_turns || story.minds.get(self.turn).is_some_and(is_playing) {
            return;
        }
        let cast = story.world.all(TypeId::CHARACTER);
        let (earlier, later) = cast.split_at(cast.partition_point(|&who| who <= self.turn));
        let Some(&next) = later.iter().chain(earlier).find(|&&who| story.is_free(who)) else {
            return;
        };
        self.turn = next;
        story.resume(next, None);
        story.rouse(next);
        story.look_around(next);
        self.join_queue(next, story.world.tick());
    }

    /// The work that quests' routes may take in a tick. It is paid back by the ticks that follow.
    pub fn share_for_routes(&self, world: &World) -> Work {
        let nodes = (world.scaled_to_cast(self.budget.nodes_per_tick) / 2).max(NODES_A_THOUGHT);
        nodes as Work * WORK_A_BUDGET_NODE
    }

    /// Who thinks is settled before anyone does, and their thoughts come back in order of id. The
    /// `interrupted` do not queue.
    pub fn think(
        &mut self,
        story: &mut Story,
        interrupted: &[EntityId],
        share_out: impl FnOnce(&mut [Thinker]),
    ) -> Vec<(EntityId, Thought)> {
        let allowance = self.allowance(&story.world);
        let turns = self.deal_turns(story, interrupted, allowance - self.debt);
        let Story { world, minds, senses, history, .. } = story;
        let thinker = |turn: Turn| {
            Some(Thinker::new(minds.remove(turn.who)?, world, self.budget, senses.noises, turn))
        };
        let mut thinkers: Vec<_> = turns.into_iter().filter_map(thinker).collect();
        if !thinkers.is_empty() {
            share_out(&mut thinkers);
        }

        let (mut thoughts, mut worked) = (Vec::with_capacity(thinkers.len()), 0);
        for (mind, turn, thought) in thinkers.into_iter().map(Thinker::finish) {
            self.charge(&thought, turn, &mut history.statistics);
            worked += thought.work;
            if turn.waited.is_some() {
                self.note_pondering(turn.who, mind.pondering(world.public()).rank.is_some());
                thoughts.push((turn.who, thought));
            }
            minds.put_back(mind);
        }
        self.is_busy = worked / WORK_A_BUDGET_NODE > allowance as Work / 2;
        self.debt = (self.debt - allowance).max(0);
        thoughts
    }

    /// Decisions come first, but unfinished thinking is sure of a part of the tick.
    fn deal_turns(
        &mut self,
        story: &mut Story,
        interrupted: &[EntityId],
        credit: i64,
    ) -> Vec<Turn> {
        let (credit, now) = (credit.max(0), story.world.tick());
        let (mut unfinished, awaited) = self.review_pondering(story);
        let at_most = |part: i64, searches: usize| (credit / part).min(searches as i64 * 4 * SLICE);
        let kept = at_most(2, awaited).max(at_most(8, unfinished.len()));
        let room = ((credit - kept) as usize).div_ceil(NODES_A_THOUGHT as usize);
        let queue = &mut self.queue;
        let mut admitted: Vec<_> = queue.drain(..room.min(queue.len())).collect();
        admitted.iter().for_each(|(who, _)| _ = self.queued.remove(who));
        admitted.extend(interrupted.iter().map(|&who| (who, now)));
        admitted.sort_unstable();
        admitted.dedup_by_key(|(who, _)| *who);
        let may_think_at_work =
            |who| interrupted.binary_search(&who).is_ok() && acting::may_break_off(story, who);
        admitted.retain(|&(who, _)| story.is_free(who) || may_think_at_work(who));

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
        let [nodes, slice] = [nodes, slice].map(|it| it.min(self.longest_turn()));
        let decisions = admitted.into_iter().map(|(who, since)| Turn {
            who,
            waited: Some(now.saturating_sub(since)),
            nodes,
        });
        let slices = unfinished.into_iter().map(|who| Turn { who, waited: None, nodes: slice });
        decisions.chain(slices).collect()
    }

    /// In a crowd, one long turn would keep a frame and the other threads waiting. Two of these
    /// in a tick still take a search about as far as it gets in a small cast.
    fn longest_turn(&self) -> i64 {
        let in_a_crowd = (i64::from(self.budget.nodes_per_tick) * 3 / 10).max(2 * LEAST_SHARE);
        self.catch_ups_left.map_or(i64::MAX, |_| in_a_crowd)
    }

    /// Sends those who have their answer to the front of the queue. Gives those who need more time,
    /// most deserving first, and how many stand waiting on a first try.
    fn review_pondering(&mut self, story: &mut Story) -> (Vec<EntityId>, usize) {
        let mut unfinished = Vec::new();
        for who in std::mem::take(&mut self.pondering) {
            let pondering = story
                .minds
                .get(who)
                .map(|it| it.pondering(story.world.public()))
                .unwrap_or_default();
            // What it turned to for want of this plan gives way.
            if let Some((since, step)) = pondering.plan_since.zip(story.steps.of(who))
                && step.began >= since
                && acting::may_break_off(story, who)
            {
                story.interrupt(who);
            }
            if pondering.is_due && story.is_free(who) && self.queued.insert(who) {
                self.queue.push_front((who, story.world.tick()));
            }
            unfinished.extend(pondering.rank.map(|rank| (rank, who)));
        }
        self.pondering = unfinished.iter().map(|(_, who)| *who).collect();
        if story.world.tick() % TURN_OF_THE_OLDEST != TURN_OF_THE_OLDEST - 1 {
            unfinished.sort_by_key(|(rank, _)| *rank);
        }
        let awaited = unfinished.iter().filter(|(rank, _)| rank.is_first_try()).count();
        (unfinished.into_iter().map(|(_, who)| who).collect(), awaited)
    }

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

    fn charge(&mut self, thought: &Thought, turn: Turn, totals: &mut Statistics) {
        let worked = thought.work.div_ceil(WORK_A_BUDGET_NODE) as i64;
        totals.searches += thought.searches;
        totals.nodes += thought.nodes;
        let Some(waited) = turn.waited else { return self.debt += worked };
        self.debt += worked.max(NODES_A_THOUGHT + worked.min(thought.nodes as i64));
        totals.decisions += 1;
        totals.plans += u64::from(thought.choice.is_some());
        totals.longest_wait = totals.longest_wait.max(waited);
    }
}

//! One character's turn to think.

use std::sync::Arc;

use wagtongue_plan::Work;

use super::budget::{Budget, LEAST_SHARE, WORK_A_BUDGET_NODE};
use crate::mind::{Mind, Thought};
use crate::perception;
use crate::perception::Noises;
use crate::rules::{EntityId, Tick};
use crate::world::World;

/// A turn to think, fixed before any is taken.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    pub who: EntityId,
    /// For a decision, how long it was waited for. Otherwise the turn is for unfinished thinking.
    pub waited: Option<Tick>,
    pub nodes: i64,
}

/// A character whose turn it is to think. All see the same world and change only themselves, so
/// they may think in any order, and on any thread.
pub struct Thinker<'world> {
    mind: Arc<Mind>,
    world: &'world World,
    nodes_per_search: u32,
    noises: Noises,
    turn: Turn,
    thought: Option<Thought>,
}

impl<'world> Thinker<'world> {
    pub(super) fn new(
        mind: Arc<Mind>,
        world: &'world World,
        budget: Budget,
        noises: Noises,
        turn: Turn,
    ) -> Self {
        Self { mind, world, nodes_per_search: budget.nodes_per_search, noises, turn, thought: None }
    }

    /// Weighs the character's goals and plans for one, unless that has been done.
    pub fn think(&mut self) {
        if self.thought.is_none() {
            self.thought = Some(self.take_turn());
        }
    }

    pub(super) fn is_resuming(&self) -> bool {
        self.turn.waited.is_none()
    }

    fn take_turn(&mut self) -> Thought {
        let Turn { waited, nodes, .. } = self.turn;
        let mut thought = Thought::new(nodes as Work * WORK_A_BUDGET_NODE, self.nodes_per_search);
        let mind = Arc::make_mut(&mut self.mind);
        if waited.is_some() {
            thought.is_rushed = nodes <= LEAST_SHARE;
            return decide(mind, self.world, self.noises, thought);
        }
        perception::draw_on(mind, self.world, &mut thought);
        mind.search_on(self.world.public(), &mut thought);
        thought
    }

    pub(super) fn finish(mut self) -> (Arc<Mind>, Turn, Thought) {
        let thought = self.thought.take().unwrap_or_else(|| self.take_turn());
        (self.mind, self.turn, thought)
    }
}

/// All that the truth does to a mind comes first. It then thinks without it.
fn decide(mind: &mut Mind, world: &World, noises: Noises, mut thought: Thought) -> Thought {
    let truth = world.truth(mind.me());
    mind.forget_stale(world.public());
    mind.shed_given(world.public(), |given| given.stands(&truth));
    perception::let_mind_wander(mind, world, noises, &mut thought);
    mind.end_lapsed_errands(world.tick(), |who| world.is_alive(who));
    mind.think(world.public(), thought)
}

/// Has a copy of a mind think until it has a plan, or knows that it has none.
pub fn think_through(mind: &mut Mind, world: &World, noises: Noises, budget: Budget) -> Thought {
    mind.forget_searches();
    decide(mind, world, noises, Thought::unhurried(budget.nodes_per_search))
}

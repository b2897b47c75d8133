//! One turn to think: what it may spend, and what came of it.

use wagtongue_plan::{NODE, Work};

use crate::mind::planning::{Planning, Search};
use crate::mind::{BoundGoal, Dropped, Intention};
use crate::world::Causes;

/// Enough for most goals that one step meets.
const SIMPLE_GOAL: Work = 12 * NODE;
const ENDLESS: Work = Work::MAX / 2;

#[derive(Default)]
pub(crate) struct Thought {
    pub nodes_per_search: u32,
    /// The work that it may do. What does not fit goes on in a later tick.
    pub share: Work,
    pub work: Work,
    is_extended: bool,
    /// Whether many share the tick. A search then begins no wider task, which it could not finish.
    pub is_rushed: bool,
    pub searches: u64,
    pub nodes: u64,

    pub choice: Option<Intention>,
    /// Whether the character should stand still until a search has its answer.
    pub is_waiting: bool,
    /// Goals that have just turned out to have no plan, and whether the search only gave up.
    pub stuck: Vec<(BoundGoal, bool)>,
    /// Tasks that have come to their end, and goals that were met by other means.
    pub achieved: Vec<(BoundGoal, Causes)>,
    pub dropped: Vec<Dropped>,

    /// The mind's own, lent for the turn so that the rest of the mind can be read meanwhile.
    pub(in crate::mind) planning: Planning,
    /// The searches that were under way. Those that nothing asks for again are dropped.
    pub(in crate::mind) earlier_searches: Vec<Search>,
}

impl Thought {
    pub fn new(share: Work, nodes_per_search: u32) -> Self {
        Self { share, nodes_per_search, ..Self::default() }
    }

    /// One that goes on until it has its answer, for questions that are no part of a tick.
    pub fn unhurried(nodes_per_search: u32) -> Self {
        Self::new(ENDLESS, nodes_per_search)
    }

    pub(crate) fn is_part_of_a_tick(&self) -> bool {
        self.share < ENDLESS
    }

    /// Adds a little to a share that is nearly spent, once.
    pub(crate) fn leave_room_for_a_simple_goal(&mut self) {
        if self.room() < SIMPLE_GOAL && !std::mem::replace(&mut self.is_extended, true) {
            self.share = self.work + SIMPLE_GOAL;
        }
    }

    pub(crate) fn room(&self) -> Work {
        self.share.saturating_sub(self.work)
    }
}

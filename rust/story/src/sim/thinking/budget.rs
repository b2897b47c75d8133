//! Time to think, counted in search nodes so that every machine tells the same story.

use serde::{Deserialize, Serialize};
use wagtongue_plan::Work;

/// The work that one node of the budget buys.
pub(super) const WORK_A_BUDGET_NODE: Work = 104;
/// What a decision is charged at least, besides the nodes that it expands.
pub(super) const NODES_A_THOUGHT: i64 = 24;
/// What a decision may spend however many others share the tick. More would let a tick in which
/// everyone has a hard goal run far past its budget.
pub(super) const LEAST_SHARE: i64 = 48;
/// A tick answers this many alarms for each decision that it has room for, since most lead to none.
pub(super) const ALARMS_A_DECISION: u32 = 3;
/// A crowd thinks in this many catch-ups after each tick. Games have about three frames to a tick.
pub const CATCH_UPS: u8 = 2;
/// A cast of more than this is a crowd. Fewer seldom fill a tick.
pub(super) const CROWD: usize = 200;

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

//! A cost and a count of steps in one number, so that one sum bounds both in the order in which
//! plans rank.

use super::astar::Length;
use crate::Cost;

pub type Effort = u64;

/// Room for sixteen million steps. A longer plan takes gigabytes to search for.
const STEP_BITS: u32 = 24;

pub const ONE_STEP: Effort = 1;

/// Lower bounds are cut down to this, so that adding a hundred of them cannot overflow.
pub const MOST: Effort = 1 << 56;

pub fn of_cost(cost: Cost) -> Effort {
    cost.min(MOST >> STEP_BITS) << STEP_BITS
}

pub fn with_journey(effort: Effort, journey: Cost) -> Length {
    ((effort >> STEP_BITS).saturating_add(journey), (effort % (1 << STEP_BITS)) as u32)
}

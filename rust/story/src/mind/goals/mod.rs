//! What a character wants, and what it is set on doing.

mod choosing;
mod commitment;
mod given;
mod intention;
mod openings;
mod orders;
mod outsets;
mod routine;
mod urging;

pub(super) use choosing::Rest;
pub(crate) use choosing::{Distraction, priority_of};
pub(crate) use commitment::{Conclusion, Wait};
pub(crate) use given::Given;
pub use intention::{BoundGoal, Intention};
pub use orders::Order;
pub(super) use outsets::Outset;
pub(super) use routine::Shift;

//! What the planning benchmark shares with its peer in `dogoap`, which includes these by path.

pub mod flags;
pub mod stopwatch;

//! Watches stories from outside, reports on their health, and tells them.

mod auto_player;
mod comparison;
mod gauges;
mod narrator;
mod observer;
mod punctuality;
mod setbacks;
mod society;
mod statistics;
mod sweep;
mod tallies;

pub use auto_player::AutoPlayer;
pub use comparison::{Comparison, Difference, Divergence};
pub use narrator::{Chapter, Focus, Paragraph, narrate};
pub use observer::{Observer, Run};
pub use setbacks::Setback;
pub use statistics::Spread;
pub use sweep::{Curve, Report, Verdict};

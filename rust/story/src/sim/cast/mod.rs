//! The characters: the mind of each, what it is doing, and when it next needs attention.

mod agenda;
mod gatherings;
mod minds;
mod steps;
mod table;

pub use gatherings::{Gathering, Guest};
pub use minds::Minds;
pub use steps::Steps;

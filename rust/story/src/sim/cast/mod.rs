//! The characters: the mind of each, what it is doing, and when it next needs attention.

mod agenda;
mod minds;
mod steps;
mod table;

pub use minds::Minds;
pub use steps::Steps;

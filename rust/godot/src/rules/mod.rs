//! Resources that write rules in the inspector. Each stands for an element of a storyworld, and
//! each of its properties for the attribute or child of the same name.

mod action;
mod goal;
mod in_force;
mod network;
mod pattern;
mod property;
mod reaction;
mod role;
mod transcript;

pub use in_force::set_in_force;
pub use transcript::Transcript;

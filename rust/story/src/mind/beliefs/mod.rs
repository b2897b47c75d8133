//! What a character holds to be so.

mod contradictions;
mod facts;
mod illusions;
mod memories;

pub use facts::Belief;
pub(crate) use facts::{Beliefs, GUESSWORK};
pub(crate) use illusions::{Drawing, NoiseState};
pub(crate) use memories::Memories;
pub use memories::Memory;

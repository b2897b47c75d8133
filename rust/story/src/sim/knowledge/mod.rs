//! How characters come to know things for themselves, and what they make of what they know.

mod believing;
mod learning;
mod opinions;
mod senses;
mod witnessing;

pub use believing::take_in;
pub use learning::{infer_effects, learn_the_hard_way, reveal};
pub use senses::Senses;
pub use witnessing::{look_around, record_seen};

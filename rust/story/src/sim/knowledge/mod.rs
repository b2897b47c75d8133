//! How characters come to know things for themselves, and what they make of what they know.

mod believing;
mod hearing;
mod learning;
mod opinions;
mod senses;
mod witnessing;

pub use believing::take_in;
pub use hearing::{Sound, hear};
pub use learning::{infer_effects, keep_in_view, learn_the_hard_way, reveal};
pub use senses::Senses;
pub use witnessing::{look_around, record_seen};

//! How characters come to know things for themselves, and what they make of what they know.

mod believing;
mod disguises;
mod hearing;
mod inference;
mod learning;
mod opinions;
mod presence;
mod senses;
mod traces;
mod witnessing;

pub use believing::take_in;
pub use disguises::guise_of;
pub use hearing::{Sound, hear};
pub use inference::{Conclusions, publish_knowledge, with_all_knowledge};
pub use learning::{
    infer_effects, keep_in_view, learn_the_hard_way, make_mistakes_true, note_what_others_see,
    reveal,
};
pub use presence::{note_change_of_looks, note_comings_and_goings, note_company};
pub use senses::Senses;
pub use traces::{Trace, Traces};
pub use witnessing::{look_around, record_seen};

//! The record of what has happened, and the first things that follow from an event.

mod arcs;
mod beats;
mod record;
mod recorder;

pub use beats::BeatsPlayed;
pub use record::{History, Statistics};
pub use recorder::Recorder;

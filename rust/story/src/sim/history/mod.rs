//! The record of what has happened, and the first things that follow from an event.

mod arcs;
mod record;
mod recorder;

pub use record::{History, Statistics};
pub use recorder::Recorder;

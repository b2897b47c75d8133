//! Noise, which stands between the truth and a mind. It reads the one and writes the other, so it
//! is no part of `mind`.

mod distortion;
mod illusions;
mod noise;

pub(crate) use illusions::draw_on;
pub use noise::Noises;
pub(crate) use noise::{let_mind_wander, sense, sense_event};

//! Tools that watch a story from outside, through the simulation's public face.

mod auto_player;

pub use auto_player::AutoPlayer;

//! What a sound storyworld's author may still want to know: which rules can never come into play,
//! and how actions feed each other. Nothing here is used while a story runs.

mod bounds;
mod cast;
mod names;
mod shift;
mod supply;
mod warnings;

pub use shift::Shift;
pub use supply::{Feed, Strand, SupplyLine};
pub use warnings::Starts;

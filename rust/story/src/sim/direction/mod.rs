//! The game's own hand in the story: its facts, the goals that it sets, and a player's talk and
//! advice.

mod advice;
mod facts;
mod goals;
mod orders;
mod talk;
mod understanding;

pub use advice::BoundAdvice;
pub use advice::advise;
pub use facts::{evaluate, fact_named, move_object, report_death, set_fact_finely};
pub use goals::{stop_urging, urge};
pub use orders::{cancel_orders, give_order};
pub use talk::Conversation;
pub use talk::interact;
pub use understanding::{Meaning, interpret, understand};

//! Word passing between characters: gossip, questions, lies and accusations.

mod allegations;
mod calls;
mod confronting;
mod evidence;
mod exchanges;
mod gossip;
mod private_facts;
mod questions;
mod small_talk;
mod telling;

pub use allegations::Allegation;
pub use allegations::{accuse, tell};
pub use calls::call_out;
pub use confronting::confront;
pub use evidence::{change_guise, handle_evidence, latest_known, show, unmask};
pub use exchanges::exchange_word;
pub use gossip::Gossip;
pub use private_facts::tell_whereabouts;
pub use questions::Question;
pub use questions::ask;
pub use small_talk::chat_at_work;
pub use telling::{recount, say, spoken};

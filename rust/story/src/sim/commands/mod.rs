//! The public calls on a `Simulation`, by subject. Each checks what it is given, and hands the work
//! to the part that does it.

mod acting;
mod barks;
mod cast;
mod clock;
mod evidence;
mod facts;
mod goals;
mod inspection;
mod quests;
mod scripted_acts;
mod scripts;
mod settings;
mod space;
mod talk;

pub use scripts::Cues;

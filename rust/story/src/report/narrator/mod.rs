//! Tells a story's events as chapters of prose. It knows no storyworld, and adds nothing to what happened.

// Each module imports only from those before it.
mod phrases;

mod account;

mod viewpoint;

mod annals;

mod scenes;

mod beat;

mod loose_ends;

mod matters;

mod incidents;

mod selection;

mod prose;

mod chapters;

pub use chapters::{Chapter, Paragraph};

use crate::rules::{EntityId, Tick};
use crate::sim::Simulation;
use annals::Annals;
use scenes::Plot;

/// Which part of a story to tell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    /// Keeps to this character's life, as it knows it.
    pub follow: Option<EntityId>,
    /// What came before this tick is told only as a reason for what came after.
    pub since: Tick,
}

/// The story so far, or nothing if the simulation [keeps no journal](Simulation::set_keep_journal).
/// There is always a chapter, even if only to say that nothing happened.
pub fn narrate(simulation: &Simulation, focus: Focus) -> Option<Vec<Chapter>> {
    let world = simulation.world();
    let (began, events) = simulation.journal()?;
    let events = match focus.follow {
        Some(who) => viewpoint::known_to(who, world, events),
        None => events,
    };
    let annals = Annals::new(world, events, focus.follow, began.max(focus.since));
    let plot = Plot::of(&annals);
    let passages = selection::choose(&annals, &plot, simulation.ending().is_some());
    Some(chapters::write(&annals, &plot, passages))
}

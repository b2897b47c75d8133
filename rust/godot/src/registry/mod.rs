//! All that the library knows outside any one world. It is plain data behind one lock, since any
//! thread may load a scene.

mod attachments;
mod marks;
mod pending_joins;
mod storyworlds;
mod worlds;
mod zones;

use parking_lot::Mutex;

pub use pending_joins::NodeKind;
pub use storyworlds::{Compiled, Contents};
pub use worlds::Presence;
pub use zones::Marking;

use attachments::Movers;
use marks::Marks;
use pending_joins::PendingJoins;
use storyworlds::Storyworlds;
use worlds::Worlds;
use zones::Zones;

pub struct Registry {
    pub worlds: Worlds,
    pub pending_joins: PendingJoins,
    pub movers: Movers,
    pub zones: Zones,
    pub marks: Marks,
    pub storyworlds: Storyworlds,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry {
    worlds: Worlds::new(),
    pending_joins: PendingJoins::new(),
    movers: Movers::new(),
    zones: Zones::new(),
    marks: Marks::new(),
    storyworlds: Storyworlds::new(),
});

/// Reads or changes the registry. It is locked meanwhile, so `act` must run no script.
pub fn with<T>(act: impl FnOnce(&mut Registry) -> T) -> T {
    act(&mut REGISTRY.lock())
}

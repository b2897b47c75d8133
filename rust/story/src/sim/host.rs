//! What only a game engine's nodes ask for.

use super::Simulation;
use crate::rules::EntityId;

impl Simulation {
    /// Changes what stories call an entity.
    pub fn rename(&mut self, id: EntityId, name: &str) {
        self.world.rename(id, name);
    }
}

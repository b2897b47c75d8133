//! Changing what stories call an entity.

use super::World;
use crate::rules::EntityId;

impl World {
    pub(crate) fn rename(&mut self, id: EntityId, name: &str) {
        if let Some(entity) = self.entity_mut(id) {
            name.clone_into(&mut entity.name);
        }
    }
}

//! Whom or what a script means, by an id or a node.

use godot::prelude::*;
use wagtongue_story::{EntityId, Rejected, TypeId};

use super::Stage;
use crate::brain::NpcBrain;
use crate::entity::NpcEntity;
use crate::scene::{self, lobby};
use crate::script::{Roles, live, mistake, values};

impl Stage {
    /// An entity that is in the world.
    pub fn resolve(&self, given: &Variant) -> Result<EntityId, Rejected> {
        self.resolve_optional(given)?.ok_or_else(|| match values::text(given) {
            Ok(_) => mistake("expected an id or a node, got an empty id"),
            Err(_) => values::expected("an id or a node", given),
        })
    }

    /// The same, for callers to whom an unknown id is no mistake.
    pub fn find(&self, given: &Variant) -> Option<EntityId> {
        match values::text(given) {
            Ok(key) => self.truth(|world| world.find(&key)),
            Err(_) => self.resolve(given).ok(),
        }
    }

    /// An entity that is in the world, or nothing for `null` or `""`.
    pub fn resolve_optional(&self, given: &Variant) -> Result<Option<EntityId>, Rejected> {
        let Some(id) = self.resolve_known(given)?.some() else { return Ok(None) };
        if self.truth(|world| world.entity(id).is_none()) {
            lobby::admit_all();
        }
        self.truth(|world| match world.entity(id) {
            Some(_) => Ok(Some(id)),
            None => Err(mistake(format!("`{}` is not in the world", world.key(id)))),
        })
    }

    /// An entity, one of the storyworld's own that has yet to join, or nobody.
    pub fn resolve_known(&self, given: &Variant) -> Result<EntityId, Rejected> {
        match given.get_type() {
            VariantType::NIL => Ok(EntityId::NOBODY),
            VariantType::OBJECT => self.resolve_node(given),
            VariantType::STRING | VariantType::STRING_NAME => {
                self.resolve_id(&values::text(given)?)
            }
            _ => Err(values::expected("an id or a node", given)),
        }
    }

    fn resolve_id(&self, key: &str) -> Result<EntityId, Rejected> {
        if let Some(id) = self.known_id(key) {
            return Ok(id);
        }
        lobby::admit_all();
        Ok(self.truth(|world| world.lookup(key, TypeId::THING))?)
    }

    /// What an id stands for, without having any waiting node join.
    pub fn known_id(&self, key: &str) -> Option<EntityId> {
        let found = self.truth(|world| world.find(key)).or_else(|| self.rules.declared.find(key));
        found.or(key.is_empty().then_some(EntityId::NOBODY))
    }

    fn resolve_node(&self, given: &Variant) -> Result<EntityId, Rejected> {
        let object = given.object_id_unchecked().and_then(live::<Object>);
        let object = object.ok_or_else(|| mistake("the node has been freed"))?;
        let node: Gd<Node> = object
            .try_cast()
            .map_err(|it| mistake(format!("expected an id or a node, got {}", it.get_class())))?;
        let name = scene::describe(&node);
        let brain = || node.clone().try_cast().ok();
        let entity = || node.clone().try_cast().ok();
        let seat = if let Some(entity) = entity() {
            NpcEntity::seat(entity)?
        } else if let Some(brain) = brain().or_else(|| scene::child_of_class(&node)) {
            NpcBrain::seat(brain)?
        } else if let Some(entity) = scene::child_of_class(&node) {
            NpcEntity::seat(entity)?
        } else {
            return Err(mistake(format!("{name} holds no NpcBrain or NpcEntity")));
        };
        if seat.world != self.world {
            return Err(mistake(format!("{name} is in another world")));
        }
        Ok(seat.id)
    }

    pub fn display_name(&self, id: EntityId) -> String {
        self.truth(|world| world.name(id).to_owned())
    }

    pub fn id_text(&self, id: EntityId) -> String {
        self.truth(|world| world.key(id).to_owned())
    }

    /// Resolves an action's roles, and lends them in the form that the simulation takes.
    pub fn with_roles<T>(
        &self,
        roles: &Roles,
        order: impl FnOnce(&[(&str, EntityId)]) -> Result<T, Rejected>,
    ) -> Result<T, Rejected> {
        // The roles that are left out may be filled by someone who is still waiting to join.
        lobby::admit_all();
        let mut cast = Vec::new();
        for (role, given) in roles.0.iter_shared().collect::<Vec<_>>() {
            let role = values::text(&role)?;
            cast.extend(self.resolve_optional(&given)?.map(|id| (role, id)));
        }
        order(&cast.iter().map(|(role, id)| (role.as_str(), *id)).collect::<Vec<_>>())
    }
}

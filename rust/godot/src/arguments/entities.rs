//! Whom or what a script means, by an id or a node.

use godot::prelude::*;
use wagtongue_story::{EntityId, Rejected, TypeId};

use crate::brain::NpcBrain;
use crate::entity::NpcEntity;
use crate::script::{Roles, live, mistake, values};
use crate::stage::Stage;
use crate::{joining, scene};

/// An entity that is in the world.
pub fn resolve(stage: &Stage, given: &Variant) -> Result<EntityId, Rejected> {
    resolve_optional(stage, given)?.ok_or_else(|| match values::text(given) {
        Ok(_) => mistake("expected an id or a node, got an empty id"),
        Err(_) => values::expected("an id or a node", given),
    })
}

/// The same, for callers to whom an unknown id is no mistake.
pub fn find(stage: &Stage, given: &Variant) -> Option<EntityId> {
    match values::text(given) {
        Ok(key) => stage.truth(|world| world.find(&key)),
        Err(_) => resolve(stage, given).ok(),
    }
}

/// An entity that is in the world, or nothing for `null` or `""`.
pub fn resolve_optional(stage: &Stage, given: &Variant) -> Result<Option<EntityId>, Rejected> {
    let Some(id) = resolve_known(stage, given)?.some() else { return Ok(None) };
    if stage.truth(|world| world.entity(id).is_none()) {
        joining::join_pending();
    }
    stage.truth(|world| match world.entity(id) {
        Some(_) => Ok(Some(id)),
        None => Err(mistake(format!("`{}` is not in the world", world.key(id)))),
    })
}

/// An entity, one of the storyworld's own that has yet to join, or nobody.
pub fn resolve_known(stage: &Stage, given: &Variant) -> Result<EntityId, Rejected> {
    match given.get_type() {
        VariantType::NIL => Ok(EntityId::NOBODY),
        VariantType::OBJECT => resolve_node(stage, given),
        VariantType::STRING | VariantType::STRING_NAME => resolve_id(stage, &values::text(given)?),
        _ => Err(values::expected("an id or a node", given)),
    }
}

fn resolve_id(stage: &Stage, key: &str) -> Result<EntityId, Rejected> {
    if let Some(id) = known_id(stage, key) {
        return Ok(id);
    }
    joining::join_pending();
    Ok(stage.truth(|world| world.lookup(key, TypeId::THING))?)
}

/// What an id stands for, without having any waiting node join.
pub fn known_id(stage: &Stage, key: &str) -> Option<EntityId> {
    let found = stage.truth(|world| world.find(key)).or_else(|| stage.rules.declared.find(key));
    found.or(key.is_empty().then_some(EntityId::NOBODY))
}

fn resolve_node(stage: &Stage, given: &Variant) -> Result<EntityId, Rejected> {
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
    if seat.world != stage.world {
        return Err(mistake(format!("{name} is in another world")));
    }
    Ok(seat.id)
}

/// Resolves an action's roles, and lends them in the form that the simulation takes.
pub fn with_roles<T>(
    stage: &Stage,
    roles: &Roles,
    order: impl FnOnce(&[(&str, EntityId)]) -> Result<T, Rejected>,
) -> Result<T, Rejected> {
    // The roles that are left out may be filled by someone who is still waiting to join.
    joining::join_pending();
    let mut cast = Vec::new();
    for (role, given) in roles.0.iter_shared().collect::<Vec<_>>() {
        let role = values::text(&role)?;
        cast.extend(resolve_optional(stage, &given)?.map(|id| (role, id)));
    }
    order(&cast.iter().map(|(role, id)| (role.as_str(), *id)).collect::<Vec<_>>())
}

//! Checks what a command names, before anything is changed.

use crate::mind::Mind;
use crate::rules::{EntityId, Role};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::source::{folded, unknown};
use crate::world::World;

/// Stands for the first role that its entity suits, unless the rule has a role of this name.
pub const TARGET: &str = "target";

/// The mind of a character, alive or dead.
pub fn character(story: &Story, who: EntityId) -> Result<&Mind, Rejected> {
    story.minds.get(who).ok_or_else(|| not_a_character(&story.world, who))
}

pub fn character_mut(story: &mut Story, who: EntityId) -> Result<&mut Mind, Rejected> {
    story.minds.get_mut(who).ok_or_else(|| not_a_character(&story.world, who))
}

/// The mind of a character who must be alive, and on stage.
pub fn living(story: &Story, who: EntityId) -> Result<&Mind, Rejected> {
    let (mind, world) = (character(story, who)?, &story.world);
    let dead = || Rejected::NotNow(world.words(&world.why_missing(who)));
    if story.is_about(who) { Ok(mind) } else { Err(dead()) }
}

pub fn not_a_character(world: &World, id: EntityId) -> Rejected {
    Rejected::Mistaken(format!("`{}` is not a character in this world", world.key(id)))
}

pub fn check_pair(story: &Story, one: EntityId, other: EntityId) -> Result<(), Rejected> {
    living(story, one)?;
    living(story, other)?;
    if one == other { Err("a character cannot talk to itself".to_owned().into()) } else { Ok(()) }
}

pub fn role_for<'a>(
    world: &World,
    roles: &'a [Role],
    name: &str,
    entity: EntityId,
) -> Result<&'a str, String> {
    let suits = |role: &&Role| world.is(entity, role.of);
    let key = world.key(entity);
    match roles.iter().find(|role| role.name == folded(name)) {
        Some(role) if suits(&role) => Ok(&role.name),
        Some(role) => Err(format!(
            "`{name}` is a `{}`, and `{key}` is not one",
            world.rules().types.name(role.of)
        )),
        None if name == TARGET => roles
            .iter()
            .find(suits)
            .map(|role| &role.name[..])
            .ok_or(format!("`{key}` suits no role")),
        None => Err(unknown("role", name, roles.iter().map(|role| role.name.as_str()))),
    }
}

/// Some entities, each with the name of the role that it fills.
pub fn filled_roles(
    world: &World,
    all: &[Role],
    given: &[(&str, EntityId)],
) -> Result<Vec<(String, EntityId)>, String> {
    given.iter().map(|&(role, id)| Ok((role_for(world, all, role, id)?.to_owned(), id))).collect()
}

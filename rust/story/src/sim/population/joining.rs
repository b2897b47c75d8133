//! Works out who or what a newcomer is.

use std::sync::Arc;

use super::admission::admit;
use super::settlers::{named, room_near, roots, take_post};
use super::vacancies::vacancy;
use crate::rules::{Declared, EntityId, Point, Shape, TypeId};
use crate::sim::story::Story;
use crate::source::{Position, Problem, Problems, Sheet};
use crate::world::World;

/// A character, place or object that is about to join.
#[derive(Clone, Debug)]
pub struct Newcomer {
    /// `CHARACTER`, `PLAYER`, `PLACE` or `OBJECT`.
    pub of: TypeId,
    /// Its id. The storyworld's entity of that id supplies starting values. Without an id, a
    /// player takes the storyworld's first free player, and anything else gets a new id.
    pub id: Option<String>,
    /// Starting values, which win over the storyworld's.
    pub sheet: Sheet,
    /// Where it stands. Otherwise it starts at its `place`, or else at its `home`.
    pub point: Option<Point>,
    /// Whether it stays in the settlement where it stands, even one that is full.
    pub stays_put: bool,
    /// What to call it in messages.
    pub origin: String,
}

impl Newcomer {
    /// A newcomer with nothing of its own but perhaps an id.
    pub fn new(of: TypeId, id: Option<&str>) -> Self {
        let origin = id.unwrap_or("newcomer").to_owned();
        Self {
            of,
            id: id.map(str::to_owned),
            sheet: Sheet::default(),
            point: None,
            stays_put: false,
            origin,
        }
    }
}

pub fn join(story: &mut Story, newcomer: &Newcomer) -> Result<EntityId, Problems> {
    let rules = Arc::clone(story.rules());
    let family = rules.family(newcomer.of);
    let declared = declared_as(&story.world, newcomer)
        .map_err(|why| Problem::new(Position::named(&newcomer.origin), why))?;
    let mut problems = Problems::default();
    let mut own = rules.blueprint(&newcomer.sheet, family, &story.world, &mut problems);
    own.types.extend(rules.lineage(newcomer.of));
    problems.or(())?;
    if let Some(id) = declared {
        let mut blueprint = rules.declared[id].blueprint.clone();
        blueprint.overlay(own);
        let point = newcomer.point.or(rules.declared[id].point);
        return admit(story, rules.declared.name(id), &blueprint, point, 0);
    }

    let is_npc = family == TypeId::CHARACTER && !own.types.contains(&TypeId::PLAYER);
    let is_bare = family == TypeId::CHARACTER && own.stereotype.is_none();
    let point = newcomer.point.unwrap_or_default();
    let settlement = match roots(&story.world, &own) {
        Some(settlement) => settlement,
        None if is_npc && is_bare && !newcomer.stays_put => room_near(story, point)?,
        None => story.world.settlement_at(point),
    };
    let post = is_bare.then(|| vacancy(&story.world, settlement, &own.types, false)).flatten();
    let knows_nobody =
        own.starts.iter().all(|(id, _)| rules.properties[*id].shape != Shape::Relation);
    let stereotype = post.map(|post| &rules.stereotypes[post.stereotype]);
    let mut blueprint = stereotype.map(|it| it.blueprint.clone()).unwrap_or_default();
    blueprint.overlay(own);
    let word = blueprint.stereotype.map(|id| rules.stereotypes.name(id));
    let word = word.unwrap_or(rules.types.name(newcomer.of));
    let key = newcomer.id.clone().unwrap_or_else(|| story.world.unused_key(word));
    if is_npc && newcomer.id.is_none() {
        blueprint = named(&story.world, blueprint, &key, settlement);
    }
    let id = admit(story, &key, &blueprint, newcomer.point, settlement)?;
    if let Some(post) = post.filter(|_| is_npc) {
        take_post(story, id, post, settlement, knows_nobody);
    }
    Ok(id)
}

pub fn is_named(world: &World, newcomer: &Newcomer) -> bool {
    let declared = declared_as(world, newcomer).ok().flatten();
    newcomer.sheet.name.is_some()
        || declared.is_some_and(|id| world.rules().declared[id].blueprint.name.is_some())
}

/// The storyworld's entity that a newcomer is, if any.
fn declared_as(world: &World, newcomer: &Newcomer) -> Result<Option<EntityId>, String> {
    let rules = world.rules();
    let Some(key) = &newcomer.id else {
        let is_free = |(id, declared): &(_, &Declared)| {
            declared.is(TypeId::PLAYER) && world.entity(*id).is_none()
        };
        let player = rules.declared.iter().find(is_free).map(|(id, _)| id);
        return Ok(player.filter(|_| newcomer.of == TypeId::PLAYER));
    };
    if key.trim().is_empty() || key.eq_ignore_ascii_case("nobody") {
        return Err(format!("`{key}` cannot be an id"));
    }
    if world.find(key).is_some() {
        return Err(format!("the id `{key}` is already in the world"));
    }
    match rules.declared.find(key) {
        Some(id) if rules.declared[id].family != rules.family(newcomer.of) => Err(format!(
            "the storyworld has `{key}` as a {}",
            rules.types.name(rules.declared[id].family)
        )),
        declared => Ok(declared),
    }
}

//! Puts an entity into the world, with a mind if it is a character.

use std::sync::Arc;

use crate::generate::flesh_out;
use crate::mind::Mind;
use crate::rules::{Blueprint, Declared, EntityId, Point, TypeId};
use crate::sim::story::Story;
use crate::source::Problems;
use crate::world::Stream;

pub(super) fn admit(
    story: &mut Story,
    key: &str,
    blueprint: &Blueprint,
    point: Option<Point>,
    settlement: usize,
) -> Result<EntityId, Problems> {
    let is_character = blueprint.types.contains(&TypeId::CHARACTER);
    let fleshed_out = is_character.then(|| {
        flesh_out(story.rules(), blueprint.clone(), &mut story.world.stream(key, "birth"))
    });
    let blueprint = fleshed_out.as_ref().unwrap_or(blueprint);
    if !blueprint.planners.is_empty() {
        let trial = Mind::new(story.rules(), EntityId::NOBODY, blueprint, Stream::new(0, key));
        trial.check_planners(story.rules(), blueprint)?;
    }
    let (id, stream) = story.world.admit(key, blueprint, point, settlement)?;
    if story.world.is(id, TypeId::CHARACTER) {
        story.minds.add(Mind::new(story.world.rules(), id, blueprint, stream));
        story.steps.add_character(id, story.world.tick());
    }
    story.unmatched.add_newcomer(story.world.rules(), id);
    story.settle(None);
    Ok(id)
}

pub fn join_declared(
    story: &mut Story,
    wanted: impl Fn(EntityId, &Declared) -> bool,
) -> Result<(), Problems> {
    let rules = Arc::clone(story.rules());
    let mut problems = Problems::default();
    for (id, declared) in rules.declared.iter().filter(|(id, declared)| wanted(*id, declared)) {
        if story.world.entity(id).is_none() && !story.world.was_removed(rules.declared.name(id)) {
            problems.keep(admit(
                story,
                rules.declared.name(id),
                &declared.blueprint,
                declared.point,
                0,
            ));
        }
    }
    problems.or(())
}

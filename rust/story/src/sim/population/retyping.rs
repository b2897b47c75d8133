//! Changing an entity's types while the story runs.

use std::sync::Arc;

use super::repertoire::{set_actions, set_goals};
use crate::rules::{Blueprint, EntityId, Rules, StereotypeId, TypeId};
use crate::sim::arguments::character;
use crate::sim::notice::{Notice, Rejected};
use crate::sim::story::Story;
use crate::source::{Problems, Sheet};
use crate::world::{BoundAction, Entity, World};

pub fn set_types(story: &mut Story, id: EntityId, sheet: &Sheet) -> Result<(), Rejected> {
    let (rules, entity) = (Arc::clone(story.rules()), present(&story.world, id)?);
    let family = family_of(&rules, entity);
    let mut problems = Problems::default();
    let mut types = rules.types_of(sheet, family, &mut problems);
    problems.or(()).map_err(|problems| problems.to_string())?;
    types.extend(innate_types(&rules, entity));
    retype(story, id, types, sheet);
    Ok(())
}

pub fn added_types(world: &World, id: EntityId) -> Vec<TypeId> {
    let Some(entity) = world.entity(id) else { return Vec::new() };
    let innate = innate_types(world.rules(), entity);
    entity.types.iter().copied().filter(|of| !innate.contains(of)).collect()
}

pub fn set_player(
    story: &mut Story,
    who: EntityId,
    is_player: bool,
    sheet: &Sheet,
) -> Result<(), Rejected> {
    character(story, who)?;
    let mut types = present(&story.world, who)?.types.to_vec();
    types.retain(|&of| is_player || story.rules().lineage(of).all(|it| it != TypeId::PLAYER));
    types.extend(is_player.then_some(TypeId::PLAYER));
    retype(story, who, types, sheet);
    Ok(())
}

/// Gives an entity one more type, or takes one away.
pub fn set_has_type(
    story: &mut Story,
    id: EntityId,
    name: &str,
    has: bool,
) -> Result<(), Rejected> {
    let (rules, entity) = (story.rules(), present(&story.world, id)?);
    let (of, family) = (rules.types.lookup("type", name)?, family_of(rules, entity));
    if rules.family(of) != family {
        let (key, family) = (&entity.key, rules.types.name(family));
        return Err(format!("`{key}` is a `{family}`, and `{name}` is no kind of that").into());
    }
    if of == family || rules.lineage(of).any(|above| above == TypeId::PLAYER) {
        return Err(format!("`{name}` is not a type that can be gained or lost").into());
    }
    if has {
        gain_type(story, id, of)
    } else {
        lose_type(story, id, of)
    }
    Ok(())
}

pub(super) fn gain_type(story: &mut Story, id: EntityId, of: TypeId) {
    let entity = story.world.entity(id).filter(|_| story.world.is(id, story.rules().family(of)));
    if let Some(entity) = entity {
        let types = entity.types.iter().copied().chain(story.rules().lineage(of)).collect();
        retype(story, id, types, &Sheet::default());
    }
}

/// The types below it go too.
pub(super) fn lose_type(story: &mut Story, id: EntityId, of: TypeId) {
    let mut types = story.world.entity(id).map(|entity| entity.types.to_vec()).unwrap_or_default();
    types.retain(|&it| story.rules().lineage(it).all(|above| above != of));
    retype(story, id, types, &Sheet::default());
}

fn present(world: &World, id: EntityId) -> Result<&Entity, Rejected> {
    Ok(world.entity(id).ok_or("that entity is not in the world".to_owned())?)
}

fn retype(story: &mut Story, id: EntityId, mut types: Vec<TypeId>, sheet: &Sheet) {
    types.sort();
    types.dedup();
    let old = story.world.entity(id).map(|entity| entity.types.to_vec()).unwrap_or_default();
    if old == types {
        return;
    }
    story.world.retype(id, types.clone());
    story.notices.push(Notice::Retyped(id));
    if types.contains(&TypeId::PLAYER) && !old.contains(&TypeId::PLAYER) {
        story.drop_plan(id);
    }
    follow_types(story, id, [&old, &types], sheet);
    if old.iter().any(|of| !types.contains(of)) {
        drop_miscast(story, id);
    }
    story.unmatched.add_newcomer(story.world.rules(), id);
    story.settle(None);
    story.rouse(id);
}

/// Adds the goals and actions that go with a character's new types, and takes the others away.
fn follow_types(story: &mut Story, who: EntityId, types: [&[TypeId]; 2], sheet: &Sheet) {
    let rules = Arc::clone(story.rules());
    let Some((mind, entity)) = story.minds.get(who).zip(story.world.entity(who)) else { return };
    let listed = entity.blueprint(&rules);
    let keeps = |has: bool, by: &[TypeId]| {
        let [was, is] = types.map(|types| by.iter().any(|of| types.contains(of)));
        if was == is { has } else { is }
    };
    let goals = rules.goals.iter().filter(|(id, it)| keeps(mind.goals().contains(id), &it.by));
    let goals: Vec<_> = goals.map(|(id, _)| id).collect();
    let actions = rules.actions.iter().filter(|(id, it)| {
        let has = mind.actions().contains(id);
        keeps(has, &it.by) || has && it.granted.contains(&who)
    });
    let actions: Vec<_> = actions.map(|(id, _)| id).collect();
    if sheet.goals.is_none() && listed.is_none_or(|it| it.goals.is_none()) {
        _ = set_goals(story, who, goals);
    }
    if sheet.actions.is_none() && listed.is_none_or(|it| it.actions.is_none()) {
        _ = set_actions(story, who, actions);
    }
}

/// Ends the plans and steps that have an entity in a role which it no longer suits.
fn drop_miscast(story: &mut Story, id: EntityId) {
    let is_miscast = |bound_action: &BoundAction| {
        let mut roles = story.rules().actions[bound_action.action].roles.iter();
        roles.any(|role| bound_action.entity(role.slot) == id && !story.world.is(id, role.of))
    };
    let (mut planners, mut actors) = (Vec::new(), Vec::new());
    for mind in story.minds.iter() {
        let mut plan = mind.intention().into_iter().flat_map(|intention| &intention.plan);
        planners.extend(plan.any(is_miscast).then_some(mind.me()));
        let mut steps = story
            .steps
            .of(mind.me())
            .into_iter()
            .flat_map(|step| step.then.iter().chain([&step.bound_action]));
        actors.extend(steps.any(is_miscast).then_some(mind.me()));
    }
    planners.into_iter().for_each(|who| story.drop_plan(who));
    actors.into_iter().for_each(|who| story.interrupt(who));
}

fn family_of(rules: &Rules, entity: &Entity) -> TypeId {
    let mut families = entity.types.iter().map(|&of| rules.family(of));
    families.find(|&family| family != TypeId::THING).unwrap_or(TypeId::THING)
}

/// Those of an entity's types that are not a sheet's to take away.
fn innate_types(rules: &Rules, entity: &Entity) -> Vec<TypeId> {
    let mut innate: Vec<_> =
        rules.lineage(family_of(rules, entity)).chain([TypeId::PLAYER]).collect();
    let declared = rules.declared.get(entity.id).map(|declared| &declared.blueprint);
    let of_stereotype = |id: StereotypeId| &rules.stereotypes[id].blueprint;
    let mut open: Vec<&Blueprint> =
        declared.into_iter().chain(entity.stereotype.map(of_stereotype)).collect();
    while let Some(blueprint) = open.pop() {
        innate.extend(&blueprint.types);
        open.extend(blueprint.roles.iter().copied().map(of_stereotype));
    }
    innate.retain(|of| entity.types.contains(of));
    innate
}

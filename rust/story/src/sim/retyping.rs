//! Changing an entity's types while the story runs.

use std::sync::Arc;

use super::{Rejected, Simulation};
use crate::rules::{Blueprint, EntityId, Rules, StereotypeId, TypeId};
use crate::source::{Problems, Sheet};
use crate::world::{BoundAction, Entity};

impl Simulation {
    /// Gives an entity a sheet's types, in place of any that the storyworld and its stereotype do
    /// not give it. Its goals and actions follow, unless they or the sheet list their own.
    pub fn set_types(&mut self, id: EntityId, sheet: &Sheet) -> Result<(), Rejected> {
        let (rules, entity) = (Arc::clone(self.rules()), self.present(id)?);
        let family = family_of(&rules, entity);
        let mut problems = Problems::default();
        let mut types = rules.types_of(sheet, family, &mut problems);
        problems.or(()).map_err(|problems| problems.to_string())?;
        types.extend(innate_types(&rules, entity));
        self.retype(id, types, sheet);
        Ok(())
    }

    /// The types that an entity has besides those of the storyworld and its stereotype.
    pub fn added_types(&self, id: EntityId) -> Vec<TypeId> {
        let Some(entity) = self.world.entity(id) else { return Vec::new() };
        let innate = innate_types(self.rules(), entity);
        entity.types.iter().copied().filter(|of| !innate.contains(of)).collect()
    }

    /// Hands a character over to the game, or back to its planner. `sheet` is as for `set_types`.
    pub fn set_player(
        &mut self,
        who: EntityId,
        is_player: bool,
        sheet: &Sheet,
    ) -> Result<(), Rejected> {
        self.person_mut(who)?;
        let mut types = self.present(who)?.types.clone();
        types.retain(|&of| is_player || self.rules().lineage(of).all(|it| it != TypeId::PLAYER));
        types.extend(is_player.then_some(TypeId::PLAYER));
        self.retype(who, types, sheet);
        Ok(())
    }

    fn present(&self, id: EntityId) -> Result<&Entity, Rejected> {
        Ok(self.world.entity(id).ok_or("that entity is not in the world".to_owned())?)
    }

    fn retype(&mut self, id: EntityId, mut types: Vec<TypeId>, sheet: &Sheet) {
        types.sort();
        types.dedup();
        let old = self.world.entity(id).map(|entity| entity.types.clone()).unwrap_or_default();
        if old == types {
            return;
        }
        self.world.retype(id, types.clone());
        if types.contains(&TypeId::PLAYER) && !old.contains(&TypeId::PLAYER) {
            self.drop_plan(id);
        }
        self.follow_types(id, [&old, &types], sheet);
        if old.iter().any(|of| !types.contains(of)) {
            self.drop_miscast(id);
        }
        self.match_newcomer_later(id);
        self.settle(None);
        self.rouse(id);
    }

    /// Adds the goals and actions that go with a character's new types, and takes the others away.
    fn follow_types(&mut self, who: EntityId, types: [&[TypeId]; 2], sheet: &Sheet) {
        let rules = Arc::clone(self.rules());
        let Some((mind, entity)) = self.mind(who).zip(self.world.entity(who)) else { return };
        let listed = entity.blueprint(&rules);
        let keeps = |has: bool, by: &[TypeId]| {
            let [was, is] = types.map(|types| by.iter().any(|of| types.contains(of)));
            if was == is { has } else { is }
        };
        let goals = rules.goals.iter().filter(|(id, it)| keeps(mind.goals.contains(id), &it.by));
        let goals: Vec<_> = goals.map(|(id, _)| rules.goals.name(id)).collect();
        let actions = rules.actions.iter().filter(|(id, it)| {
            let has = mind.actions.contains(id);
            keeps(has, &it.by) || has && it.granted.contains(&who)
        });
        let actions: Vec<_> = actions.map(|(id, _)| rules.actions.name(id)).collect();
        if sheet.goals.is_none() && listed.is_none_or(|it| it.goals.is_none()) {
            _ = self.set_goals(who, &goals);
        }
        if sheet.actions.is_none() && listed.is_none_or(|it| it.actions.is_none()) {
            _ = self.set_actions(who, &actions);
        }
    }

    /// Ends the plans and steps that have an entity in a role which it no longer suits.
    fn drop_miscast(&mut self, id: EntityId) {
        let is_miscast = |bound_action: &BoundAction| {
            let mut roles = self.rules().actions[bound_action.action].roles.iter();
            roles.any(|role| bound_action.entity(role.slot) == id && !self.world.is(id, role.of))
        };
        let (mut planners, mut actors) = (Vec::new(), Vec::new());
        for person in self.people.iter() {
            let mut plan = person.mind.intention.iter().flat_map(|intention| &intention.plan);
            planners.extend(plan.any(is_miscast).then_some(person.id));
            let mut steps =
                person.step.iter().flat_map(|step| step.then.iter().chain([&step.bound_action]));
            actors.extend(steps.any(is_miscast).then_some(person.id));
        }
        planners.into_iter().for_each(|who| self.drop_plan(who));
        actors.into_iter().for_each(|who| self.interrupt(who));
    }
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

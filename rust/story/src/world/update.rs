//! Fits a world from a save to rules that may have been updated since.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::baseline::{Baseline, Statement};
use super::tiling::Tiling;
use super::{Entity, World};
use crate::rules::{
    Blueprint, Declared, EntityId, Id, Kind, ONE, Property, PropertyId, Rules, Shape, Value,
    format_number,
};
use crate::source::folded;

/// How today's rules differ from those of a save.
pub(crate) struct Update {
    /// Each saved property's id now.
    pub properties: Vec<Option<PropertyId>>,
    /// How things started in the save's storyworld, by today's ids.
    pub then: Baseline,
    pub now: Baseline,
    pub entities: Renumbering,
    /// The storyworld's entities that the save does not have, in order.
    pub added: Vec<EntityId>,
}

/// Each saved entity's number, then and now. The storyworld's own must come first, in its order.
pub(crate) struct Renumbering {
    moves: Vec<(EntityId, EntityId)>,
    declared: usize,
}

impl Renumbering {
    /// Nothing comes of a roll that is out of order.
    pub fn new(roll: &[(EntityId, String)], were_declared: usize, rules: &Rules) -> Option<Self> {
        let declared = rules.declared.count();
        let (mut moves, mut next, mut taken) = (Vec::new(), declared, vec![false; declared]);
        for (index, (old, key)) in roll.iter().enumerate() {
            if old.index() != index
                || (index < were_declared && *old != EntityId::from_index(index))
            {
                return None;
            }
            let own = rules.declared.find(key);
            let own = own.filter(|id| !std::mem::replace(&mut taken[id.index()], true));
            moves.push((*old, own.unwrap_or_else(|| old.in_slot(next))));
            next += usize::from(own.is_none());
        }
        Some(Self { moves, declared })
    }

    pub fn of(&self, id: EntityId) -> EntityId {
        match self.moves.get(id.index()) {
            Some(&(old, new)) if old == id => new,
            Some(&(_, new)) if id.is_unborn() => id.beside(new),
            // It is an earlier user of the slot, who has been forgotten.
            Some(&(_, new)) if new.index() >= self.declared => id.in_slot(new.index()),
            None if id == EntityId::NOBODY => id,
            _ => EntityId::SOMEONE,
        }
    }

    pub fn added(&self, rules: &Rules) -> Vec<EntityId> {
        let mut is_new = vec![true; self.declared];
        for (_, new) in self.moves.iter().filter(|(_, new)| new.index() < self.declared) {
            is_new[new.index()] = false;
        }
        rules.declared.iter().map(|(id, _)| id).filter(|id| is_new[id.index()]).collect()
    }
}

impl Entity {
    /// What the storyworld says that it starts with, if anything.
    pub(crate) fn blueprint<'a>(&self, rules: &'a Rules) -> Option<&'a Blueprint> {
        let own = rules.declared.get(self.id).map(Declared::authored);
        own.or_else(|| Some(&rules.stereotypes[self.stereotype?].blueprint))
    }
}

impl World {
    /// Every entity that is in the world, is yet to join, or is still remembered, in order.
    pub(crate) fn roll(&self) -> impl Iterator<Item = &Entity> {
        self.entities.iter()
    }

    /// Checks what the rest of the engine takes for granted, which a forged save need not grant.
    pub(crate) fn check_saved(&self, update: &Update) -> Result<(), &'static str> {
        let numbers = update.entities.moves.iter().map(|(_, new)| *new);
        let is_whole = |entity: &Entity| {
            entity.facts.iter().len() == update.properties.len()
                && entity.journey.as_ref().is_none_or(|journey| journey.is_under_way_by(self.tick))
        };
        let is_vacant = |id: &EntityId| self.roll().any(|it| it.id == *id && !it.present);
        if !self.roll().map(|entity| entity.id).eq(numbers) || !self.roll().all(is_whole) {
            Err("its entities do not match its legend")
        } else if !self.vacant.iter().all(is_vacant) {
            Err("its list of vacancies is unsound")
        } else if !self.settlements.tiling.is_none_or(Tiling::is_sound) {
            Err("its settlements are off the map")
        } else {
            Ok(())
        }
    }

    /// Takes on the rules. Entities keep what they had, as far as the rules allow.
    pub(crate) fn apply_update(
        &mut self,
        rules: Arc<Rules>,
        update: &Update,
        report: &mut Vec<String>,
    ) -> Result<(), String> {
        let mut entities = Self::new(Arc::clone(&rules), self.seed).entities.take_all();
        for saved in self.entities.take_all() {
            let entity = updated(saved, &rules, update, report)?;
            match entities.get_mut(entity.id.index()) {
                Some(slot) => *slot = entity,
                None => entities.push(entity),
            }
        }
        self.entities = entities.into_iter().collect();
        self.vacant.retain(|&id| rules.declared.get(id).is_none());
        // A save of format 1 may hold an id with its accents decomposed.
        for (key, relations) in std::mem::take(&mut self.awaited) {
            self.awaited.entry(folded(&key)).or_default().extend(relations);
        }
        report.extend(self.attach(rules));
        Ok(())
    }
}

fn updated(
    mut entity: Entity,
    rules: &Rules,
    update: &Update,
    report: &mut Vec<String>,
) -> Result<Entity, String> {
    let family = rules.declared.get(entity.id).map(|declared| declared.family);
    if let Some(family) = family.filter(|family| !entity.types.contains(family)) {
        let family = rules.types.name(family);
        return Err(format!(
            "`{}` is now of type `{family}`; give that one another id",
            entity.key
        ));
    }
    // Types that an update puts above those that it has are its types too.
    let types = entity.types.iter().flat_map(|&of| rules.lineage(of));
    let blueprint = Blueprint { types: types.collect(), ..Blueprint::default() };
    let fresh = Entity::new(rules, entity.id, &entity.key, &blueprint);
    let saved = std::mem::replace(&mut entity.facts, fresh.facts);
    entity.types = fresh.types;
    let mut fitted = |id: PropertyId, value: Value| {
        let (property, name) = (&rules.properties[id], rules.properties.name(id));
        let fitted = within_range(property, value);
        if fitted != value {
            let ([old, new], key) = ([value, fitted].map(format_number), &entity.key);
            report.push(format!("`{key}.{name}` cannot be {old} any more, and is now {new}"));
        }
        fitted
    };
    let was_touched = std::mem::take(&mut entity.touched);
    for (index, (id, value)) in update.properties.iter().zip(saved.iter()).enumerate() {
        let Some(id) = *id else { continue };
        if was_touched.has(PropertyId::from_index(index)) {
            entity.touched.mark(id);
        }
        let property = &rules.properties[id];
        let value = match property.kind {
            Kind::Entity(_) => update.entities.of(EntityId::from_value(value)).value(),
            _ if property.shape != Shape::Plain => continue,
            _ if entity.types.contains(&property.owner) => fitted(id, value),
            _ => within_range(property, value),
        };
        entity.facts.set(id, value);
    }
    // Ids have changed, so nothing is in order until this has sorted it.
    let mut exceptions: BTreeSet<_> = was_touched.exceptions().iter().copied().collect();
    let stored = std::mem::take(&mut entity.relations).into_iter();
    let mut relations: Vec<_> =
        stored.map(|(key, value)| (key, value, !exceptions.remove(&key))).collect();
    // Play brought these back to the default that there was then.
    relations.extend(exceptions.into_iter().filter_map(|key| {
        match update.then.defaults.get(&key.0)? {
            Statement::Between(default, _) => Some((key, *default, true)),
            _ => None,
        }
    }));
    relations.sort();
    for (key, value, is_touched) in relations {
        let value = fitted(key.0, value);
        let is_stored = value != rules.properties[key.0].default;
        entity.relations.extend(is_stored.then_some((key, value)));
        entity.touched.set_relation(key, is_stored, is_touched);
    }
    Ok(entity)
}

fn within_range(property: &Property, value: Value) -> Value {
    let whole = if property.whole { value - value % ONE } else { value };
    whole.clamp(property.min, property.max)
}

//! Finds entities by id, type, link and neighbourhood, without scanning the cast.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::entity::{Entities, Entity};
use super::grid::{Area, Grid};
use super::tiling::Tiling;
use crate::rules::{EntityId, Id, Kind, ONE, PropertyId, Rules, StereotypeId, TypeId, Value, Zone};
use crate::source::folded;

/// Every entity is of one of these.
pub(super) static FAMILIES: [TypeId; 4] =
    [TypeId::CHARACTER, TypeId::PLACE, TypeId::OBJECT, TypeId::WORLD];
/// The facts that say how far an entity's range goes.
pub(super) const RANGES: [PropertyId; 3] =
    [PropertyId::SIGHT, PropertyId::REACH, PropertyId::RADIUS];
/// A search looks this far for others whose range may take it in. Whatever has a longer range is
/// filed over more ground instead, so that one lookout does not widen every search.
pub(super) const USUAL_RANGE: Value = 16 * ONE;

/// Every list is in order of id, so an index that is built afresh gives the same answers.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    keys: FxHashMap<String, EntityId>,
    members: Vec<Vec<EntityId>>,
    links: FxHashMap<(PropertyId, EntityId), Vec<EntityId>>,
    /// Everything by where it is now, and a walker by all of its way.
    pub positions: Grid,
    /// For each family, a range that none of its members exceeds.
    widest: [Value; 4],
    /// Everything by its anchor.
    pub homes: Grid,
    tiling: Option<Tiling>,
    tiles: FxHashMap<(TypeId, usize), Vec<EntityId>>,
    pub stereotypes: FxHashMap<Option<StereotypeId>, u64>,
}

impl Index {
    pub fn of(rules: &Rules, entities: &Entities, tiling: Option<Tiling>) -> Self {
        let mut index =
            Self { members: vec![Vec::new(); rules.types.count()], tiling, ..Self::default() };
        entities.iter().filter(|entity| entity.present).for_each(|entity| index.add(rules, entity));
        index
    }

    pub fn add(&mut self, rules: &Rules, entity: &Entity) {
        self.keys.insert(folded(&entity.key), entity.id);
        for &of in &entity.types {
            insert(&mut self.members[of.index()], entity.id);
        }
        links_of(rules, entity).for_each(|(link, to)| self.link(link, entity.id, to));
        self.file(entity);
        self.track(entity);
        *self.stereotypes.entry(entity.stereotype).or_default() += 1;
    }

    pub fn remove(&mut self, rules: &Rules, entity: &Entity) {
        self.keys.remove(&folded(&entity.key));
        for &of in &entity.types {
            let members = &mut self.members[of.index()];
            members.binary_search(&entity.id).into_iter().for_each(|at| _ = members.remove(at));
        }
        links_of(rules, entity).for_each(|(link, to)| self.unlink(link, entity.id, to));
        self.unfile(entity);
        self.positions.remove(entity.id);
        self.stereotypes.entry(entity.stereotype).and_modify(|count| *count -= 1);
    }

    /// Files everything again, if other zones are enclosed now.
    pub fn enclose(&mut self, zones: &Arc<FxHashSet<Zone>>, entities: &Entities) {
        if self.positions.enclosed == *zones {
            return;
        }
        (self.positions.enclosed, self.homes.enclosed) = (Arc::clone(zones), Arc::clone(zones));
        for entity in entities.iter().filter(|entity| entity.present) {
            self.track(entity);
            self.homes.file(entity.id, family_of(entity), Area::at(entity.anchor));
        }
    }

    /// Files an entity by where it is now.
    pub fn track(&mut self, entity: &Entity) {
        let way =
            Area::at(entity.point).joined(Area::at(entity.destination().unwrap_or(entity.point)));
        let (family, range) = (family_of(entity), range_of(entity));
        let widest = FAMILIES.iter().zip(&mut self.widest).filter(|(it, _)| **it == family);
        widest.for_each(|(_, widest)| *widest = range.max(*widest));
        self.positions.file(entity.id, family, way.widened(range - USUAL_RANGE));
    }

    /// A range that no member of some families exceeds.
    pub fn widest_range(&self, families: &[TypeId]) -> Value {
        let ranges = FAMILIES.iter().zip(self.widest).filter(|(it, _)| families.contains(it));
        ranges.map(|(_, range)| range).max().unwrap_or(0)
    }

    /// Files an entity by its anchor.
    pub fn file(&mut self, entity: &Entity) {
        self.homes.file(entity.id, family_of(entity), Area::at(entity.anchor));
        let Some(tile) = self.tiling.map(|tiling| tiling.tile_at(entity.anchor)) else { return };
        for &of in &entity.types {
            insert(self.tiles.entry((of, tile)).or_default(), entity.id);
        }
    }

    pub fn unfile(&mut self, entity: &Entity) {
        self.homes.remove(entity.id);
        let Some(tile) = self.tiling.map(|tiling| tiling.tile_at(entity.anchor)) else { return };
        for &of in &entity.types {
            remove(&mut self.tiles, (of, tile), entity.id);
        }
    }

    pub fn link(&mut self, link: PropertyId, from: EntityId, to: EntityId) {
        if to != EntityId::NOBODY {
            insert(self.links.entry((link, to)).or_default(), from);
        }
    }

    pub fn unlink(&mut self, link: PropertyId, from: EntityId, to: EntityId) {
        remove(&mut self.links, (link, to), from);
    }

    pub fn with_key(&self, key: &str) -> Option<EntityId> {
        self.keys.get(key).or_else(|| self.keys.get(&folded(key))).copied()
    }

    pub fn members(&self, of: TypeId) -> &[EntityId] {
        &self.members[of.index()]
    }

    pub fn linked(&self, link: PropertyId, to: EntityId) -> &[EntityId] {
        self.links.get(&(link, to)).map_or(&[], Vec::as_slice)
    }

    pub fn in_tile(&self, of: TypeId, tile: usize) -> &[EntityId] {
        self.tiles.get(&(of, tile)).map_or(&[], Vec::as_slice)
    }
}

fn family_of(entity: &Entity) -> TypeId {
    FAMILIES.into_iter().find(|family| entity.types.contains(family)).unwrap_or(TypeId::WORLD)
}

/// How far a character sees or reaches, or a place extends.
pub(super) fn range_of(entity: &Entity) -> Value {
    let fact = |property: PropertyId| entity.facts[property];
    match family_of(entity) {
        TypeId::CHARACTER => fact(PropertyId::SIGHT).max(fact(PropertyId::REACH)).max(0),
        TypeId::PLACE => fact(PropertyId::RADIUS).max(0),
        _ => 0,
    }
}

fn links_of(rules: &Rules, entity: &Entity) -> impl Iterator<Item = (PropertyId, EntityId)> {
    let links = rules
        .properties
        .iter()
        .filter(|(_, it)| it.is_indexed || matches!(it.kind, Kind::Entity(_)));
    let matched =
        entity.relations().filter(|(relation, ..)| rules.properties[*relation].is_matched);
    links
        .map(|(link, _)| (link, EntityId::from_value(entity.facts[link])))
        .chain(matched.map(|(relation, toward, _)| (relation, toward)))
}

fn insert(list: &mut Vec<EntityId>, entity: EntityId) {
    if let Err(position) = list.binary_search(&entity) {
        list.insert(position, entity);
    }
}

fn remove<K: Eq + std::hash::Hash>(
    lists: &mut FxHashMap<K, Vec<EntityId>>,
    key: K,
    entity: EntityId,
) {
    let Some(list) = lists.get_mut(&key) else { return };
    if let Ok(position) = list.binary_search(&entity) {
        list.remove(position);
    }
    if list.is_empty() {
        lists.remove(&key);
    }
}

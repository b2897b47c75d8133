//! Finds entities by id, type, link and neighbourhood, without scanning the cast.

use rustc_hash::FxHashMap;

use super::Entity;
use super::tiling::Tiling;
use crate::rules::{
    EntityId, Id, Kind, ONE, Point, PropertyId, Rules, StereotypeId, TypeId, Value,
};

/// The most entities that one look around yields.
pub(super) const NEIGHBOURS: usize = 64;
const CELL: Value = 32 * ONE;
const FARTHEST_RING: Value = 16;

type Cell = (TypeId, Value, Value);

/// Every list is in order of id, so an index that is built afresh gives the same answers.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    keys: FxHashMap<String, EntityId>,
    members: Vec<Vec<EntityId>>,
    links: FxHashMap<(PropertyId, EntityId), Vec<EntityId>>,
    cells: FxHashMap<Cell, Vec<EntityId>>,
    tiling: Option<Tiling>,
    tiles: FxHashMap<(TypeId, usize), Vec<EntityId>>,
    pub stereotypes: FxHashMap<Option<StereotypeId>, u64>,
}

impl Index {
    pub fn of(rules: &Rules, entities: &[Entity], tiling: Option<Tiling>) -> Self {
        let mut index =
            Self { members: vec![Vec::new(); rules.types.count()], tiling, ..Self::default() };
        entities.iter().filter(|entity| entity.present).for_each(|entity| index.add(rules, entity));
        index
    }

    pub fn add(&mut self, rules: &Rules, entity: &Entity) {
        self.keys.insert(entity.key.to_lowercase(), entity.id);
        for &of in &entity.types {
            insert(&mut self.members[of.index()], entity.id);
        }
        links_of(rules, entity).for_each(|(link, to)| self.link(link, entity.id, to));
        self.file(entity);
        *self.stereotypes.entry(entity.stereotype).or_default() += 1;
    }

    pub fn remove(&mut self, rules: &Rules, entity: &Entity) {
        self.keys.remove(&entity.key.to_lowercase());
        for &of in &entity.types {
            self.members[of.index()].retain(|&member| member != entity.id);
        }
        links_of(rules, entity).for_each(|(link, to)| self.unlink(link, entity.id, to));
        self.unfile(entity);
        self.stereotypes.entry(entity.stereotype).and_modify(|count| *count -= 1);
    }

    pub fn file(&mut self, entity: &Entity) {
        let tile = self.tiling.map(|tiling| tiling.tile_at(entity.anchor));
        for &of in &entity.types {
            if let Some(tile) = tile {
                insert(self.tiles.entry((of, tile)).or_default(), entity.id);
            }
            insert(self.cells.entry(cell(of, entity.anchor)).or_default(), entity.id);
        }
    }

    pub fn unfile(&mut self, entity: &Entity) {
        let tile = self.tiling.map(|tiling| tiling.tile_at(entity.anchor));
        for &of in &entity.types {
            if let Some(tile) = tile {
                remove(&mut self.tiles, (of, tile), entity.id);
            }
            remove(&mut self.cells, cell(of, entity.anchor), entity.id);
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
        self.keys.get(key).or_else(|| self.keys.get(&key.to_lowercase())).copied()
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

    /// Entities of a type from the settlement at a point. Where that gives none or a crowd, they
    /// come from the cells around the point, working outward until there are enough.
    pub fn around(&self, of: TypeId, point: Point) -> Vec<EntityId> {
        let local = self.tiling.map_or(&[][..], |tiling| self.in_tile(of, tiling.tile_at(point)));
        if (1..=4 * NEIGHBOURS).contains(&local.len()) {
            return local.to_vec();
        }
        let members = self.members(of);
        let mut found = Vec::new();
        let (_, x, y) = cell(of, point);
        for ring in (0..=FARTHEST_RING).take_while(|_| members.len() > NEIGHBOURS) {
            for dx in -ring..=ring {
                let stride = if dx.abs() == ring { 1 } else { 2 * ring as usize };
                let cells = (-ring..=ring)
                    .step_by(stride)
                    .filter_map(|dy| self.cells.get(&(of, x + dx, y + dy)));
                cells.for_each(|cell| found.extend(cell.iter().take(NEIGHBOURS)));
            }
            // The first ring is always read, since the point may lie at the edge of its own cell.
            if ring > 0 && found.len() >= NEIGHBOURS {
                break;
            }
        }
        if found.is_empty() {
            found.extend(members.iter().take(NEIGHBOURS));
        }
        found
    }
}

fn cell(of: TypeId, point: Point) -> Cell {
    let [x, y] = point.coordinates();
    (of, x.div_euclid(CELL), y.div_euclid(CELL))
}

fn links_of(rules: &Rules, entity: &Entity) -> impl Iterator<Item = (PropertyId, EntityId)> {
    let links =
        rules.properties.iter().filter(|(_, property)| matches!(property.kind, Kind::Entity(_)));
    let matched =
        entity.relations().filter(|(relation, ..)| rules.properties[*relation].is_matched);
    links
        .map(|(link, _)| (link, EntityId::from_value(entity.facts[link.index()])))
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

//! Who and what is near. The index only narrows a search, so no answer depends on how it is filed.

use std::borrow::Cow;

use super::World;
use super::grid::{Area, CELL, Grid};
use super::index::{FAMILIES, USUAL_RANGE, range_of};
use crate::rules::{EntityId, Fact, Point, PropertyId, TypeId, Value};

/// The most entities that one look around yields.
const NEAREST: usize = 64;

impl World {
    /// All of a type that belong to the settlement at a point, in order of id. Where there are no
    /// settlements, or that one has none of the type, all in the world.
    pub fn in_settlement(&self, of: TypeId, point: Point) -> &[EntityId] {
        let tile = self.settlements.tiling.map(|tiling| tiling.tile_at(point));
        let local = tile.map(|tile| self.index.in_tile(of, tile));
        local.filter(|local| !local.is_empty()).unwrap_or_else(|| self.all(of))
    }

    /// The 64 of a type that are nearest to a point, among those of its settlement and their
    /// visitors. A walker counts as being both where it is and where it is going.
    ///
    /// Minds choose from these. So where `place` is private, everything counts as being at home.
    pub fn around(&self, of: TypeId, point: Point) -> Vec<EntityId> {
        let local = self.in_settlement(of, point);
        if self.rules.properties[PropertyId::PLACE].assumed.is_some() {
            let distance = |id| self.distance(point, self.usual_point(id));
            return self.nearest(&self.index.homes, of, local, point, distance);
        }
        let mut pool = Cow::Borrowed(local);
        if local.len() < self.all(of).len() {
            pool.to_mut().extend(self.now_in_settlement(of, point));
            pool.to_mut().sort_unstable();
            pool.to_mut().dedup();
        }
        let distance = |id| {
            let [here, there] = self.ends_of_walk(id);
            let to_here = self.distance(point, here);
            if here == there { to_here } else { to_here.min(self.distance(point, there)) }
        };
        self.nearest(&self.index.positions, of, &pool, point, distance)
    }

    /// Those of a type that an entity could have dealings with: all [`Self::in_range`], those
    /// [`Self::around`] it, and the players, who may be anywhere. They are in order of id.
    pub fn neighbours(&self, of_whom: EntityId, of: TypeId) -> Vec<EntityId> {
        let mut found = self.around(of, self.position(of_whom));
        if found.len() < self.all(of).len() {
            found.extend(self.in_range(of_whom, of));
            found.extend(self.all(TypeId::PLAYER).iter().filter(|&&id| self.is(id, of)));
            found.sort_unstable();
            found.dedup();
        }
        found
    }

    /// Every entity of a type that shares a place with one, or is so near that the sight, reach or
    /// radius of either takes in the other, or is walking to somewhere so near. They are in order
    /// of id.
    pub fn in_range(&self, of_whom: EntityId, of: TypeId) -> Vec<EntityId> {
        let range = |id| self.known(id).map_or(0, range_of);
        let (point, own) = (self.position(of_whom), range(of_whom));
        let widest = self.index.widest_range(self.families(of));
        let is_near = |&id: &EntityId| {
            let ends = self.ends_of_walk(id);
            let is_within = |range| ends.iter().any(|end| end.is_within(range, point));
            is_within(own) || widest > own && is_within(widest) && is_within(range(id))
        };
        let mut found = self.touching(of, Area::around(point, own.max(USUAL_RANGE)));
        found.retain(is_near);
        let here = self.link(of_whom, PropertyId::PLACE);
        let company = self.linked(PropertyId::PLACE, here).iter().copied().chain(here.some());
        let distant = company.filter(|id| found.binary_search(id).is_err() && self.is(*id, of));
        let distant: Vec<_> = distant.collect();
        if !distant.is_empty() {
            found.extend(distant);
            found.sort_unstable();
            found.dedup();
        }
        found
    }

    /// The living characters within a character's reach, in order of id.
    pub(crate) fn company(&self, who: EntityId) -> Vec<EntityId> {
        let (point, reach) = (self.position(who), self.fact(Fact::of(who, PropertyId::REACH)));
        let mut company = self.touching(TypeId::CHARACTER, Area::around(point, reach));
        company.retain(|&other| point.is_within(reach, self.position(other)));
        let here = self.linked(PropertyId::PLACE, self.link(who, PropertyId::PLACE));
        company.extend(here.iter().filter(|&&other| self.is(other, TypeId::CHARACTER)));
        company.sort_unstable();
        company.dedup();
        company.retain(|&other| other != who && self.is_alive(other) && self.is_onstage(other));
        company
    }

    /// The nearest place whose radius covers a point.
    pub(super) fn place_at(&self, point: Point) -> EntityId {
        let near = self.touching(TypeId::PLACE, Area::around(point, USUAL_RANGE)).into_iter();
        near.filter(|&place| self.covers(place, point))
            .min_by_key(|&place| (self.position(place).distance(point), place))
            .unwrap_or_default()
    }

    /// The place that covers a point, or else the nearest, on its floor if there is one there.
    pub(crate) fn nearest_place(&self, point: Point) -> EntityId {
        let how_far = |&place: &EntityId| {
            let there = self.position(place);
            let is_apart = !there.is_in_zone_of(point) || !there.is_on_floor_of(point);
            (is_apart, self.distance(point, there))
        };
        let nearest = || self.around(TypeId::PLACE, point).into_iter().min_by_key(how_far);
        self.place_at(point).some().or_else(nearest).unwrap_or_default()
    }

    /// All of a type within a distance of a point, in its zone and on any floor, in order of id.
    pub fn within(&self, of: TypeId, point: Point, distance: Value) -> Vec<EntityId> {
        let mut found = self.touching(of, Area::around(point, distance));
        found.retain(|&id| {
            let there = self.position(id);
            there.is_in_zone_of(point) && there.distance(point) <= distance
        });
        found
    }

    /// The passages with an end within a character's `sight`.
    pub(crate) fn passages_in_sight(&self, who: EntityId) -> impl Iterator<Item = EntityId> {
        let (network, here) = (self.network(), self.position(who));
        let sight = self.known(who).map_or(0, range_of);
        let exits = network.exits(network.region(here)).iter();
        let near = exits.filter(move |&&hop| here.is_within(sight, network.start(hop)));
        near.map(|&hop| network.passage(hop)).filter(|&passage| self.is_onstage(passage))
    }

    /// Where an entity is and where it is going, which are the same unless it walks.
    fn ends_of_walk(&self, id: EntityId) -> [Point; 2] {
        let Some(entity) = self.known(id) else { return Default::default() };
        let (here, there) = (self.position_of(entity), entity.destination());
        [here, there.filter(|&there| !self.is_passage_between(here, there)).unwrap_or(here)]
    }

    /// Those who are in the settlement at a point or on their way to it, wherever they live.
    fn now_in_settlement(&self, of: TypeId, point: Point) -> Vec<EntityId> {
        let Some(tiling) = self.settlements.tiling else { return Vec::new() };
        let tile = tiling.tile_at(point);
        // The outer tiles have no edge, so the ground beside the point is taken in too.
        let [least, most] = tiling.corners(tile).map(Area::at);
        let area = least.joined(most).joined(Area::around(point, CELL));
        let is_inside =
            |end: &Point| tiling.tile_at(*end) == tile && area.joined(Area::at(*end)) == area;
        let mut found = self.touching(of, area);
        found.retain(|&id| self.ends_of_walk(id).iter().any(is_inside));
        found
    }

    /// At least all of a type that are filed in an area now, in order of id.
    fn touching(&self, of: TypeId, area: Area) -> Vec<EntityId> {
        let all = self.all(of);
        // What the index finds must be sorted, which takes longer than ruling one out.
        match self.index.positions.touching(self.families(of), area, all.len() / 2) {
            Some(found) if FAMILIES.contains(&of) => found,
            Some(found) => found.into_iter().filter(|&id| self.is(id, of)).collect(),
            None => all.to_vec(),
        }
    }

    /// The nearest in a pool that is in order of id. It looks ever further, until it has enough
    /// or would do better to go through the whole pool.
    fn nearest(
        &self,
        grid: &Grid,
        of: TypeId,
        pool: &[EntityId],
        point: Point,
        distance: impl Fn(EntityId) -> Value,
    ) -> Vec<EntityId> {
        if pool.len() <= NEAREST {
            return pool.to_vec();
        }
        let rank = |&id: &EntityId| (distance(id), id);
        let mut radius = CELL;
        let mut ranked: Vec<_> = loop {
            let found = (pool.len() > 4 * NEAREST && radius < Point::FARTHEST)
                .then(|| self.filed_within(grid, of, point, radius, pool.len()));
            let Some(found) = found.flatten() else { break pool.iter().map(rank).collect() };
            let members = found.iter().filter(|id| pool.binary_search(id).is_ok());
            let within: Vec<_> = members.map(rank).filter(|(far, _)| *far <= radius).collect();
            if within.len() >= NEAREST {
                break within;
            }
            radius *= 2;
        };
        ranked.select_nth_unstable(NEAREST - 1);
        ranked.truncate(NEAREST);
        ranked.sort_unstable();
        ranked.into_iter().map(|(_, id)| id).collect()
    }

    /// At least all that are within a walk of a point, unless finding them takes more than `most`.
    fn filed_within(
        &self,
        grid: &Grid,
        of: TypeId,
        point: Point,
        distance: Value,
        most: usize,
    ) -> Option<Vec<EntityId>> {
        let mut found = Vec::new();
        for (from, left) in self.network().within(point, distance) {
            found.extend(grid.touching(self.families(of), Area::around(from, left), most)?);
        }
        if !self.network().is_empty() {
            found.sort_unstable();
            found.dedup();
        }
        Some(found)
    }

    fn families(&self, of: TypeId) -> &'static [TypeId] {
        let family = self.rules.family(of);
        FAMILIES.iter().find(|&&it| it == family).map_or(&FAMILIES, std::slice::from_ref)
    }
}

//! Files entities by the ground that they cover, in cells of several sizes.
//!
//! Each goes in the smallest cells of which it touches at most two by two. So a long walk costs no
//! more to file than a short one, and nothing has to be filed again as the clock runs.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::rules::{EntityId, Id, ONE, Point, TypeId, Value, Zone};

/// The side of the smallest cells. Each level doubles it.
pub(super) const CELL: Value = 32 * ONE;

/// A rectangle of the smallest cells, edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Area {
    least: [i32; 2],
    most: [i32; 2],
    zone: Zone,
}

impl Area {
    /// The cells that hold everything within a distance of a point.
    pub fn around(point: Point, distance: Value) -> Self {
        let distance = distance.clamp(0, 4 * Point::FARTHEST);
        // A forged save can hold any coordinates.
        let centre = point.coordinates().map(|at| at.clamp(-Point::FARTHEST, Point::FARTHEST));
        let cell = |offset: Value| centre.map(|at| (at + offset).div_euclid(CELL) as i32);
        Self { least: cell(-distance), most: cell(distance), zone: point.zone() }
    }

    pub fn at(point: Point) -> Self {
        Self::around(point, 0)
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            least: [0, 1].map(|axis| self.least[axis].min(other.least[axis])),
            most: [0, 1].map(|axis| self.most[axis].max(other.most[axis])),
            ..self
        }
    }

    /// Grows by whole cells, so the result is the same from anywhere in a cell.
    pub fn widened(self, distance: Value) -> Self {
        let cells = ((distance.clamp(0, 4 * Point::FARTHEST) + CELL - 1) / CELL) as i32;
        Self {
            least: self.least.map(|at| at - cells),
            most: self.most.map(|at| at + cells),
            ..self
        }
    }

    fn overlaps(self, other: Self) -> bool {
        let meets = |axis: usize| {
            self.least[axis] <= other.most[axis] && other.least[axis] <= self.most[axis]
        };
        meets(0) && meets(1)
    }

    fn at_level(self, level: u8) -> Self {
        Self {
            least: self.least.map(|at| at >> level),
            most: self.most.map(|at| at >> level),
            ..self
        }
    }

    fn sides(self) -> [usize; 2] {
        [0, 1].map(|axis| (self.most[axis] - self.least[axis] + 1) as usize)
    }

    fn cells(self) -> impl Iterator<Item = [i32; 2]> {
        let column = move |x| (self.least[1]..=self.most[1]).map(move |y| [x, y]);
        (self.least[0]..=self.most[0]).flat_map(column)
    }
}

/// Where one entity is filed.
#[derive(Clone, Copy, Debug)]
struct Filing {
    family: TypeId,
    level: u8,
    area: Area,
}

type Cell = (TypeId, u8, Zone, [i32; 2]);

impl Filing {
    fn of(family: TypeId, area: Area) -> Self {
        let mut level = 0;
        while area.at_level(level).sides().iter().any(|&side| side > 2) {
            level += 1;
        }
        Self { family, level, area }
    }

    fn has_cells_of(self, other: Self) -> bool {
        let cells = |it: Self| (it.family, it.level, it.area.at_level(it.level));
        cells(self) == cells(other)
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        let cells = self.area.at_level(self.level).cells();
        cells.map(move |cell| (self.family, self.level, self.area.zone, cell))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    cells: FxHashMap<Cell, SmallVec<[EntityId; 4]>>,
    /// Indexed like the world's entities.
    filings: Vec<Option<Filing>>,
    /// For each family, the highest level that has been used.
    top_levels: FxHashMap<TypeId, u8>,
    /// The zones that are filed apart. The rest count as outdoors.
    pub enclosed: Arc<FxHashSet<Zone>>,
}

impl Grid {
    fn as_filed(&self, area: Area) -> Area {
        if self.enclosed.contains(&area.zone) {
            area
        } else {
            Area { zone: Zone::OUTDOORS, ..area }
        }
    }

    /// Files an entity, in place of wherever it was.
    pub fn file(&mut self, id: EntityId, family: TypeId, area: Area) {
        let filing = Filing::of(family, self.as_filed(area));
        if let Some(Some(before)) = self.filings.get_mut(id.index())
            && before.has_cells_of(filing)
        {
            return *before = filing;
        }
        self.remove(id);
        self.filings.resize(self.filings.len().max(id.index() + 1), None);
        self.filings[id.index()] = Some(filing);
        let top = self.top_levels.entry(family).or_default();
        *top = filing.level.max(*top);
        for cell in filing.cells() {
            let list = self.cells.entry(cell).or_default();
            list.insert(list.partition_point(|&other| other < id), id);
        }
    }

    pub fn remove(&mut self, id: EntityId) {
        let filing = self.filings.get_mut(id.index()).and_then(Option::take);
        for cell in filing.into_iter().flat_map(Filing::cells) {
            let Some(list) = self.cells.get_mut(&cell) else { continue };
            if let Ok(position) = list.binary_search(&id) {
                list.remove(position);
            }
            if list.is_empty() {
                self.cells.remove(&cell);
            }
        }
    }

    /// All of some families who touch an area, in order of id.
    /// Gives nothing if that means reading more than `most` cells and entries.
    pub fn touching(&self, families: &[TypeId], area: Area, most: usize) -> Option<Vec<EntityId>> {
        let (mut found, mut left) = (Vec::with_capacity(most.min(64)), most);
        // A large cell holds many who are far off. Each would cost its reader a wait for memory.
        let touches =
            |id: &&EntityId| self.filings[id.index()].is_some_and(|it| it.area.overlaps(area));
        for &family in families {
            for level in self.top_levels.get(&family).into_iter().flat_map(|&top| 0..=top) {
                let area = self.as_filed(area).at_level(level);
                left = left.checked_sub(area.sides()[0].saturating_mul(area.sides()[1]))?;
                let keys = area.cells().map(|cell| (family, level, area.zone, cell));
                for list in keys.filter_map(|key| self.cells.get(&key)) {
                    left = left.checked_sub(list.len())?;
                    match level {
                        0 => found.extend_from_slice(list),
                        _ => found.extend(list.iter().filter(touches)),
                    }
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        Some(found)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_walk_is_found_only_beside_what_is_left_of_it() {
        let cell = |x| Area::at(Point::new(x * CELL, 0));
        let (mut grid, walker) = (Grid::default(), EntityId::from_index(3));
        for start in [2, 3] {
            grid.file(walker, TypeId::CHARACTER, cell(start).joined(cell(13)));
            let is_found = |&x: &Value| {
                grid.touching(&[TypeId::CHARACTER], cell(x), usize::MAX) == Some(vec![walker])
            };
            assert_eq!(Vec::from_iter((0..16).filter(is_found)), Vec::from_iter(start..=13));
        }
    }
}

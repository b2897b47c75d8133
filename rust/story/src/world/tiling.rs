//! The ground, divided into one tile for each settlement.

use serde::{Deserialize, Serialize};

use crate::rules::{Point, Value};

/// Tiles are numbered from the first settlement's, in squares that grow along both axes. So no
/// tile moves when more are added.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Tiling {
    corner: [Value; 2],
    size: [Value; 2],
}

impl Tiling {
    /// Tiles that hold these points and the origin, with half a gap all round.
    pub fn around(points: impl Iterator<Item = Point>, gap: Value) -> Self {
        let (mut least, mut most) = ([0; 2], [0; 2]);
        for point in points.map(Point::coordinates) {
            least = [0, 1].map(|axis| point[axis].min(least[axis]));
            most = [0, 1].map(|axis| point[axis].max(most[axis]));
        }
        let corner = least.map(|least| least - gap / 2);
        Self { corner, size: [0, 1].map(|axis| most[axis] - least[axis] + gap) }
    }

    /// Whether tiles from a save can be reckoned with.
    pub fn is_sound(self) -> bool {
        let far = 4 * Point::FARTHEST;
        self.size.iter().all(|size| (1..=far).contains(size))
            && self.corner.iter().all(|corner| (-far / 2..=far / 2).contains(corner))
    }

    /// The tile that a point is in. Those of the first row and column reach outward for ever.
    pub fn tile_at(self, point: Point) -> usize {
        let along = |axis: usize| (point.coordinates()[axis] - self.corner[axis]) / self.size[axis];
        let [column, row] = [0, 1].map(|axis| along(axis).max(0) as usize);
        if column > row { column * column + row } else { row * row + row + column }
    }

    /// How far a tile lies from the first.
    pub fn offset(self, tile: usize) -> [Value; 2] {
        let side = tile.isqrt();
        let step = tile - side * side;
        let [column, row] = if step < side { [side, step] } else { [step - side, side] };
        [column as Value * self.size[0], row as Value * self.size[1]]
    }

    /// The nearest and farthest corners of a tile.
    pub fn corners(self, tile: usize) -> [Point; 2] {
        let least = Point::new(self.corner[0], self.corner[1]).moved(self.offset(tile));
        [least, least.moved(self.size)]
    }

    /// Whether all of a tile is within the ground that positions can name.
    pub fn has_room_for(self, tile: usize) -> bool {
        let far_edge = |axis: usize| self.corner[axis] + self.offset(tile)[axis] + self.size[axis];
        far_edge(0).max(far_edge(1)) <= Point::FARTHEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_moved_by_a_tiles_offset_is_in_that_tile() {
        let corners = [Point::new(-7_000, 9_000), Point::new(30_000, -2_000)];
        let tiling = Tiling::around(corners.into_iter(), 1_000);
        for tile in 0..200 {
            let found = corners.map(|corner| tiling.tile_at(corner.moved(tiling.offset(tile))));
            assert_eq!(found, [tile; 2]);
        }
    }
}

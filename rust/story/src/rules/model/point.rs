//! Positions on the ground.

use serde::{Deserialize, Serialize};

use crate::rules::model::number::share;
use crate::rules::{ONE, Value, Zone};

/// The height of a point that has none, as in a 2D game. It is on every floor.
pub(crate) const NO_HEIGHT: i32 = i32::MIN;
/// A greater difference in height may be another floor.
const HEADROOM: Value = 2 * ONE;
/// Ground may rise by one part in this many and still be the same floor, as a hillside is.
const STEEPEST: Value = 4;

/// A position in thousandths of a metre. In 3D, `y` is the scene's `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    x: Value,
    y: Value,
    /// Things in different zones, such as a cellar and the street above, never touch.
    zone: Zone,
    height: i32,
}

impl Default for Point {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl Point {
    /// A thousand kilometres. Beyond it, squared distances would overflow.
    pub const FARTHEST: Value = 1_000_000 * ONE;

    /// A point outdoors. Coordinates stop at [`Self::FARTHEST`].
    pub fn new(x: Value, y: Value) -> Self {
        let [x, y] = [x, y].map(|axis| axis.clamp(-Self::FARTHEST, Self::FARTHEST));
        Self { x, y, zone: Zone::OUTDOORS, height: NO_HEIGHT }
    }

    /// The same spot in a named zone. The empty name is outdoors.
    pub fn in_zone(self, zone: &str) -> Self {
        self.with_zone(Zone::named(zone))
    }

    /// The same spot in a zone.
    pub fn with_zone(self, zone: Zone) -> Self {
        Self { zone, ..self }
    }

    /// Its zone.
    pub fn zone(self) -> Zone {
        self.zone
    }

    /// The same spot at a height, or on every floor.
    pub fn at_height(self, height: Option<Value>) -> Self {
        let height = height.map(|it| it.clamp(-Self::FARTHEST, Self::FARTHEST) as i32);
        Self { height: height.unwrap_or(NO_HEIGHT), ..self }
    }

    /// How high it is, if that is known.
    pub fn height(self) -> Option<Value> {
        (self.height != NO_HEIGHT).then_some(self.height.into())
    }

    /// A point some way off, in the same zone.
    pub(crate) fn moved(self, [x, y]: [Value; 2]) -> Self {
        Self { zone: self.zone, height: self.height, ..Self::new(self.x + x, self.y + y) }
    }

    /// Whether the two are in one zone.
    pub fn is_in_zone_of(self, other: Self) -> bool {
        self.zone == other.zone
    }

    /// The two coordinates.
    pub fn coordinates(self) -> [Value; 2] {
        [self.x, self.y]
    }

    /// Rounds up, so that no detour is ever shorter than the straight way. Height counts only
    /// where it is more than headroom, since a body's origin may be at its feet or its middle.
    pub fn distance(self, other: Self) -> Value {
        let squared = self.distance_squared(other);
        // Faster than `isqrt`, and never out by more than the last line puts right.
        let root = (squared as f64).sqrt() as Value;
        root + Value::from(root * root < squared)
    }

    pub(crate) fn distance_squared(self, other: Self) -> Value {
        let rise = self.rise_beyond_headroom(other);
        self.ground_squared(other).saturating_add(rise.saturating_mul(rise))
    }

    fn ground_squared(self, other: Self) -> Value {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    fn rise_beyond_headroom(self, other: Self) -> Value {
        let rise = self.height().zip(other.height()).map_or(0, |(a, b)| (a - b).abs());
        if rise > HEADROOM { rise } else { 0 }
    }

    /// Whether neither is above the other, in a way that only another floor or a cliff explains.
    pub fn is_on_floor_of(self, other: Self) -> bool {
        let run = self.rise_beyond_headroom(other) * STEEPEST;
        run == 0 || run.saturating_mul(run) <= self.ground_squared(other)
    }

    /// Whether it is within a distance of another point, in the same zone and on the same floor.
    pub fn is_within(self, reach: Value, of: Self) -> bool {
        self.zone == of.zone
            && reach >= 0
            && self.distance_squared(of) <= reach.saturating_mul(reach)
            && self.is_on_floor_of(of)
    }

    /// The point `done` parts in `whole` along the way to another.
    pub(crate) fn toward(self, other: Self, done: u64, whole: u64) -> Self {
        if done >= whole {
            return other;
        } else if done == 0 {
            return self;
        }
        let along = |from: Value, to: Value| from + share(to - from, done, whole);
        let height = self.height().zip(other.height()).map(|(from, to)| along(from, to));
        let on_the_way = Self { x: along(self.x, other.x), y: along(self.y, other.y), ..self };
        on_the_way.at_height(height.or(self.height()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_round_up_exactly_however_far() {
        let far = Point::FARTHEST;
        for x in (0..2000).chain(far - 2000..=far) {
            for y in [0, 1, 2, x / 4 * 3, x] {
                let (from, to) = (Point::new(-x, -y), Point::new(x, y));
                let (distance, squared) = (from.distance(to), from.distance_squared(to));
                assert_eq!(
                    distance,
                    squared.isqrt() + Value::from(squared.isqrt().pow(2) < squared)
                );
                assert!(from.is_within(distance, to) && !from.is_within(distance - 1, to));
            }
        }
    }
}

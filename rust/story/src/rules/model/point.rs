//! Positions on the ground.

use serde::{Deserialize, Serialize};

use crate::rules::model::number::share;
use crate::rules::{ONE, Value};

/// A position in thousandths of a metre. In 3D, `y` is the scene's `z`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Point {
    x: Value,
    y: Value,
    /// Things in different zones, such as a cellar and the street above, never touch.
    zone: u32,
}

impl Point {
    /// A thousand kilometres. Beyond it, squared distances would overflow.
    pub const FARTHEST: Value = 1_000_000 * ONE;

    /// A point outdoors. Coordinates stop at [`Self::FARTHEST`].
    pub fn new(x: Value, y: Value) -> Self {
        let [x, y] = [x, y].map(|axis| axis.clamp(-Self::FARTHEST, Self::FARTHEST));
        Self { x, y, zone: 0 }
    }

    /// The same spot in a named zone. The empty name is outdoors.
    pub fn in_zone(self, zone: &str) -> Self {
        // A hash needs no table of zones to be kept, saved and shared.
        let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        Self { zone: zone.bytes().fold(0, mix), ..self }
    }

    /// A point some way off, in the same zone.
    pub(crate) fn moved(self, [x, y]: [Value; 2]) -> Self {
        Self { zone: self.zone, ..Self::new(self.x + x, self.y + y) }
    }

    /// Whether the two are in one zone.
    pub fn is_in_zone_of(self, other: Self) -> bool {
        self.zone == other.zone
    }

    /// The two coordinates.
    pub fn coordinates(self) -> [Value; 2] {
        [self.x, self.y]
    }

    /// Rounds up, so that no detour is ever shorter than the straight way.
    pub fn distance(self, other: Self) -> Value {
        let squared = self.distance_squared(other);
        // Faster than `isqrt`, and never out by more than the last line puts right.
        let root = (squared as f64).sqrt() as Value;
        root + Value::from(root * root < squared)
    }

    pub(crate) fn distance_squared(self, other: Self) -> Value {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    pub(crate) fn is_within(self, reach: Value, of: Self) -> bool {
        self.zone == of.zone
            && reach >= 0
            && self.distance_squared(of) <= reach.saturating_mul(reach)
    }

    /// The point `done` parts in `whole` along the way to another.
    pub(crate) fn toward(self, other: Self, done: u64, whole: u64) -> Self {
        if done >= whole {
            return other;
        }
        let along = |from: Value, to: Value| from + share(to - from, done, whole);
        Self { x: along(self.x, other.x), y: along(self.y, other.y), ..self }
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

//! Positions on the ground.

use serde::{Deserialize, Serialize};

use super::{ONE, Value};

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

    /// The two coordinates.
    pub fn coordinates(self) -> [Value; 2] {
        [self.x, self.y]
    }

    /// Rounds up, so that no detour is ever shorter than the straight way.
    pub fn distance(self, other: Self) -> Value {
        let squared = (self.x - other.x).pow(2) + (self.y - other.y).pow(2);
        let root = squared.isqrt();
        root + Value::from(root * root < squared)
    }

    pub(crate) fn is_within(self, reach: Value, of: Self) -> bool {
        self.zone == of.zone && self.distance(of) <= reach
    }

    /// The point `done` parts in `whole` along the way to another.
    pub(crate) fn toward(self, other: Self, done: u64, whole: u64) -> Self {
        if done >= whole {
            return other;
        }
        let along = |from: Value, to: Value| {
            from + (i128::from(to - from) * i128::from(done) / i128::from(whole)) as Value
        };
        Self { x: along(self.x, other.x), y: along(self.y, other.y), ..self }
    }
}

//! A sharp corner of a path. A body that turned before it had got round would walk into the wall.

use godot::prelude::*;

use crate::scene::flat;

/// The cosine of the sharpest turn at which a body slides along the wall instead.
const GENTLE: real = 0.85;
/// A body that has swung out round a corner is past it within this many metres.
const WIDE: real = 2.0;
/// A path begins about where its body stands, and a way in of fewer metres than this has no direction.
const SHORTEST_WAY: real = 0.05;
/// The metres by which a body may fall short of a line and still be on it.
const HAIR: real = 0.002;

#[derive(Clone, Copy)]
pub struct Bend {
    pub corner: Vector3,
    /// Square to the way on, and pointing away from the wall.
    outward: Vector2,
}

impl Bend {
    pub fn sharp(before: Vector3, corner: Vector3, after: Vector3, metre: real) -> Option<Self> {
        let way_in = Some(flat(corner - before)).filter(|it| it.length() > SHORTEST_WAY * metre)?;
        let way_in = way_in.try_normalized()?;
        let way_on = flat(after - corner).try_normalized()?;
        let square = way_on.orthogonal();
        let outward = if square.dot(way_in) < 0.0 { -square } else { square };
        (way_in.dot(way_on) < GENTLE).then_some(Self { corner, outward })
    }

    /// Whether a body has the way on clear. `near` and `metre` are in scene units.
    pub fn is_behind(&self, body: Vector3, near: real, metre: real) -> bool {
        let offset = flat(body - self.corner);
        let (distance, clearance) = (offset.length(), offset.dot(self.outward));
        distance <= near && clearance >= -HAIR * metre
            || distance <= WIDE * metre && clearance > HAIR * metre
    }

    /// Whether its wall stands between a body nearby and the way on.
    pub fn hides(&self, body: Vector3, metre: real) -> bool {
        let offset = flat(body - self.corner);
        offset.length() <= 2.0 * WIDE * metre && offset.dot(self.outward) < -HAIR * metre
    }
}

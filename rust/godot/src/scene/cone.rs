//! What lies within a pair of eyes' view, walls aside.

use godot::prelude::*;

use super::{Body, flat};

/// It is measured on the ground, so it takes in stairs and balconies. Lengths are in scene units.
pub struct Cone {
    /// Beneath the eyes, and level with their body.
    apex: Vector3,
    ahead: Vector2,
    distance: real,
    all_round: real,
    half_angle: real,
}

impl Cone {
    /// `angle` is the cone's whole width, in degrees.
    pub fn new(eyes: &Body, body: &Body, distance: real, all_round: real, angle: real) -> Self {
        let ahead = match eyes {
            Body::Flat(eyes) => eyes.get_global_transform().a,
            Body::Solid(eyes) => {
                let back = eyes.get_global_basis().col_c();
                Vector2::new(-back.x, -back.z)
            }
        };
        let apex = Vector3 { y: body.position().y, ..eyes.position() };
        Self { apex, ahead, distance, all_round, half_angle: angle.to_radians() / 2.0 }
    }

    pub fn covers(&self, position: Vector3) -> bool {
        let offset = position - self.apex;
        let off_course = || self.ahead.angle_to(flat(offset)).abs();
        offset.length() <= self.all_round
            || offset.length() <= self.distance && off_course() <= self.half_angle
    }
}

//! The way to a destination, and one stride along it.

use std::collections::VecDeque;

use godot::prelude::*;

use super::navigation::{self, Way};
use super::{Mover, footing};
use crate::scene::ground_distance;

/// Radians in a second.
const TURNING_SPEED: real = 10.0;

/// Where a walk leads, in scene units.
#[derive(Clone, Copy)]
pub struct Destination {
    pub centre: Vector3,
    /// Where this walker would like to stand.
    pub spot: Vector3,
    /// How far from the centre still counts as being there.
    pub leeway: real,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    OnTheWay,
    Arrived,
    Blocked,
}

pub struct Route {
    destination: Destination,
    way: Way,
}

impl Route {
    pub fn to(destination: Destination) -> Self {
        Self { destination, way: Way::NotKnownYet }
    }

    /// Moves the body on. One that may not wait for navigation sets off straight meanwhile.
    ///
    /// The body is placed rather than pushed, so nothing that it meets can hold it up.
    pub fn follow(
        &mut self,
        mover: &mut Mover,
        speed: real,
        seconds: real,
        may_wait: bool,
    ) -> Progress {
        if matches!(self.way, Way::NotKnownYet) {
            self.way = navigation::find_way(mover, self.destination);
        }
        let (from, stride) = (mover.body.position(), speed * seconds);
        let (to, has_arrived) = match &mut self.way {
            _ if !from.is_finite() => return Progress::Blocked,
            Way::Blocked => return Progress::Blocked,
            Way::NotKnownYet if may_wait => return Progress::OnTheWay,
            Way::Through(corners) => (along(corners, from, stride), corners.is_empty()),
            Way::Straight | Way::NotKnownYet => {
                let level = Vector3 { y: from.y, ..self.destination.spot };
                let to = from.move_toward(level, stride);
                (to + Vector3::UP * footing::rise(&mover.body, from, to), to == level)
            }
        };
        mover.motion.velocity.set((to - from) / seconds);
        if mover.motion.faces_movement.get() && ground_distance(from, to) > 0.0 {
            mover.body.turn_toward(to - from, TURNING_SPEED * seconds);
        }
        mover.body.set_position(to);
        if has_arrived { Progress::Arrived } else { Progress::OnTheWay }
    }
}

/// Where a stride ends. The corners that it passes are taken off.
fn along(corners: &mut VecDeque<Vector3>, mut at: Vector3, mut stride: real) -> Vector3 {
    while let Some(&corner) = corners.front() {
        let distance = ground_distance(at, corner);
        if distance > stride {
            return at.lerp(corner, stride / distance);
        }
        (at, stride) = (corner, stride - distance);
        corners.pop_front();
    }
    at
}

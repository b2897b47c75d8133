//! The way to a destination, and one stride along it.

use godot::prelude::*;

use super::navigation::{self, Corner, Iterations, Map, Path, Way};
use super::steering::{NEAR_A_CORNER, Steering};
use super::{Mover, entry, footing, physics};
use crate::scene::{Body, ground_distance};

/// Radians in a second.
const TURNING_SPEED: real = 10.0;
const SECONDS_BETWEEN_LOOKS_AT_THE_MAP: real = 0.2;
/// How long a walker whose way a change has cut waits for the rest of the change.
const SECONDS_OF_GRACE: real = 0.5;
/// A body that something else has moved by this many metres needs another path.
const PUSHED: real = 0.1;
/// The seconds for which a body goes straight on before it is asked where it is: usually, and in a
/// crowd, where it is not asked at each tick either.
const LONGEST_GLIDE: [real; 2] = [0.04, 0.19];

/// What the walkers' strides in one frame have in common.
pub struct Pass {
    pub seconds: real,
    pub has_frames: bool,
    /// Whether the story is about to be told where the bodies are.
    pub is_tick_due: bool,
    /// Whether so many are walking that they take turns to be asked where they are.
    pub is_crowded: bool,
    pub iterations: Iterations,
}

/// Where a walk leads, in scene units.
#[derive(Clone, Copy)]
pub struct Destination {
    pub centre: Vector3,
    /// Whether the centre's height says which floor is meant.
    pub has_height: bool,
    /// Where this walker would like to stand.
    pub spot: Vector3,
    /// How far from the centre still counts as being there.
    pub leeway: real,
    /// A way that is longer than this counts as none.
    pub longest: real,
    /// A metre in scene units.
    pub metre: real,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    OnTheWay,
    Arrived,
    Blocked,
}

/// A stretch with no corner in it. Calls into the engine are most of what a stride costs, and here
/// it takes one and not two.
#[derive(Clone, Copy)]
struct Glide {
    velocity: Vector3,
    speed: real,
    seconds_left: real,
    has_turned: bool,
}

pub struct Route {
    destination: Destination,
    way: Way,
    /// The map that the way was found on, as it then was.
    map: Option<(Map, i64)>,
    since_look: real,
    /// The seconds left for which a way that has been cut may open again.
    grace: Option<real>,
    /// Where the last stride ended.
    left_at: Vector3,
    glide: Option<Glide>,
    steering: Steering,
}

impl Route {
    pub fn to(destination: Destination) -> Self {
        Self {
            destination,
            way: Way::NotKnownYet,
            map: None,
            since_look: 0.0,
            grace: None,
            left_at: Vector3::ZERO,
            glide: None,
            steering: Steering::default(),
        }
    }

    /// Moves the body on. With no frames passing, it cannot wait for navigation, avoid others or
    /// use physics, so it is placed.
    pub fn follow(&mut self, mover: &mut Mover, speed: real, pass: &mut Pass) -> Progress {
        let Pass { seconds, has_frames, is_tick_due, is_crowded, .. } = *pass;
        self.since_look += seconds;
        if let Some(glide) = self.glide.take()
            && (!is_tick_due || is_crowded && has_frames)
            && glide.speed == speed
            && glide.seconds_left > seconds
            && !mover.is_steered()
            && mover.motion.entry.get().is_none()
        {
            mover.motion.velocity.set(glide.velocity);
            let has_turned =
                glide.has_turned || mover.show_heading(glide.velocity, TURNING_SPEED * seconds);
            self.glide =
                Some(Glide { seconds_left: glide.seconds_left - seconds, has_turned, ..glide });
            self.left_at += glide.velocity * seconds;
            mover.shift(glide.velocity * seconds);
            return Progress::OnTheWay;
        } else if !entry::find_footing(mover, has_frames) {
            return Progress::OnTheWay;
        } else if mover.has_left() {
            // Moving the body has run its script.
            return Progress::OnTheWay;
        }
        let from = mover.body.position();
        if !from.is_finite() {
            return Progress::Blocked;
        }
        self.keep_current(mover, from, &mut pass.iterations);
        let level = Vector3 { y: from.y, ..self.destination.spot };
        let (stride, is_steered) = (speed * seconds, has_frames && mover.is_steered());
        let (to, has_arrived) = match &mut self.way {
            Way::Blocked => return self.wait_for_way(mover, seconds),
            Way::NotKnownYet if has_frames => {
                mover.stop();
                return Progress::OnTheWay;
            }
            Way::Through(path) if is_steered && !path.front().is_some_and(|it| it.ends_link) => {
                return self.steer(mover, speed, seconds);
            }
            Way::Through(path) => (along(path, from, stride), path.is_empty()),
            Way::Straight if is_steered => return self.steer(mover, speed, seconds),
            Way::Straight | Way::NotKnownYet => {
                let to = from.move_toward(level, stride);
                (to + Vector3::UP * footing::rise(&mover.body, from, to), to == level)
            }
        };
        (self.left_at, self.glide) = (to, self.glide_from(to, &mover.body, speed, is_crowded));
        let velocity = (to - from) / seconds;
        let has_turned = mover.show_heading(velocity, TURNING_SPEED * seconds);
        if let Some(glide) = &mut self.glide {
            // The stride may have gone round a corner.
            glide.has_turned = has_turned && velocity.distance_to(glide.velocity) < 0.01 * speed;
        }
        mover.body.set_position(to);
        if has_arrived { Progress::Arrived } else { Progress::OnTheWay }
    }

    /// Where the last stride has left the body, unless something has pushed it during a glide.
    pub fn placed_at(&self) -> Option<Vector3> {
        self.glide.map(|_| self.left_at)
    }

    fn glide_from(&self, at: Vector3, body: &Body, speed: real, is_crowded: bool) -> Option<Glide> {
        let next = match (&self.way, body) {
            (Way::Through(path), _) => path.front().filter(|corner| !corner.ends_link)?.at,
            // In 3D, each stride may have to feel for the ground.
            (Way::Straight, Body::Flat(_)) => Vector3 { y: at.y, ..self.destination.spot },
            _ => return None,
        };
        let seconds = ground_distance(at, next) / speed;
        (seconds > 0.0 && seconds.is_finite()).then(|| Glide {
            velocity: (next - at) / seconds,
            speed,
            seconds_left: seconds.min(LONGEST_GLIDE[usize::from(is_crowded)]),
            has_turned: false,
        })
    }

    /// Finds the way, and again whenever the map has changed or the body has been pushed.
    fn keep_current(&mut self, mover: &Mover, from: Vector3, iterations: &mut Iterations) {
        let mut is_stale = matches!(self.way, Way::NotKnownYet | Way::Blocked);
        if let Way::Through(_) = self.way {
            is_stale = from.distance_to(self.left_at) > PUSHED * self.destination.metre;
        }
        if self.since_look >= SECONDS_BETWEEN_LOOKS_AT_THE_MAP {
            self.since_look = 0.0;
            is_stale |= self.map.as_ref().is_some_and(|(map, then)| iterations.of(map) != *then);
        }
        if !is_stale {
            return;
        } else if let Way::Through(_) = self.way {
            self.grace = Some(SECONDS_OF_GRACE);
        }
        let (map, to) = (Map::for_mover(mover), self.destination);
        self.way =
            match map.as_ref().map_or(Way::Straight, |it| navigation::find_way(mover, it, to)) {
                // The mesh that it was walking on has gone.
                Way::Straight if self.grace.is_some() && map.is_some() => Way::Blocked,
                Way::Straight if from.distance_to(to.spot) > to.longest => Way::Blocked,
                Way::Through(path) if navigation::length_of(&path) > to.longest => Way::Blocked,
                way => way,
            };
        self.map = map.map(|map| (map.clone(), map.iteration()));
        self.left_at = from;
        self.steering.set_out(from);
    }

    fn wait_for_way(&mut self, mover: &Mover, seconds: real) -> Progress {
        mover.stop();
        self.grace = self.grace.map(|left| left - seconds).filter(|&left| left > 0.0);
        if self.grace.is_some() { Progress::OnTheWay } else { Progress::Blocked }
    }

    /// Heads for the next corner by velocity, which others or the level's colliders may turn aside.
    fn steer(&mut self, mover: &mut Mover, speed: real, seconds: real) -> Progress {
        let (from, Destination { spot, centre, leeway, metre, .. }) =
            (mover.body.position(), self.destination);
        let near = (speed * seconds).max(NEAR_A_CORNER * metre);
        let next = match &mut self.way {
            Way::Through(path) => self.steering.next_corner(path, mover, from, [near, metre]),
            _ => Some(Corner { at: Vector3 { y: from.y, ..spot }, ends_link: false })
                .filter(|corner| ground_distance(from, corner.at) > near),
        };
        let Some(next) = next else { return Progress::Arrived };
        if next.ends_link {
            return Progress::OnTheWay;
        }
        let left = ground_distance(from, next.at);
        self.steering.note_headway(left, speed, seconds, metre);
        let is_near_enough = ground_distance(from, centre) <= leeway
            && !matches!(&self.way, Way::Through(path) if path.len() > 1);
        if self.steering.is_stuck(mover, is_near_enough, NEAR_A_CORNER * metre / speed) {
            return if is_near_enough { Progress::Arrived } else { Progress::Blocked };
        }
        let aim = self.steering.corner_to_regain(from, metre).unwrap_or(next.at);
        let wanted = Vector3 { y: 0.0, ..aim - from } * (speed / ground_distance(from, aim));
        let velocity = mover.avoid_others(wanted, metre, self.steering.squeeze(seconds));
        mover.show_heading(velocity, TURNING_SPEED * seconds);
        if mover.is_driven() {
            physics::drive(&mover.body, velocity, seconds);
        } else {
            let to = self.placed(mover, from + velocity * seconds, aim);
            mover.body.set_position(to);
        }
        if !mover.has_left() {
            self.left_at = mover.body.position();
        }
        Progress::OnTheWay
    }

    /// Keeps a body that steps aside, and has no physics, on the mesh or the ground.
    fn placed(&self, mover: &Mover, to: Vector3, corner: Vector3) -> Vector3 {
        let from = mover.body.position();
        let Some((map, _)) = self.map.as_ref().filter(|_| matches!(self.way, Way::Through(_)))
        else {
            return to + Vector3::UP * footing::rise(&mover.body, from, to);
        };
        let stride = ground_distance(from, to);
        let y = from.y + (corner.y - from.y) * stride / ground_distance(from, corner);
        from.move_toward(Vector3 { y, ..map.closest(to) }, 2.0 * stride)
    }
}

/// Where a stride ends. The corners that it passes are taken off.
fn along(path: &mut Path, mut at: Vector3, mut stride: real) -> Vector3 {
    while let Some(&Corner { at: corner, ends_link }) = path.front() {
        // A link may be a ladder.
        let distance = if ends_link { at.distance_to(corner) } else { ground_distance(at, corner) };
        if distance > stride {
            return at.lerp(corner, stride / distance);
        }
        (at, stride) = (corner, stride - distance);
        path.pop_front();
    }
    at
}

//! How a body is getting on that is moved by velocity, and so may be held up or turned aside.

use godot::prelude::*;

use super::Mover;
use super::bend::Bend;
use super::navigation::{Corner, Path};
use crate::scene::ground_distance;

/// How long a body may make no headway, on its way and once it is near enough.
const SECONDS_STUCK: [real; 2] = [3.0, 0.5];
/// The same on its way for one that avoids others, and may have to wait its turn at a gap.
const SECONDS_IN_A_QUEUE: real = 10.0;
/// One that avoids others and has made none for this long squeezes past them, for as long again.
const SECONDS_HEMMED_IN: real = 1.0;
/// One that a crowd has pushed back round a corner makes for it again after this long.
const SECONDS_PUSHED_BACK: real = 0.3;
/// The metres within which a body has got to a corner.
pub const NEAR_A_CORNER: real = 0.2;

#[derive(Default)]
pub struct Steering {
    /// The corner that the body passed last, or else where its way began.
    last_corner: Vector3,
    /// That corner if it is sharp.
    last_bend: Option<Bend>,
    /// The nearest that it has been to its next corner, and the seconds since.
    nearest: Option<real>,
    seconds_held_up: real,
    /// The seconds for which it has been squeezing through a crowd.
    squeezed: Option<real>,
}

impl Steering {
    /// For a way that has just been found.
    pub fn set_out(&mut self, from: Vector3) {
        (self.last_corner, self.last_bend, self.nearest) = (from, None, None);
    }

    /// Takes off the corners that the body has passed. One that is not driven is kept on the mesh,
    /// and so cannot cut them. `near` and `metre` are in scene units.
    pub fn next_corner(
        &mut self,
        path: &mut Path,
        mover: &Mover,
        from: Vector3,
        [near, metre]: [real; 2],
    ) -> Option<Corner> {
        while let Some(&corner) = path.front().filter(|it| !it.ends_link) {
            let onward = path.get(1).filter(|it| !it.ends_link && !mover.is_driven());
            let bend = onward.and_then(|it| Bend::sharp(self.last_corner, corner.at, it.at, metre));
            let is_near = ground_distance(from, corner.at) <= near;
            if !bend.map_or(is_near, |it| it.is_behind(from, near, metre)) {
                break;
            }
            path.pop_front();
            (self.last_corner, self.last_bend) = (corner.at, bend);
            (self.nearest, self.seconds_held_up) = (None, 0.0);
        }
        path.front().copied()
    }

    /// The last corner, if a crowd has pushed the body back behind its wall. Going back is no
    /// headway, so one to whom it keeps happening comes to squeeze through.
    pub fn corner_to_regain(&self, from: Vector3, metre: real) -> Option<Vector3> {
        let bend = self.last_bend.filter(|_| self.seconds_held_up > SECONDS_PUSHED_BACK)?;
        bend.hides(from, metre).then_some(bend.corner)
    }

    /// `left` is the distance to the next corner, as a stride of some seconds begins.
    pub fn note_headway(&mut self, left: real, speed: real, seconds: real, metre: real) {
        if self.nearest.is_none_or(|it| left < it - NEAR_A_CORNER * metre) || speed <= 0.0 {
            (self.nearest, self.seconds_held_up) = (Some(left), 0.0);
        }
        self.seconds_held_up += seconds;
    }

    /// A slow walker takes longer to show that it is getting anywhere, which is `seconds_to_show`.
    pub fn is_stuck(&self, mover: &Mover, is_near_enough: bool, seconds_to_show: real) -> bool {
        let may_queue = !is_near_enough && mover.motion.radius.get().is_some();
        let patience =
            if may_queue { SECONDS_IN_A_QUEUE } else { SECONDS_STUCK[usize::from(is_near_enough)] };
        self.seconds_held_up > patience + seconds_to_show
    }

    /// How hard it squeezes past others in a stride, from 0 to 1, if it does.
    pub fn squeeze(&mut self, seconds: real) -> Option<real> {
        let is_hemmed_in = self.seconds_held_up > SECONDS_HEMMED_IN;
        let squeezed = self.squeezed.or(is_hemmed_in.then_some(0.0));
        self.squeezed =
            squeezed.map(|it| it + seconds).filter(|&it| is_hemmed_in || it < SECONDS_HEMMED_IN);
        self.squeezed.map(|it| it / (it + 1.0))
    }
}

//! Where each body stands at a place, so that a crowd does not stack.

use std::cell::RefCell;
use std::collections::BTreeMap;

use godot::prelude::*;
use wagtongue_story::{EntityId, World};

const GOLDEN_ANGLE: real = 2.399_963;
/// How many spots a newcomer to a place weighs.
const CANDIDATES: usize = 48;

/// For each place, who has stood or means to stand there, and how far from its centre.
#[derive(Default)]
pub(super) struct Spots(RefCell<BTreeMap<EntityId, Vec<(EntityId, Vector3)>>>);

impl Spots {
    /// A character's offset from a place's centre: the one that it has, or else the farthest from
    /// everyone else's.
    pub fn at(&self, world: &World, place: EntityId, who: EntityId, radius: real) -> Vector3 {
        let mut all = self.0.borrow_mut();
        let taken = all.entry(place).or_default();
        taken.retain(|&(other, _)| world.site(other).place == place);
        let own = taken.iter().position(|(other, _)| *other == who).map(|it| taken.swap_remove(it));
        let room = |offset: Vector3| {
            taken
                .iter()
                .map(|(_, other)| offset.distance_squared_to(*other))
                .fold(real::MAX, real::min)
        };
        let candidates = (0..CANDIDATES).map(|index| {
            let out = ((index + 1) as real / CANDIDATES as real).sqrt();
            heading(index as real) * out * radius
        });
        let roomiest = || {
            let with_room = candidates.chain([own_corner(who) * radius]).map(|it| (room(it), it));
            with_room.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, offset)| offset)
        };
        let kept = own.map(|(_, offset)| offset).filter(|offset| offset.length() <= radius);
        let offset = kept.or_else(roomiest).unwrap_or_default();
        taken.push((who, offset));
        offset
    }
}

/// A character's own offset within a circle of radius 1. Ids that are near get offsets that are
/// not, like the seeds of a sunflower.
pub(super) fn own_corner(who: EntityId) -> Vector3 {
    let seed = who.value().rem_euclid(1 << 12) as real;
    heading(seed) * (0.5 + 0.5 * (seed * 0.754_877_7).fract())
}

fn heading(seed: real) -> Vector3 {
    let (sin, cos) = (seed * GOLDEN_ANGLE).sin_cos();
    Vector3::new(cos, 0.0, sin)
}

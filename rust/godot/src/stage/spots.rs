//! Where each body stands at a place, so that a crowd does not stack.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use godot::prelude::*;
use wagtongue_story::{EntityId, OwnSpot, World};

const GOLDEN_ANGLE: real = 2.399_963;
/// A save keeps an offset in so many parts of a scene unit.
const PARTS: real = 1000.0;
/// How many spots a newcomer to a place weighs.
const CANDIDATES: usize = 48;
/// Those spots, in a circle of radius 1.
static SPIRAL: LazyLock<[Vector3; CANDIDATES]> = LazyLock::new(|| {
    let out = |index: usize| ((index + 1) as real / CANDIDATES as real).sqrt();
    std::array::from_fn(|index| heading(index as real) * out(index))
});

/// For each place, who has stood or means to stand there, and how far from its centre.
#[derive(Default)]
pub struct Spots(RefCell<BTreeMap<EntityId, Vec<(EntityId, Vector3)>>>);

impl Spots {
    /// For a save. Rounding is toward the centre, so that each stays within its place.
    pub fn all(&self, world: &World) -> Vec<OwnSpot> {
        let mut all = Vec::new();
        for (&place, taken) in self.0.borrow().iter() {
            for &(entity, at) in taken.iter().filter(|(who, _)| world.site(*who).place == place) {
                all.push(OwnSpot {
                    entity,
                    place,
                    offset: [at.x, at.z].map(|it| (it * PARTS) as i32),
                });
            }
        }
        all
    }

    pub fn restore(&self, all: Vec<OwnSpot>) {
        for OwnSpot { entity, place, offset: [x, z] } in all {
            let offset = Vector3::new(x as real, 0.0, z as real) / PARTS;
            self.0.borrow_mut().entry(place).or_default().push((entity, offset));
        }
    }

    /// A character's offset from a place's centre: the one that it has, or else the farthest from
    /// everyone else's.
    pub(super) fn at(
        &self,
        world: &World,
        place: EntityId,
        who: EntityId,
        radius: real,
    ) -> Vector3 {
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
        let candidates = SPIRAL.iter().map(|&offset| offset * radius);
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

//! Finds walkable ground for a body whose character has been getting about without it. The story
//! walks in straight lines, so it may have the character inside a wall.

use godot::prelude::*;

use super::Mover;
use super::navigation::{self, Map, Mesh, Path};
use crate::scene::ground_distance;

/// The metres within which a path counts as leading where it should.
const NEAR: real = 3.0;
/// A body that is fewer metres than this above or below the mesh keeps its height.
const CLEARANCE: real = 1.2;

/// Where a body was put, before its level's map was known.
#[derive(Clone, Copy)]
pub struct Entry {
    pub at: Vector3,
    /// Where the character came from and is going, if it is walking.
    pub leg: Option<[Vector3; 2]>,
    /// A metre in scene units.
    pub metre: real,
}

/// Moves the body if it has yet to find its footing. Gives false while that has to wait.
pub fn find_footing(mover: &mut Mover, may_wait: bool) -> bool {
    let Some(entry) = mover.motion.entry.get() else { return true };
    let at = mover.body.position();
    let is_untouched = ground_distance(at, entry.at) < 0.01 * entry.metre;
    if let Some(map) = Map::for_mover(mover).filter(|_| is_untouched) {
        let mesh = map.mesh_for(mover);
        let found = (mesh == Mesh::Ready).then(|| walkable(&map, entry));
        // The rest of the map may yet come.
        let is_unsure = found.map_or(mesh == Mesh::Coming, |(_, is_sure)| !is_sure);
        if may_wait && is_unsure && navigation::is_patient(mover) {
            return false;
        }
        mover.motion.entry.set(None);
        if let Some((to, _)) = found {
            let is_level = (to.y - at.y).abs() < CLEARANCE * entry.metre;
            mover.body.set_position(if is_level { Vector3 { y: at.y, ..to } } else { to });
        }
    }
    mover.motion.entry.set(None);
    true
}

/// As far along the real path as the story has got along the straight one, or else the nearest
/// ground. Gives too whether it is what was hoped for.
fn walkable(map: &Map, Entry { at, leg, metre }: Entry) -> (Vector3, bool) {
    if let Some([from, to]) = leg {
        let path = map.corners(from, to);
        if path.back().is_some_and(|end| ground_distance(end.at, to) <= NEAR * metre) {
            let done = ground_distance(from, at) / ground_distance(from, to).max(real::EPSILON);
            return (part_way(&path, done * navigation::length_of(&path)), true);
        }
    }
    let nearest = map.closest(at);
    (nearest, leg.is_none() && ground_distance(nearest, at) <= NEAR * metre)
}

fn part_way(path: &Path, mut distance: real) -> Vector3 {
    let mut at = path[0].at;
    for corner in path {
        let stretch = at.distance_to(corner.at);
        if stretch > distance && !corner.ends_link {
            return at.move_toward(corner.at, distance);
        }
        (at, distance) = (corner.at, (distance - stretch).max(0.0));
    }
    at
}

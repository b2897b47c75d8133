//! Keeps a `CharacterBody3D` on uneven ground where there is no navigation mesh to follow.

use godot::classes::{CharacterBody3D, PhysicsRayQueryParameters3D};
use godot::prelude::*;

use crate::scene::Body;

/// How far above the body's origin, and how far below, the ground is looked for.
const HIGHEST_STEP: real = 1.0;
const DEEPEST_DROP: real = 4.0;
/// How many other characters and loose objects a ray looks past.
const MOST_IN_THE_WAY: usize = 8;

/// How much higher the ground is at one position than at another, or zero if it cannot be felt.
pub fn rise(body: &Body, from: Vector3, to: Vector3) -> real {
    felt_rise(body, from, to).unwrap_or(0.0)
}

pub fn felt_rise(body: &Body, from: Vector3, to: Vector3) -> Option<real> {
    let Body::Solid(body) = body else { return None };
    let body = body.clone().try_cast::<CharacterBody3D>().ok()?;
    Some(ground_height(&body, to)? - ground_height(&body, from)?)
}

fn ground_height(body: &Gd<CharacterBody3D>, at: Vector3) -> Option<real> {
    let mut space = body.get_world_3d()?.get_direct_space_state()?;
    let (top, bottom) = (at + Vector3::UP * HIGHEST_STEP, at + Vector3::DOWN * DEEPEST_DROP);
    let mut ray = PhysicsRayQueryParameters3D::create(top, bottom)?;
    ray.set_collision_mask(body.get_collision_mask());
    let mut passed = array![body.get_rid()];
    for _ in 0..MOST_IN_THE_WAY {
        ray.set_exclude(&passed);
        let hit = space.intersect_ray(&ray);
        let collider = hit.get("collider")?.try_to::<Gd<Object>>().ok();
        let moves = |it: Gd<Object>| it.is_class("CharacterBody3D") || it.is_class("RigidBody3D");
        if !collider.is_some_and(moves) {
            return Some(hit.get("position")?.try_to::<Vector3>().ok()?.y);
        }
        passed.push(hit.get("rid")?.try_to::<Rid>().ok()?);
    }
    None
}

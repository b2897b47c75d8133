//! Keeps a `CharacterBody3D` on uneven ground where there is no navigation mesh to follow.

use godot::classes::CharacterBody3D;
use godot::prelude::*;

use crate::scene::{Body, Ray, is_character_body};

/// How far above the body's origin, and how far below, the ground is looked for.
const HIGHEST_STEP: real = 1.0;
const DEEPEST_DROP: real = 4.0;

/// How much higher the ground is at one position than at another, or zero if it cannot be felt.
pub fn rise(body: &Body, from: Vector3, to: Vector3) -> real {
    felt_rise(body, from, to).unwrap_or(0.0)
}

pub fn felt_rise(body: &Body, from: Vector3, to: Vector3) -> Option<real> {
    let Body::Solid(solid) = body else { return None };
    let mask = solid.clone().try_cast::<CharacterBody3D>().ok()?.get_collision_mask();
    Some(ground_height(body, to, mask)? - ground_height(body, from, mask)?)
}

fn ground_height(body: &Body, at: Vector3, mask: u32) -> Option<real> {
    let mut ray = Ray::new(body, at + Vector3::UP * HIGHEST_STEP, mask)?;
    let moves = |it: &Gd<Node>| is_character_body(it) || it.is_class("RigidBody3D");
    let hit = ray.first_hit(at + Vector3::DOWN * DEEPEST_DROP, moves)?;
    Some(hit.get("position")?.try_to::<Vector3>().ok()?.y)
}

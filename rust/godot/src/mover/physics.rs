//! Drives a `CharacterBody2D` or a `CharacterBody3D` through its velocity.

use godot::classes::{CharacterBody2D, CharacterBody3D};
use godot::prelude::*;

use crate::scene::{Body, flat};

/// Moves a body along the ground for part of a physics frame. In 3D it falls, too.
pub fn drive(body: &Body, velocity: Vector3, seconds: real) {
    // `move_and_slide` always takes a whole frame, which a tick may have cut in two.
    let share = seconds / body.node().get_physics_process_delta_time() as real;
    if !share.is_normal() {
        return;
    }
    if let Ok(mut body) = body.node().try_cast::<CharacterBody2D>() {
        body.set_velocity(flat(velocity) * share);
        body.move_and_slide();
        let slid = body.get_velocity();
        body.set_velocity(slid / share);
    } else if let Ok(mut body) = body.node().try_cast::<CharacterBody3D>() {
        let fall = body.get_velocity().y + body.get_gravity().y * seconds;
        let fall = if body.is_on_floor() { 0.0 } else { fall };
        body.set_velocity(Vector3 { y: fall, ..velocity } * share);
        body.move_and_slide();
        let slid = body.get_velocity();
        body.set_velocity(slid / share);
    }
}

/// Takes away a body's speed along the ground.
pub fn halt(body: &Body) {
    if let Ok(mut body) = body.node().try_cast::<CharacterBody2D>() {
        body.set_velocity(Vector2::ZERO);
    } else if let Ok(mut body) = body.node().try_cast::<CharacterBody3D>() {
        let fall = body.get_velocity().y;
        body.set_velocity(Vector3::UP * fall);
    }
}

/// Has a body that is not walking fall, or stay on its floor. A script may push it by its velocity.
pub fn stand(mover: &Gd<Node>) {
    let body = mover.get_parent().and_then(|body| body.try_cast::<CharacterBody3D>().ok());
    if let Some(body) = body {
        let (velocity, seconds) = (body.get_velocity(), body.get_physics_process_delta_time());
        drive(&Body::Solid(body.upcast()), velocity, seconds as real);
    }
}

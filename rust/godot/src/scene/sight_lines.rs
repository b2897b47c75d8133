//! Whether the level's colliders hide something from a pair of eyes.

use godot::prelude::*;

use super::ray::{Ray, collider_of};
use super::{Body, is_character_body};

/// Lines from one pair of eyes.
pub struct SightLines<'a> {
    ray: Ray,
    looker: &'a Body,
}

impl<'a> SightLines<'a> {
    /// `mask` has the physics layers that block the view.
    pub fn new(eyes: &Body, looker: &'a Body, mask: u32) -> Option<Self> {
        Some(Self { ray: Ray::new(eyes, eyes.position(), mask)?, looker })
    }

    /// Characters hide nothing, and nor does any part of the looker or of the target.
    pub fn is_clear(&mut self, to: Vector3, target: Option<&Body>) -> bool {
        let is_target = |it: &Gd<Node>| target.is_some_and(|target| is_part_of(it, target));
        let hides_nothing = |it: &Gd<Node>| is_part_of(it, self.looker) || is_character_body(it);
        let hit = self.ray.first_hit(to, |it| !is_target(it) && hides_nothing(it));
        hit.is_none_or(|hit| collider_of(&hit).is_some_and(|it| is_target(&it)))
    }
}

fn is_part_of(collider: &Gd<Node>, body: &Body) -> bool {
    collider.instance_id() == body.id() || body.as_node().is_ancestor_of(collider)
}

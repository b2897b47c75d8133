//! Whether the level's colliders hide something from a pair of eyes.

use godot::classes::{
    PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters2D,
    PhysicsRayQueryParameters3D,
};
use godot::prelude::*;

use super::{Body, flat, is_character_body};

/// Lines from one pair of eyes. They share a query, which takes longer to make than to ask.
pub struct SightLines<'a> {
    ray: Ray,
    looker: &'a Body,
}

enum Ray {
    Flat(Gd<PhysicsDirectSpaceState2D>, Gd<PhysicsRayQueryParameters2D>),
    Solid(Gd<PhysicsDirectSpaceState3D>, Gd<PhysicsRayQueryParameters3D>),
}

impl<'a> SightLines<'a> {
    /// `mask` has the physics layers that block the view.
    pub fn new(eyes: &Body, looker: &'a Body, mask: u32) -> Option<Self> {
        let from = eyes.position();
        let ray = match eyes {
            Body::Flat(eyes) => {
                let query = PhysicsRayQueryParameters2D::create_ex(flat(from), flat(from));
                let query = query.collision_mask(mask).done()?;
                Ray::Flat(eyes.get_world_2d()?.get_direct_space_state()?, query)
            }
            Body::Solid(eyes) => {
                let query = PhysicsRayQueryParameters3D::create_ex(from, from);
                let query = query.collision_mask(mask).done()?;
                Ray::Solid(eyes.get_world_3d()?.get_direct_space_state()?, query)
            }
        };
        Some(Self { ray, looker })
    }

    /// Characters hide nothing, and nor does any part of the looker or of the target.
    pub fn is_clear(&mut self, to: Vector3, target: Option<&Body>) -> bool {
        let mut passed = Vec::new();
        let is_clear = loop {
            let hit = self.ray.cast(to);
            let Some(rid) = hit.get("rid").and_then(|it| it.try_to::<Rid>().ok()) else {
                break true;
            };
            let Some(collider) = hit.get("collider").and_then(|it| it.try_to().ok()) else {
                break false;
            };
            if target.is_some_and(|target| is_part_of(&collider, target)) {
                break true;
            } else if !is_part_of(&collider, self.looker) && !is_character_body(&collider) {
                break false;
            }
            passed.push(rid);
            self.ray.exclude(&passed);
        };
        if !passed.is_empty() {
            self.ray.exclude(&[]);
        }
        is_clear
    }
}

impl Ray {
    fn cast(&mut self, to: Vector3) -> VarDictionary {
        match self {
            Self::Flat(space, query) => {
                query.set_to(flat(to));
                space.intersect_ray(&*query)
            }
            Self::Solid(space, query) => {
                query.set_to(to);
                space.intersect_ray(&*query)
            }
        }
    }

    fn exclude(&mut self, colliders: &[Rid]) {
        let colliders = Array::from(colliders);
        match self {
            Self::Flat(_, query) => query.set_exclude(&colliders),
            Self::Solid(_, query) => query.set_exclude(&colliders),
        }
    }
}

fn is_part_of(collider: &Gd<Node>, body: &Body) -> bool {
    collider.instance_id() == body.id() || body.as_node().is_ancestor_of(collider)
}

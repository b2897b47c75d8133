//! A ray through the level's colliders, which can look past some of them.

use godot::classes::{
    PhysicsDirectSpaceState2D, PhysicsDirectSpaceState3D, PhysicsRayQueryParameters2D,
    PhysicsRayQueryParameters3D,
};
use godot::prelude::*;

use super::{Body, flat};

/// It can be cast many times, since a query takes longer to make than to ask.
pub enum Ray {
    Flat(Gd<PhysicsDirectSpaceState2D>, Gd<PhysicsRayQueryParameters2D>),
    Solid(Gd<PhysicsDirectSpaceState3D>, Gd<PhysicsRayQueryParameters3D>),
}

impl Ray {
    /// It starts at `from` in a body's space, and meets what is on the layers of `mask`.
    pub fn new(body: &Body, from: Vector3, mask: u32) -> Option<Self> {
        Some(match body {
            Body::Flat(body) => {
                let query = PhysicsRayQueryParameters2D::create_ex(flat(from), flat(from));
                let query = query.collision_mask(mask).done()?;
                Self::Flat(body.get_world_2d()?.get_direct_space_state()?, query)
            }
            Body::Solid(body) => {
                let query = PhysicsRayQueryParameters3D::create_ex(from, from);
                let query = query.collision_mask(mask).done()?;
                Self::Solid(body.get_world_3d()?.get_direct_space_state()?, query)
            }
        })
    }

    /// The first hit on the way to a position, as `intersect_ray` gives it. A collider that is no
    /// node is never looked past.
    pub fn first_hit(
        &mut self,
        to: Vector3,
        looks_past: impl Fn(&Gd<Node>) -> bool,
    ) -> Option<VarDictionary> {
        let mut passed = Vec::new();
        let hit = loop {
            let hit = self.cast(to);
            let Some(rid) = hit.get("rid").and_then(|it| it.try_to::<Rid>().ok()) else {
                break None;
            };
            if !collider_of(&hit).is_some_and(|it| looks_past(&it)) {
                break Some(hit);
            }
            passed.push(rid);
            self.exclude(&passed);
        };
        if !passed.is_empty() {
            self.exclude(&[]);
        }
        hit
    }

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

pub fn collider_of(hit: &VarDictionary) -> Option<Gd<Node>> {
    hit.get("collider")?.try_to().ok()
}

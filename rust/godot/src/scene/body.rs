//! The 2D or 3D node that shows a character or a thing.

use godot::prelude::*;
use wagtongue_story::{Point, Zone};

use super::Scale;
use crate::prefetch::prefetch;
use crate::registry;

/// About the size of a `Node2D` or a `Node3D` in the engine.
const NODE_BYTES: usize = 1408;
/// A turn of fewer radians than this is not worth moving all that is under a body.
const SAME_HEADING: real = 1e-4;

/// Positions are in three dimensions for both. A 2D body lies flat, with its `y` as `z`.
#[derive(Clone)]
pub enum Body {
    Flat(Gd<Node2D>),
    Solid(Gd<Node3D>),
}

impl Body {
    /// The body that a brain, an entity node or a mover belongs to.
    pub fn holding(node: &Gd<Node>) -> Option<Self> {
        Self::of(node.get_parent()?)
    }

    /// A body that is in the tree. Outside it there are no global positions.
    pub fn of(node: Gd<Node>) -> Option<Self> {
        if !node.is_inside_tree() {
            return None;
        }
        node.try_cast().map(Self::Solid).or_else(|node| node.try_cast().map(Self::Flat)).ok()
    }

    pub fn node(&self) -> Gd<Node> {
        match self {
            Self::Flat(body) => body.clone().upcast(),
            Self::Solid(body) => body.clone().upcast(),
        }
    }

    /// Quicker than [`Self::node`], since gdext asks the engine about every cast.
    pub fn as_node(&self) -> &Node {
        match self {
            Self::Flat(body) => body.upcast_ref(),
            Self::Solid(body) => body.upcast_ref(),
        }
    }

    pub fn id(&self) -> InstanceId {
        match self {
            Self::Flat(body) => body.instance_id_unchecked(),
            Self::Solid(body) => body.instance_id_unchecked(),
        }
    }

    pub fn prefetch(&self) {
        let node = match self {
            Self::Flat(body) => body.obj_sys(),
            Self::Solid(body) => body.obj_sys(),
        };
        prefetch(node, NODE_BYTES);
    }

    pub fn position(&self) -> Vector3 {
        match self {
            Self::Flat(body) => {
                let Vector2 { x, y } = body.get_global_position();
                Vector3::new(x, 0.0, y)
            }
            Self::Solid(body) => body.get_global_position(),
        }
    }

    pub fn set_position(&mut self, to: Vector3) {
        match self {
            Self::Flat(body) => body.set_global_position(flat(to)),
            Self::Solid(body) => body.set_global_position(to),
        }
    }

    /// Its angle about the upright, in radians.
    pub fn facing(&self) -> real {
        match self {
            Self::Flat(body) => body.get_global_rotation(),
            Self::Solid(body) => body.get_global_rotation().y,
        }
    }

    pub fn face(&mut self, angle: real) {
        self.turn_to(angle, real::MAX);
    }

    /// Turns by up to an angle, and gives whether that was enough. Forward is `+x` in 2D and `-z`
    /// in 3D, as for `look_at`.
    pub fn turn_toward(&mut self, heading: Vector3, most: real) -> bool {
        let angle = match self {
            Self::Flat(_) => heading.z.atan2(heading.x),
            Self::Solid(_) => (-heading.x).atan2(-heading.z),
        };
        self.turn_to(angle, most)
    }

    fn turn_to(&mut self, angle: real, most: real) -> bool {
        let gap = godot::global::angle_difference(self.facing().into(), angle.into()) as real;
        match self {
            _ if gap.abs() < SAME_HEADING => {}
            Self::Flat(body) => body.rotate(gap.clamp(-most, most)),
            Self::Solid(body) => body.rotate_y(gap.clamp(-most, most)),
        }
        gap.abs() <= most
    }

    /// Where it stands, in the simulation's terms.
    pub fn point(&self, scale: Scale) -> Point {
        self.point_at(self.position(), scale)
    }

    /// The same for another position in its scene.
    pub fn point_at(&self, at: Vector3, scale: Scale) -> Point {
        let zone =
            registry::with(|it| it.zones.at(at).unwrap_or_else(|| it.zones.around(|| self.node())));
        let height = matches!(self, Self::Solid(_)).then(|| scale.metres(at.y));
        Point::new(scale.metres(at.x), scale.metres(at.z)).at_height(height).with_zone(zone)
    }

    /// The zone that it is in wherever no area says otherwise.
    pub fn scene_zone(&self) -> Zone {
        registry::with(|it| it.zones.around(|| self.node()))
    }
}

/// A position seen from above, as a 2D body has it.
pub fn flat(at: Vector3) -> Vector2 {
    Vector2::new(at.x, at.z)
}

pub fn is_character_body(node: &Gd<Node>) -> bool {
    node.is_class("CharacterBody2D") || node.is_class("CharacterBody3D")
}

/// The distance between two positions, height aside.
pub fn ground_distance(a: Vector3, b: Vector3) -> real {
    (a.x - b.x).hypot(a.z - b.z)
}

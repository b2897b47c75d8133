//! The ground that an `Area2D` or an `Area3D` covers, read from its shapes with no physics.

use godot::prelude::*;

use crate::script::live;

/// One shape of an area, with what takes a position into the shape's own space.
pub enum Bounds {
    Flat(Transform2D, Vec<Vector2>),
    Solid(Transform3D, Aabb),
}

impl Bounds {
    pub fn is_area(node: &Gd<Node>) -> bool {
        node.is_class("Area2D") || node.is_class("Area3D")
    }

    pub fn of_area(area: InstanceId) -> Vec<Self> {
        let children = live::<Node>(area).map(|area| area.get_children()).unwrap_or_default();
        children.iter_shared().filter_map(Self::of_shape).collect()
    }

    /// A round shape counts as the box around it.
    fn of_shape(node: Gd<Node>) -> Option<Self> {
        let shape = || node.get("shape").try_to::<Gd<Object>>().ok();
        let transform = node.is_inside_tree().then(|| node.get("global_transform"))?;
        if node.is_class("CollisionShape3D") {
            let mut mesh = shape()?.call("get_debug_mesh", &[]).try_to::<Gd<Object>>().ok()?;
            let transform = transform.try_to::<Transform3D>().ok()?;
            let is_sound = transform.basis.determinant() != 0.0;
            let bounds = mesh.call("get_aabb", &[]).try_to().ok().filter(|_| is_sound)?;
            return Some(Self::Solid(transform.affine_inverse(), bounds));
        }
        let corners = if node.is_class("CollisionPolygon2D") {
            node.get("polygon").try_to::<PackedVector2Array>().ok()?.to_vec()
        } else if node.is_class("CollisionShape2D") {
            let rect = shape()?.call("get_rect", &[]).try_to::<Rect2>().ok()?;
            let [least, most] = [rect.position, rect.end()];
            vec![least, Vector2::new(most.x, least.y), most, Vector2::new(least.x, most.y)]
        } else {
            return None;
        };
        let transform =
            transform.try_to::<Transform2D>().ok().filter(|it| it.determinant() != 0.0)?;
        Some(Self::Flat(transform.affine_inverse(), corners))
    }

    pub fn contains(&self, position: Vector3) -> bool {
        match self {
            Self::Solid(inward, bounds) => bounds.grow(0.001).contains_point(*inward * position),
            Self::Flat(inward, corners) => {
                let at = *inward * Vector2::new(position.x, position.z);
                let is_to_the_right = |(a, b): &(Vector2, Vector2)| {
                    (a.y > at.y) != (b.y > at.y)
                        && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y)
                };
                edges(corners).filter(is_to_the_right).count() % 2 == 1
            }
        }
    }

    pub fn size(&self) -> real {
        match self {
            Self::Solid(inward, bounds) => (bounds.volume() / inward.basis.determinant()).abs(),
            Self::Flat(inward, corners) => {
                let twice: real = edges(corners).map(|(a, b)| a.cross(b)).sum();
                (twice / 2.0 / inward.determinant()).abs()
            }
        }
    }
}

fn edges(corners: &[Vector2]) -> impl Iterator<Item = (Vector2, Vector2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

//! `NpcMover3D`.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{DEFAULT_RADIUS, DEFAULT_SPREAD, Gait, Motion, Settings};
use crate::script::may_use;

/// Walks a 3D body wherever its `NpcBrain` goes.
///
/// Put it beside the brain, under the same body. It claims each walk that no script has claimed,
/// and moves the body through Godot's navigation if the map has any, and otherwise straight.
/// A walk fails if the destination cannot be reached. The speed is the character's `speed`.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct NpcMover3D {
    /// Whether to look for a path on the navigation map. Otherwise the body walks straight.
    #[export]
    #[init(val = true)]
    use_navigation: bool,
    /// The navigation layers that a path may use.
    #[export(flags_3d_navigation)]
    #[init(val = 1)]
    navigation_layers: u32,
    /// Whether the body turns its -Z axis the way it goes.
    #[export]
    #[var(set)]
    #[init(val = true)]
    face_movement: bool,
    /// Metres around a place's centre within which it stops, so that a crowd does not stack.
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = DEFAULT_SPREAD)]
    spread: f64,
    /// Whether a `CharacterBody3D` is moved by its `velocity` and `move_and_slide`, so that it
    /// collides, climbs slopes and falls. Otherwise the body's position is set.
    #[export]
    #[var(set)]
    use_physics: bool,
    /// Whether it steps round other movers that have this on, and round navigation obstacles.
    #[export]
    #[var(set)]
    use_avoidance: bool,
    /// The body's size, for avoidance.
    #[export(range = (0.05, 3.0, 0.05, or_greater, suffix = "m"))]
    #[var(set)]
    #[init(val = DEFAULT_RADIUS)]
    radius: f64,
    pub(super) motion: Rc<Motion>,
    base: Base<Node>,
}

#[godot_api]
impl INode for NpcMover3D {
    fn on_notification(&mut self, what: NodeNotification) {
        if !super::is_heeded(what) {
            return;
        }
        let (node, gait) = (self.base().clone(), self.gait());
        super::notice(&node, &mut self.motion, gait, what);
        match what {
            NodeNotification::ENTER_TREE => self.follow_gait(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS
                if self.motion.velocity.get() == Vector3::ZERO =>
            {
                // Moving the body may run a script that asks this node something.
                let _lent = self.base_mut();
                super::physics::stand(&node);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        super::warnings::<Node3D>(&self.base(), self.use_physics)
    }
}

#[godot_api]
impl NpcMover3D {
    /// How fast the body is being moved, in scene units a second.
    #[func]
    fn get_velocity(&self) -> Vector3 {
        self.motion.velocity(&self.base(), "NpcMover3D.get_velocity")
    }

    /// Whether the body is being walked somewhere.
    #[func]
    fn is_moving(&self) -> bool {
        self.motion.velocity(&self.base(), "NpcMover3D.is_moving") != Vector3::ZERO
    }

    /// Sets `face_movement`, also for a walk that is under way.
    #[func]
    fn set_face_movement(&mut self, face_movement: bool) {
        if may_use("NpcMover3D.face_movement", self.base().is_inside_tree()) {
            self.face_movement = face_movement;
            self.follow_gait();
        }
    }

    /// Sets `use_physics`, also for a walk that is under way.
    #[func]
    fn set_use_physics(&mut self, use_physics: bool) {
        if may_use("NpcMover3D.use_physics", self.base().is_inside_tree()) {
            self.use_physics = use_physics;
            self.follow_gait();
        }
    }

    /// Sets `use_avoidance`, also for a walk that is under way.
    #[func]
    fn set_use_avoidance(&mut self, use_avoidance: bool) {
        if may_use("NpcMover3D.use_avoidance", self.base().is_inside_tree()) {
            self.use_avoidance = use_avoidance;
            self.follow_gait();
        }
    }

    /// Sets `radius`, also for a walk that is under way.
    #[func]
    fn set_radius(&mut self, radius: f64) {
        if may_use("NpcMover3D.radius", self.base().is_inside_tree()) {
            self.radius = radius;
            self.follow_gait();
        }
    }

    // For a spawner, which hides a body until it stands on walkable ground.
    #[func(rename = _has_footing)]
    fn has_footing(&self) -> bool {
        self.motion.entry.get().is_none()
    }

    fn gait(&self) -> Gait {
        let Self { face_movement, use_physics, use_avoidance, radius, .. } = *self;
        Gait { face_movement, use_physics, use_avoidance, radius }
    }

    fn follow_gait(&mut self) {
        self.motion.set_gait(&self.base(), self.gait());
        crate::scene::refresh_warnings(&self.base());
        let falls = self.motion.is_driven.get() && !crate::scene::is_editor();
        self.base_mut().set_physics_process_internal(falls);
    }

    pub(super) fn settings(&self) -> Settings {
        let Self { use_navigation, navigation_layers, spread, .. } = *self;
        Settings { use_navigation, navigation_layers, spread }
    }
}

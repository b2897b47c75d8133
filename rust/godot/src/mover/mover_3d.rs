//! `NpcMover3D`.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use super::{DEFAULT_SPREAD, Motion, Settings};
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
    pub(super) motion: Rc<Motion>,
    base: Base<Node>,
}

#[godot_api]
impl INode for NpcMover3D {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                self.motion = super::enter_tree(&self.base(), self.face_movement)
            }
            NodeNotification::EXIT_TREE => super::exit_tree(&self.base(), &self.motion),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        super::warnings::<Node3D>(&self.base())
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
            self.motion.faces_movement.set(face_movement);
        }
    }

    pub(super) fn settings(&self) -> Settings {
        let Self { use_navigation, navigation_layers, spread, .. } = *self;
        Settings { use_navigation, navigation_layers, spread }
    }
}

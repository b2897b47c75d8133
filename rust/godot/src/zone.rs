//! `NpcZone`.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::joining::worlds;
use crate::registry::{self, Marking};
use crate::scene::{self, Bounds};
use crate::script::{may_use, packed};

/// Says which zone a room, a floor or a whole scene is.
///
/// Under an `Area2D` or an `Area3D`, it covers all that is inside the area's shapes, so bodies can
/// walk in and out. Under any other node, it covers all that is below that node. Whatever no zone
/// covers is outdoors.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct NpcZone {
    /// The zone's name, as the storyworld writes it.
    #[export]
    #[var(set)]
    zone: GString,
    base: Base<Node>,
}

#[godot_api]
impl INode for NpcZone {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.mark(&self.zone.to_string()),
            NodeNotification::EXIT_TREE => self.mark(""),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let area = self.base().get_parent().filter(Bounds::is_area);
        let has_no_shape = area.is_some_and(|area| Bounds::of_area(area.instance_id()).is_empty());
        let warnings = [
            self.zone.is_empty().then_some("Give the zone a name."),
            has_no_shape.then_some("Give the area a CollisionShape, or a CollisionPolygon2D."),
        ];
        packed(warnings.into_iter().flatten())
    }
}

#[godot_api]
impl NpcZone {
    /// Sets `zone`, also for what has already joined there.
    #[func]
    fn set_zone(&mut self, zone: GString) {
        let node = self.base().clone();
        if !may_use("NpcZone.zone", node.is_inside_tree()) {
            return;
        }
        self.zone = zone;
        scene::refresh_warnings(&node);
        if node.is_inside_tree() {
            let mark = || self.mark(&self.zone.to_string());
            match worlds::find(&node, None).ok().flatten().and_then(|it| it.bind().started()) {
                Some(stage) => stage.keeping_to_bodies(mark),
                None => mark(),
            }
        }
    }

    fn mark(&self, name: &str) {
        let is_area = self.base().get_parent().is_some_and(|parent| Bounds::is_area(&parent));
        let marking = if is_area { Marking::Area } else { Marking::Subtree };
        registry::with(|it| it.zones.set(&self.base(), name, marking));
    }
}

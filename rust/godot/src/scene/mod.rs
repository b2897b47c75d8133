//! Finding things in the scene tree.

pub mod addresses;
mod body;
mod bounds;
mod cone;
pub mod placement;
mod ray;
mod scale;
mod sight_lines;
pub mod unchecked;

use godot::classes::Engine;
use godot::prelude::*;

pub use body::{Body, flat, ground_distance, is_character_body};
pub use bounds::Bounds;
pub use cone::Cone;
pub use ray::Ray;
pub use scale::Scale;
pub use sight_lines::SightLines;

use crate::script::{defer, live};

/// The classes are tools, for the sake of the inspector, but nothing simulates there.
pub fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// A node's parent, its parent's parent, and so on.
pub fn ancestors(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(node.get_parent(), |node| node.get_parent())
}

pub fn child_of_class<T: Inherits<Node>>(parent: &Gd<Node>) -> Option<Gd<T>> {
    parent.get_children().iter_shared().find_map(|child| child.try_cast().ok())
}

/// Every node of a class in the running game, or in the scene that is being edited.
pub fn all_of_class<T: Inherits<Node>>(beside: &Gd<Node>) -> Vec<Gd<T>> {
    let Some(tree) = beside.get_tree_or_null() else { return Vec::new() };
    let top = if is_editor() { tree.get_edited_scene_root() } else { ancestors(beside).last() };
    let Some(top) = top else { return Vec::new() };
    let class = T::class_id().to_gstring();
    let below = top.find_children_ex("*").type_(&class).owned(false).done();
    below.iter_shared().chain([top]).filter_map(|node| node.try_cast().ok()).collect()
}

/// What messages call a node.
pub fn describe(node: &Gd<Node>) -> String {
    if node.is_inside_tree() && !is_editor() {
        node.get_path().to_string()
    } else {
        node.get_name().to_string()
    }
}

/// The name of a node's body, or else its own, unless Godot made it up.
pub fn body_name(node: &Gd<Node>) -> Option<String> {
    let name = Body::holding(node).map_or(node.clone(), |body| body.node()).get_name().to_string();
    Some(name).filter(|name| !name.starts_with('@'))
}

/// Whether a node is in the tree, and will still be at the end of the frame.
pub fn is_staying(node: &Gd<Node>) -> bool {
    node.is_inside_tree() && !is_doomed(node)
}

/// Whether a node is queued for deletion, or is under one that is.
pub fn is_doomed(node: &Gd<Node>) -> bool {
    ancestors(node).chain([node.clone()]).any(|node| node.is_queued_for_deletion())
}

/// Adds a child now or, while the parent is setting up its children, at the end of the frame.
pub fn add_when_possible(mut parent: Gd<Node>, child: Gd<Node>) {
    if !parent.is_inside_tree() || parent.is_node_ready() {
        return parent.add_child(&child);
    }
    let (parent, child) = (parent.instance_id(), child.instance_id());
    defer(move || match (live::<Node>(parent), live::<Node>(child)) {
        (_, Some(child)) if child.get_parent().is_some() => {}
        (Some(mut parent), Some(child)) => parent.add_child(&child),
        (None, Some(child)) => child.free(),
        (_, None) => {}
    });
}

/// Has the editor ask a node for its warnings again, once the node is no longer borrowed.
pub fn refresh_warnings(node: &Gd<Node>) {
    if is_editor() && node.is_inside_tree() {
        node.callable("update_configuration_warnings").call_deferred(&[]);
    }
}

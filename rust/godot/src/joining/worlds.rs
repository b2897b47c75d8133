//! Which world a node belongs to.

use godot::prelude::*;
use wagtongue_story::Rejected;

use crate::registry::{self, Presence};
use crate::scene::{Body, add_when_possible, all_of_class, ancestors, is_editor, is_staying};
use crate::script::{live, mistake};
use crate::world::NpcWorld;

const PIXELS_PER_METRE: f64 = 16.0;

/// The world that a node names, or else its nearest ancestor world.
pub fn chosen(node: &Gd<Node>, named: Option<InstanceId>) -> Option<Gd<NpcWorld>> {
    named.and_then(live).or_else(|| ancestors(node).find_map(|above| above.try_cast().ok()))
}

/// The chosen world, or else the tree's only one, or nothing if the tree has none.
pub fn find(node: &Gd<Node>, named: Option<InstanceId>) -> Result<Option<Gd<NpcWorld>>, Rejected> {
    if let Some(world) = chosen(node, named) {
        return Ok(Some(world));
    }
    let mut worlds: Vec<Gd<NpcWorld>> = if is_editor() {
        all_of_class(node)
    } else {
        registry::with(|it| it.worlds.joinable()).into_iter().filter_map(live).collect()
    };
    // When one scene replaces another, the old one's world lingers to the end of the frame.
    worlds.retain(|world| !world.is_inside_tree() || is_staying(&world.clone().upcast()));
    match worlds.len() {
        0 | 1 => Ok(worlds.pop()),
        count => Err(mistake(format!(
            "the tree has {count} worlds; put this node under one, or set its `world`"
        ))),
    }
}

/// Gives a world that has no scale yet the usual one for a node's body.
pub fn settle_scale(world: &mut Gd<NpcWorld>, node: &Gd<Node>) {
    match Body::holding(node).filter(|_| !world.bind().has_scale()) {
        Some(Body::Flat(_)) => world.bind_mut().set_units_per_metre(PIXELS_PER_METRE),
        Some(Body::Solid(_)) => world.bind_mut().set_units_per_metre(1.0),
        None => {}
    }
}

/// Like [`find`], but a tree with no world gets one under its root.
pub fn find_or_make(node: &Gd<Node>, named: Option<InstanceId>) -> Result<Gd<NpcWorld>, Rejected> {
    if let Some(world) = find(node, named)? {
        return Ok(world);
    }
    let root = ancestors(node).last().filter(|_| node.is_inside_tree());
    let root = root.ok_or_else(|| mistake("the node is not in the tree, so it has no world"))?;
    let mut world = NpcWorld::new_alloc();
    world.set_name("NpcWorld");
    NpcWorld::get_planner(world.clone());
    NpcWorld::get_message_manager(world.clone());
    registry::with(|it| it.worlds.set_presence(world.instance_id(), Presence::Coming));
    add_when_possible(root, world.clone().upcast());
    Ok(world)
}

//! What tells one instance of a scene from another, and one spawned node from another, in the next
//! run of the game too. Names that Godot makes up do not: they follow the order of spawning.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::{PackedScene, ResourceLoader};
use godot::prelude::*;

use super::placement::owners;
use super::{Body, ancestors};
use crate::script::live;

/// Stands for any name that Godot made up.
const UNNAMED: &str = "@";

/// Paths are from the world, so that it does not matter where in the tree a game puts its level.
pub struct Addresses {
    world: InstanceId,
    /// The name of each scene file's root.
    root_names: RefCell<HashMap<String, String>>,
}

impl Addresses {
    pub fn new(world: InstanceId) -> Self {
        Self { world, root_names: RefCell::default() }
    }

    /// The path of a level's parent, and the level's label there: the name that a script gave it,
    /// else its position, else nothing.
    pub fn of_level(&self, level: &Gd<Node>) -> (String, String) {
        let parent = level.get_parent().map(|parent| without_made_up_names(&self.path(&parent)));
        let position = Body::of(level.clone()).map(|body| body.position()).unwrap_or_default();
        let label = match (self.is_named(level), position.round().to_vector3i()) {
            (true, _) => level.get_name().to_string(),
            (false, Vector3i::ZERO) => String::new(),
            (false, Vector3i { x, y, z }) => format!("{UNNAMED}{x},{y},{z}"),
        };
        (parent.unwrap_or_default(), label)
    }

    /// The path of a spawned node, if a script has named what it spawned.
    pub fn of_spawned(&self, node: &Gd<Node>) -> Option<String> {
        let scene = owners(node).last().filter(|root| !root.get_scene_file_path().is_empty());
        let body = || Body::holding(node).map_or(node.clone(), |body| body.node());
        let is_named = node.is_inside_tree() && self.is_named(&scene.unwrap_or_else(body));
        is_named.then(|| without_made_up_names(&self.path(node)))
    }

    pub fn path(&self, node: &Gd<Node>) -> String {
        match live::<Node>(self.world).filter(|world| world.is_inside_tree()) {
            Some(world) => world.get_path_to(node).to_string(),
            // A world that was made for the scene is about to be put under the root.
            None => match ancestors(node).last() {
                Some(root) => format!("../{}", root.get_path_to(node)),
                None => "..".to_owned(),
            },
        }
    }

    /// Whether a node's name is a script's choice. Godot would use its scene's or its class's, with
    /// a number if that is taken.
    fn is_named(&self, node: &Gd<Node>) -> bool {
        let stem = |name: &str| name.trim_end_matches(|it: char| it.is_ascii_digit()).to_owned();
        let usual = || self.root_name(node).unwrap_or_else(|| node.get_class().to_string());
        let name = node.get_name().to_string();
        !name.starts_with(UNNAMED) && stem(&name) != stem(&usual())
    }

    fn root_name(&self, node: &Gd<Node>) -> Option<String> {
        let file = Some(node.get_scene_file_path().to_string()).filter(|it| !it.is_empty())?;
        if let Some(known) = self.root_names.borrow().get(&file) {
            return Some(known.clone());
        }
        ResourceLoader::singleton().exists(file.as_str()).then_some(())?;
        let state = try_load::<PackedScene>(file.as_str()).ok()?.get_state()?;
        let name = state.get_node_name(0).to_string();
        self.root_names.borrow_mut().insert(file, name.clone());
        Some(name)
    }
}

pub fn without_made_up_names(path: &str) -> String {
    let names = path.split('/').map(|name| if name.starts_with(UNNAMED) { UNNAMED } else { name });
    names.collect::<Vec<_>>().join("/")
}

/// Whether Godot made up the name of any node above the last in a path.
pub fn has_unnamed_parent(path: &str) -> bool {
    path.split('/').rev().skip(1).any(|name| name.starts_with(UNNAMED))
}

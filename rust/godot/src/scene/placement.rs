//! Where a scene file puts a node, which is all the identity that a node with no id has.
//!
//! Each node on the way down has a mark, kept in its metadata. A mark begins as the node's path in
//! its file, so a scene that was never marked gives the same identities as once it has been.

use std::hash::{BuildHasher, RandomState};

use godot::classes::ProjectSettings;
use godot::prelude::*;

use super::{ancestors, is_editor};
use crate::registry;
use crate::script::live;

const MARK: &str = "_npc_identity";
/// No node's name can hold it.
pub const BETWEEN_MARKS: &str = ":";

#[derive(Clone)]
pub struct Placement {
    /// The root of the outermost scene that holds the node.
    pub level: InstanceId,
    /// That scene's file.
    pub scene: String,
    /// The marks of the scenes within it that lead to the node, and then the node's own.
    pub marks: String,
}

impl Placement {
    /// For a node that is entering the tree. One that a script has spawned has none.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let (level, holders) = holders(node)?;
        let scene = level.get_scene_file_path().to_string();
        if scene.is_empty() || (is_one_thing(&level, node) && !is_started_by_godot(&level)) {
            return None;
        }
        let marks = holders.into_iter().map(|mut holder| {
            let mark = mark_of(&holder).or_else(|| path_in_file(&holder))?;
            // It stays with the node if a script moves the node and packs the scene again.
            holder.set_meta(MARK, &mark.to_variant());
            Some(mark)
        });
        let marks = marks.collect::<Option<Vec<_>>>()?.join(BETWEEN_MARKS);
        Some(Self { level: level.instance_id(), scene, marks })
    }
}

/// Marks a node of a scene that the editor is opening, before anything can be moved.
pub fn mark_on_opening(node: &Gd<Node>) {
    if holders(node).is_some_and(|(root, _)| !root.is_node_ready()) {
        mark(node, path_in_file);
    }
}

/// Marks a node that is new, or a copy of another. Its path may have been a deleted node's.
pub fn mark_before_saving(node: &Gd<Node>) {
    mark(node, |_| Some(format!("#{:016x}", RandomState::new().hash_one(()))));
}

/// A scene keeps only the mark of the node that it owns itself, such as an instance's root.
fn mark(node: &Gd<Node>, fresh: impl FnOnce(&Gd<Node>) -> Option<String>) {
    let Some((root, holders)) = holders(node).filter(|_| is_editor()) else { return };
    let Some(mut holder) = holders.into_iter().next() else { return };
    let claimant = holder.clone();
    let is_free = |mark: &String| registry::with(|it| it.marks.claim(&root, mark, &claimant));
    if mark_of(&holder).filter(is_free).is_none()
        && let Some(mark) = fresh(&holder).filter(is_free)
    {
        holder.set_meta(MARK, &mark.to_variant());
    }
}

/// The outermost owner, and the owned nodes from there down to the node itself.
fn holders(node: &Gd<Node>) -> Option<(Gd<Node>, Vec<Gd<Node>>)> {
    let mut chain: Vec<_> = owners(node).collect();
    let root = chain.pop().filter(|root| root != node)?;
    chain.reverse();
    Some((root, chain))
}

/// A node, its owner, its owner's owner, and so on.
pub fn owners(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(Some(node.clone()), |node| node.get_owner())
}

fn mark_of(holder: &Gd<Node>) -> Option<String> {
    holder.has_meta(MARK).then(|| holder.get_meta(MARK).try_to().ok()).flatten()
}

/// Nothing if Godot made up a name on the way, as it does only for what scripts add.
fn path_in_file(holder: &Gd<Node>) -> Option<String> {
    Some(holder.get_owner()?.get_path_to(holder).to_string()).filter(|path| !path.contains('@'))
}

/// Whether a scene is one character or thing, and not a level that holds some.
fn is_one_thing(root: &Gd<Node>, node: &Gd<Node>) -> bool {
    const BODIES: [&str; 6] =
        ["CharacterBody2D", "CharacterBody3D", "RigidBody2D", "RigidBody3D", "Area2D", "Area3D"];
    node.get_parent().as_ref() == Some(root) || BODIES.iter().any(|class| root.is_class(*class))
}

/// The current scene and the autoloads, of which there is only ever one each.
fn is_started_by_godot(root: &Gd<Node>) -> bool {
    let Some(tree) = root.get_tree_or_null() else { return false };
    let is_under_root = root.get_parent().is_some_and(|parent| parent.get_parent().is_none());
    let autoload = || format!("autoload/{}", root.get_name());
    is_under_root
        && (tree.get_current_scene().as_ref() == Some(root)
            || ProjectSettings::singleton().has_setting(autoload().as_str()))
}

/// The scene file of the level that a node is in, or nothing if no scene holds its body.
pub fn level_file(node: &Gd<Node>, placement: Option<&Placement>) -> String {
    let around_body = || {
        let mut files = ancestors(&whole_body(node)?).map(|it| it.get_scene_file_path());
        files.find(|file| !file.is_empty()).map(|file| file.to_string())
    };
    placement.map(|it| it.scene.clone()).or_else(around_body).unwrap_or_default()
}

/// What a game frees to be rid of one character or thing.
fn whole_body(node: &Gd<Node>) -> Option<Gd<Node>> {
    node.get_owner().filter(|root| is_one_thing(root, node)).or(node.get_parent())
}

/// What tells freeing a node or its body from freeing a level round it.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// The node and those above it, up to its body.
    own: Vec<InstanceId>,
    /// It stays in the tree when only the body is freed.
    holder: Option<InstanceId>,
}

impl Surroundings {
    pub fn of(node: &Gd<Node>, placement: Option<&Placement>) -> Self {
        let is_level = |body: &Gd<Node>| placement.is_some_and(|it| it.level == body.instance_id());
        let holder =
            whole_body(node).and_then(|it| if is_level(&it) { Some(it) } else { it.get_parent() });
        let below = ancestors(node).take_while(|above| Some(above) != holder.as_ref());
        let own = below.chain([node.clone()]).map(|it| it.instance_id()).collect();
        Self { own, holder: holder.map(|it| it.instance_id()) }
    }

    /// Whether the node or its body was itself queued for deletion.
    pub fn is_body_queued(&self) -> bool {
        self.own.iter().filter_map(|&id| live::<Node>(id)).any(|it| it.is_queued_for_deletion())
    }

    pub fn is_holder_in_tree(&self) -> bool {
        self.holder.and_then(live::<Node>).is_some_and(|it| it.is_inside_tree())
    }
}

//! Which entity belongs to which node, where the node has no id. Unlike the roster, it lasts while
//! the node is away, and is saved. An entity that is named here and is not in the world was removed.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};

use godot::prelude::*;
use wagtongue_story::{EntityId, PlacedNode, SpawnedNode};

use crate::scene::is_doomed;
use crate::scene::placement::BETWEEN_MARKS;
use crate::script::live;

#[derive(Default)]
pub struct Identities {
    pub placed: RefCell<Placed>,
    /// The passers-by, each with its node.
    pub spawned: RefCell<BTreeMap<EntityId, InstanceId>>,
    pub unclaimed: RefCell<Unclaimed>,
}

impl Identities {
    /// Leaves an entity tied to no node.
    pub fn forget(&self, id: EntityId) {
        self.placed.borrow_mut().remove(id);
        self.keep_for_id(id);
    }

    pub fn is_passer_by(&self, id: EntityId) -> bool {
        self.spawned.borrow().contains_key(&id) || self.unclaimed.borrow().all.contains_key(&id)
    }

    /// Has a saved passer-by wait for a node again.
    pub fn give_back(&self, saved: SpawnedNode) {
        self.spawned.borrow_mut().remove(&saved.entity);
        self.unclaimed.borrow_mut().all.insert(saved.entity, saved);
    }

    /// A node has taken an entity by its id, so it is no passer-by.
    pub fn keep_for_id(&self, id: EntityId) {
        self.spawned.borrow_mut().remove(&id);
        self.unclaimed.borrow_mut().take(id);
    }
}

/// The entities of nodes that scene files place.
#[derive(Default)]
pub struct Placed {
    all: BTreeMap<EntityId, PlacedNode>,
    /// By scene, and by the last two names in the marks.
    by_ending: BTreeMap<(String, String), Vec<EntityId>>,
}

impl Placed {
    pub fn insert(&mut self, node: PlacedNode) {
        self.remove(node.entity);
        self.by_ending.entry(key(&node.scene, &node.marks)).or_default().push(node.entity);
        self.all.insert(node.entity, node);
    }

    fn remove(&mut self, id: EntityId) {
        let Some(PlacedNode { scene, marks, .. }) = self.all.remove(&id) else { return };
        self.by_ending.entry(key(&scene, &marks)).or_default().retain(|other| *other != id);
    }

    pub fn get(&self, id: EntityId) -> Option<&PlacedNode> {
        self.all.get(&id)
    }

    pub fn all(&self) -> impl Iterator<Item = &PlacedNode> {
        self.all.values()
    }

    /// What the same node of a scene is in each instance of it.
    pub fn like(&self, node: &PlacedNode) -> Vec<PlacedNode> {
        let mut known = self.ending_like(&node.scene, &node.marks);
        known.retain(|other| other.marks == node.marks);
        known
    }

    /// The nodes of a scene whose marks end in the same two names, as of a body and its brain.
    pub fn ending_like(&self, scene: &str, marks: &str) -> Vec<PlacedNode> {
        let ids = self.by_ending.get(&key(scene, marks));
        ids.into_iter().flatten().filter_map(|id| self.all.get(id)).cloned().collect()
    }
}

fn key(scene: &str, marks: &str) -> (String, String) {
    let path = marks.replace(BETWEEN_MARKS, "/");
    (scene.to_owned(), path.rsplit('/').take(2).collect::<Vec<_>>().join("/"))
}

/// The passers-by of a save that no node has taken yet.
#[derive(Default)]
pub struct Unclaimed {
    all: BTreeMap<EntityId, SpawnedNode>,
    /// Those that were saved in this run of the game.
    by_node: HashMap<InstanceId, EntityId>,
    /// All who were saved at each address, taken or not, each with its node if that was in this run.
    by_address: HashMap<String, Vec<(EntityId, Option<InstanceId>)>>,
}

impl Unclaimed {
    /// `node` is the very node that it had, if this is the run that it had it in.
    pub fn insert(&mut self, saved: SpawnedNode, node: Option<InstanceId>) {
        self.by_node.extend(node.map(|node| (node, saved.entity)));
        if !saved.address.is_empty() {
            self.by_address.entry(saved.address.clone()).or_default().push((saved.entity, node));
        }
        self.all.insert(saved.entity, saved);
    }

    /// Stops matching by an address, since several nodes have it.
    pub fn doubt(&mut self, address: &str) {
        self.by_address.remove(address);
    }

    pub fn all(&self) -> impl Iterator<Item = &SpawnedNode> {
        self.all.values()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    pub fn of_node(&self, node: InstanceId) -> Option<EntityId> {
        self.by_node.get(&node).copied().filter(|id| self.all.contains_key(id))
    }

    pub fn get(&self, id: EntityId) -> Option<SpawnedNode> {
        self.all.get(&id).cloned()
    }

    /// The only one that a node at an address could be, whether or not it has been taken.
    pub fn owner_of(&self, address: &str) -> Option<EntityId> {
        // While its own node lives, no other can be it.
        let has_lost_node = |(_, node): &&(EntityId, Option<InstanceId>)| {
            node.and_then(live::<Node>).is_none_or(|node| is_doomed(&node))
        };
        let mut candidates = self.by_address.get(address)?.iter().filter(has_lost_node);
        candidates.next().filter(|_| candidates.next().is_none()).map(|(id, _)| *id)
    }

    fn take(&mut self, id: EntityId) {
        self.all.remove(&id);
    }
}

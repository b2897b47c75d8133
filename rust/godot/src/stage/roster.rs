//! Which node stands for which entity.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashSet};

use godot::prelude::*;
use rustc_hash::FxHashMap;
use wagtongue_story::{EntityId, Rules, TypeId, World};

use crate::mover::Mover;
use crate::scene::Body;

#[derive(Default)]
pub struct Roster {
    /// Only nodes that are in the tree.
    nodes: RefCell<FxHashMap<EntityId, Gd<Node>>>,
    /// Their movers, as last found. Finding one takes several calls of the engine.
    movers: RefCell<FxHashMap<EntityId, Mover>>,
    /// The node that each entity had last, which may be out of the tree or freed.
    latest_nodes: RefCell<BTreeMap<EntityId, InstanceId>>,
    /// The players that have a node, whose bodies the simulation follows.
    players: RefCell<BTreeSet<EntityId>>,
    /// The declared places and objects that a node has given its starting values.
    pub furnished: RefCell<BTreeSet<EntityId>>,
    /// The nodes in the tree whose entities were removed, with the ids that those had. A load may
    /// bring them back.
    bereft: RefCell<BTreeMap<InstanceId, String>>,
    /// The characters whose hold a save does not keep.
    pub briefly_held: RefCell<BTreeSet<EntityId>>,
    is_loading: Cell<bool>,
    strangers_named: RefCell<HashSet<String>>,
}

impl Roster {
    pub fn add(&self, id: EntityId, node: &Gd<Node>) {
        self.nodes.borrow_mut().insert(id, node.clone());
        self.forget_mover(id);
        self.latest_nodes.borrow_mut().insert(id, node.instance_id());
    }

    pub fn latest_node_of(&self, id: EntityId) -> Option<InstanceId> {
        self.latest_nodes.borrow().get(&id).copied()
    }

    /// The entities that have had a node, but for those that have left the story.
    pub fn ever_shown(&self) -> Vec<EntityId> {
        self.latest_nodes.borrow().keys().copied().collect()
    }

    pub(super) fn note_departure(&self, id: EntityId) {
        self.latest_nodes.borrow_mut().remove(&id);
        self.briefly_held.borrow_mut().remove(&id);
    }

    pub fn add_bereft(&self, node: InstanceId, key: &str) {
        self.bereft.borrow_mut().insert(node, key.to_owned());
    }

    pub(super) fn remove_bereft(&self, node: InstanceId) {
        self.bereft.borrow_mut().remove(&node);
    }

    /// Every node in the tree, but for those whose id another node has since brought back.
    pub fn nodes_to_hand_over(&self, world: &World) -> Vec<InstanceId> {
        let is_free = |key: &str| world.find(key).and_then(|id| self.node_of(id)).is_none();
        let bereft = self.bereft.borrow();
        let bereft = bereft.iter().filter(|(_, key)| is_free(key)).map(|(node, _)| *node);
        self.all().into_iter().map(|(_, node)| node).chain(bereft).collect()
    }

    pub(super) fn remove(&self, id: EntityId) {
        self.nodes.borrow_mut().remove(&id);
        self.forget_mover(id);
        self.players.borrow_mut().remove(&id);
    }

    pub fn node_of(&self, id: EntityId) -> Option<InstanceId> {
        self.nodes.borrow().get(&id).map(Gd::instance_id_unchecked)
    }

    /// Quicker than finding the node by its id. `look` must run no script.
    pub(super) fn with_node<T>(
        &self,
        id: EntityId,
        look: impl FnOnce(&Gd<Node>) -> Option<T>,
    ) -> Option<T> {
        self.nodes.borrow().get(&id).filter(|node| node.is_instance_valid()).and_then(look)
    }

    pub(super) fn body_of(&self, id: EntityId) -> Option<Body> {
        let known = self.if_mover_is_known(id, |mover| mover.body().clone());
        known.or_else(|| self.with_node(id, Body::holding))
    }

    /// A mover that is disabled counts as none.
    pub(super) fn mover_of(&self, id: EntityId) -> Option<Mover> {
        self.if_mover_is_known(id, Mover::clone).or_else(|| {
            let mover = Mover::on(self.body_of(id)?).filter(|mover| !mover.has_left())?;
            self.movers.borrow_mut().insert(id, mover.clone());
            Some(mover)
        })
    }

    pub(super) fn has_mover(&self, id: EntityId) -> bool {
        self.if_mover_is_known(id, |_| ()).is_some() || self.mover_of(id).is_some()
    }

    /// For when its body may have another.
    pub(super) fn forget_mover(&self, id: EntityId) {
        self.movers.borrow_mut().remove(&id);
    }

    fn if_mover_is_known<T>(&self, id: EntityId, read: impl FnOnce(&Mover) -> T) -> Option<T> {
        self.movers.borrow().get(&id).filter(|mover| !mover.has_left()).map(read)
    }

    /// Every entity that has a node, in order of id.
    pub fn all(&self) -> Vec<(EntityId, InstanceId)> {
        let nodes = self.nodes.borrow();
        let mut nodes: Vec<_> =
            nodes.iter().map(|(id, it)| (*id, it.instance_id_unchecked())).collect();
        nodes.sort_by_key(|(id, _)| *id);
        nodes
    }

    /// Follows the body of a character that is a player and has a node. Returns whether it is one.
    pub fn follow_if_player(&self, world: &World, who: EntityId) -> bool {
        let is_followed = self.node_of(who).is_some() && world.is(who, TypeId::PLAYER);
        let mut players = self.players.borrow_mut();
        _ = if is_followed { players.insert(who) } else { players.remove(&who) };
        is_followed
    }

    pub(super) fn is_player(&self, who: EntityId) -> bool {
        self.players.borrow().contains(&who)
    }

    pub(super) fn players(&self) -> Vec<EntityId> {
        self.players.borrow().iter().copied().collect()
    }

    /// Whether an entity is one of the storyworld's own, and has never had a node.
    pub fn is_unfurnished(&self, rules: &Rules, id: EntityId) -> bool {
        rules.declared.get(id).is_some() && !self.furnished.borrow().contains(&id)
    }

    /// Whether the scene has laid out any of the storyworld's places or objects. It has no ground
    /// for a second settlement then, unless the game asks for one.
    pub fn has_scenery(&self) -> bool {
        !self.furnished.borrow().is_empty()
    }

    /// Whether nodes are rejoining after a load, when the save says where things are.
    pub fn is_loading(&self) -> bool {
        self.is_loading.get()
    }

    pub fn while_loading<T>(&self, rejoin: impl FnOnce() -> T) -> T {
        self.is_loading.set(true);
        let result = rejoin();
        self.is_loading.set(false);
        result
    }

    /// Warnings of starting relations toward ids that nobody has. Each is given once.
    pub fn new_strangers(&self, world: &World) -> Vec<String> {
        let mut strangers = world.strangers();
        strangers.retain(|stranger| {
            // The suggestion after the semicolon changes as others join.
            let gist = stranger.rsplit_once(';').map_or(&stranger[..], |(gist, _)| gist);
            self.strangers_named.borrow_mut().insert(gist.to_owned())
        });
        strangers
    }
}

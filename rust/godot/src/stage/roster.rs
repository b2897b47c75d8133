//! Which node stands for which entity.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

use godot::prelude::*;
use wagtongue_story::{EntityId, Rejected, TypeId};

use super::Stage;
use super::announce::Item;
use crate::scene::{self, Body};
use crate::script::{check_thread, defer_to_main_thread, live, mistake, packed, unpacked};

/// All that a brain or an entity node knows of the simulation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seat {
    pub world: InstanceId,
    pub id: EntityId,
    /// Whether the entity leaves when the node is freed, as one with no id of its own does.
    pub is_transient: bool,
    /// Ids mean nothing once another save is loaded.
    era: u32,
}

impl Seat {
    pub fn stage(self) -> Result<Rc<Stage>, Rejected> {
        let stage = Some(Stage::of(self.world)?).filter(|stage| self.is_on(stage));
        stage.ok_or_else(|| mistake("it was out of the tree when a save was loaded; add it again"))
    }

    pub fn is_on(self, stage: &Stage) -> bool {
        (self.world, self.era) == (stage.world, stage.era)
    }

    /// The node has left the tree.
    pub fn step_out(self, node: InstanceId) {
        if let Ok(stage) = self.stage() {
            stage.detach(self.id, node);
        }
    }

    /// The node is being freed, or now stands for something else.
    pub fn give_up(self, node: InstanceId) {
        if check_thread().is_err() {
            return defer_to_main_thread(move || self.give_up(node));
        }
        let Ok(stage) = self.stage() else { return };
        stage.detach(self.id, node);
        if self.is_transient && stage.node_of(self.id).is_none() {
            // It may have been removed already.
            stage.change(|simulation| simulation.remove(self.id)).ok();
            stage.announce_later();
        }
    }
}

#[derive(Default)]
pub(super) struct Roster {
    /// Only nodes that are in the tree.
    pub nodes: HashMap<EntityId, InstanceId>,
    pub players: BTreeSet<EntityId>,
    /// The declared places and objects that a node has given its starting values.
    pub furnished: BTreeSet<EntityId>,
    /// Entities from a save that have no id of their own and no node yet, by their node's path.
    pub unclaimed: BTreeMap<String, EntityId>,
    /// Whether nodes are rejoining after a load, when the save says where things are.
    pub is_loading: bool,
    /// Steps are numbered, and announced, in the order that they begin.
    pub last_step_announced: u64,
}

impl Stage {
    pub fn seat(&self, id: EntityId, is_transient: bool) -> Seat {
        Seat { world: self.world, id, is_transient, era: self.era }
    }

    pub fn node_of(&self, id: EntityId) -> Option<InstanceId> {
        self.roster.borrow().nodes.get(&id).copied()
    }

    pub(super) fn brain_of(&self, id: EntityId) -> Option<InstanceId> {
        self.node_of(id).filter(|_| self.is_character(id))
    }

    pub(super) fn body_of(&self, id: EntityId) -> Option<Body> {
        Body::holding(&live(self.node_of(id)?)?)
    }

    pub fn is_character(&self, id: EntityId) -> bool {
        self.truth(|world| world.is(id, TypeId::CHARACTER))
    }

    /// Checks that no other node stands for an entity. One that is about to be freed gives way.
    pub fn check_vacant(&self, id: EntityId, node: &Gd<Node>) -> Result<(), Rejected> {
        match self.node_of(id).and_then(live::<Node>) {
            Some(other) if other != *node && scene::is_staying(&other) => Err(mistake(format!(
                "the id `{}` is taken by {}; give each node its own",
                self.id_text(id),
                scene::describe(&other)
            ))),
            _ => Ok(()),
        }
    }

    /// Whether an entity is one of the storyworld's own, and has never had a node.
    pub fn is_unfurnished(&self, id: EntityId) -> bool {
        self.rules.declared.get(id).is_some() && !self.roster.borrow().furnished.contains(&id)
    }

    /// Whether the scene has laid out any of the storyworld's places or objects. It has no ground
    /// for a second settlement then, unless the game asks for one.
    pub fn has_scenery(&self) -> bool {
        !self.roster.borrow().furnished.is_empty()
    }

    pub fn attach_entity(&self, id: EntityId, node: InstanceId) {
        let furnished = self.is_unfurnished(id).then_some(id);
        let mut roster = self.roster.borrow_mut();
        roster.nodes.insert(id, node);
        roster.furnished.extend(furnished);
    }

    pub fn attach_brain(&self, id: EntityId, brain: &Gd<Node>) {
        if let Some(earlier) = self.node_of(id) {
            self.detach(id, earlier);
        }
        self.roster.borrow_mut().nodes.insert(id, brain.instance_id());
        if self.note_if_player(id) {
            self.return_player(id);
            self.sync_bodies([id]);
        }
        self.bring_body_to_character(id);
        self.queue.push(Item::Signal(brain.clone().upcast(), "joined", Vec::new()));
        let announced = self.roster.borrow().last_step_announced;
        if let Some(step) = self.current_step(id).filter(|step| step.id.number <= announced) {
            self.queue.push(Item::Resumed(step));
        }
    }

    /// Follows the body of a character that is a player and has a node. Returns whether it is one.
    pub fn note_if_player(&self, who: EntityId) -> bool {
        let is_followed =
            self.node_of(who).is_some() && self.truth(|world| world.is(who, TypeId::PLAYER));
        let players = &mut self.roster.borrow_mut().players;
        _ = if is_followed { players.insert(who) } else { players.remove(&who) };
        is_followed
    }

    /// Whether nodes are rejoining after a load.
    pub fn is_loading(&self) -> bool {
        self.roster.borrow().is_loading
    }

    /// Gives an entity a name or, for an empty one, the name that it would have joined with.
    pub fn rename(&self, id: EntityId, name: &str, node: &Gd<Node>) {
        let declared = || self.read(|simulation| simulation.declared_name(id).map(str::to_owned));
        let name = Some(name.to_owned()).filter(|name| !name.is_empty()).or_else(declared);
        let name = name.or_else(|| scene::body_name(node)).unwrap_or_else(|| self.id_text(id));
        self.change(|simulation| simulation.rename(id, &name));
    }

    /// The names of the types that an entity has besides the storyworld's and its stereotype's.
    /// Those of `listed` that it has come first.
    pub fn types_to_list(&self, id: EntityId, listed: &PackedStringArray) -> PackedStringArray {
        self.read(|simulation| {
            let (types, added) = (&self.rules.types, simulation.added_types(id));
            let mut names = unpacked(listed);
            names.retain(|name| types.find(name).is_some_and(|of| simulation.world().is(id, of)));
            // The later of two types is the narrower, and brings the other with it.
            for &of in added.iter().rev() {
                let mut named = names.iter().filter_map(|name| types.find(name));
                if !named.any(|named| self.rules.lineage(named).any(|above| above == of)) {
                    names.push(types.name(of).to_owned());
                }
            }
            packed(names)
        })
    }

    /// Lets an entity carry on without its node.
    fn detach(&self, id: EntityId, node: InstanceId) {
        if self.node_of(id) != Some(node) {
            return;
        }
        if let Some(step) = self.current_step(id) {
            self.end_walk(step.id);
            self.change(|simulation| simulation.unclaim(step.id));
        }
        let mut roster = self.roster.borrow_mut();
        roster.nodes.remove(&id);
        roster.players.remove(&id);
    }

    pub fn remove_character(&self, id: EntityId) -> Result<(), Rejected> {
        if !self.is_character(id) {
            return Err(mistake("only a character can be removed"));
        }
        self.change(|simulation| simulation.remove(id))?;
        self.queue.push(Item::Departed(id));
        self.announce();
        Ok(())
    }

    pub(super) fn forget(&self, id: EntityId) {
        // A handler may have brought one of the cast back already.
        if let Some(node) = self.node_of(id).filter(|_| self.truth(|it| it.entity(id).is_none())) {
            self.detach(id, node);
        }
    }
}

//! What brains and entity nodes do alike in taking and leaving a seat in a world.

use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use wagtongue_story::{EntityId, Newcomer, Rejected, Simulation, Text};

use super::{Mistakes, NodeKind, Seat, saved_nodes, worlds};
use crate::arguments::entities;
use crate::brain::NpcBrain;
use crate::entity::NpcEntity;
use crate::files::problem_lines;
use crate::scene::{body_name, describe, is_editor, is_staying};
use crate::script::{attempt, live, may_use, mistake, packed, unpacked};
use crate::stage::Stage;
use crate::world::NpcWorld;

#[derive(Clone, Copy, Default)]
pub struct Membership {
    /// It is kept outside the tree, so that a node that comes back is the same entity.
    pub seat: Option<Seat>,
    /// Whether the node is in the tree and has yet to join.
    pub is_due: bool,
    /// The world that the node's `world` property names.
    pub named_world: Option<InstanceId>,
}

impl Membership {
    pub fn notice(&mut self, kind: NodeKind, node: InstanceId, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                self.is_due = !is_editor();
                super::wait_to_join(kind, node);
            }
            NodeNotification::EXIT_TREE => {
                self.is_due = false;
                self.seat.into_iter().for_each(|seat| seat.step_out(node));
            }
            NodeNotification::PREDELETE => {
                self.is_due = false;
                self.seat.take().into_iter().for_each(|seat| seat.give_up(node));
            }
            _ => {}
        }
    }

    /// The seat of a node that has nothing left to do to join.
    pub fn settled(self) -> Result<Seat, Rejected> {
        match self.seat {
            Some(seat) => Ok(seat),
            None if is_editor() => Err(NpcWorld::why_not_started()),
            None => Err(mistake("the node has not joined a world; add it to the tree first")),
        }
    }

    /// The stage to join. A node that is moved out from under its world stays in it.
    pub fn stage_for(self, node: &Gd<Node>) -> Result<Rc<Stage>, Mistakes> {
        let known = worlds::chosen(node, self.named_world).or_else(|| live(self.seat?.world));
        let world = known.map_or_else(|| worlds::find_or_make(node, None), Ok);
        let mut world = world.map_err(|why| blame(node, &why))?;
        worlds::settle_scale(&mut world, node);
        NpcWorld::start(&world).ok_or_else(Mistakes::new)
    }

    /// The seat of an entity that is in the world already, which the node would stand for.
    pub fn existing(self, stage: &Stage, node: &Gd<Node>, key: &str) -> Option<Seat> {
        if key.is_empty() {
            let is_there = |seat: &Seat| stage.truth(|world| world.entity(seat.id).is_some());
            let own = self.seat.filter(|seat| seat.is_transient && seat.is_on(stage));
            own.or_else(|| saved_nodes::claim(stage, node)).filter(is_there)
        } else {
            let id = stage.truth(|world| world.find(key))?;
            Some(Seat::on(stage, id, false))
        }
    }

    /// Whether this thread may use the node. If not, that is logged.
    pub fn may_use(self, call: &str) -> bool {
        may_use(call, self.is_due || self.seat.is_some())
    }

    /// The entity that the node stands for, with its stage.
    pub fn joined(self) -> Option<(Rc<Stage>, EntityId)> {
        self.seat.and_then(|seat| Some((seat.stage().ok()?, seat.id)))
    }

    /// For setters, which borrow the node and so cannot emit. Returns false for a mistake.
    pub fn change_if_joined(
        self,
        call: &str,
        order: impl FnOnce(&Stage, EntityId) -> Result<(), Rejected>,
    ) -> bool {
        if !self.may_use(call) {
            return false;
        }
        let Some((stage, id)) = self.joined() else { return true };
        let done = attempt(call, || order(&stage, id));
        stage.announce_later();
        done.is_some()
    }

    /// Refuses a value that is read only when an entity is made. Outside the tree, the node may
    /// be on its way to standing for another.
    pub fn may_set_start(self, call: &str, node: &Gd<Node>, remedy: &str) -> bool {
        self.change_if_joined(call, |_, _| match node.is_inside_tree() {
            true => {
                Err(mistake(format!("it is a starting value, and the node has joined; {remedy}")))
            }
            false => Ok(()),
        })
    }

    /// Has the node stand for whatever has its new id.
    pub fn follow_id(&mut self, kind: NodeKind, node: &Gd<Node>, key: &str) {
        let is_same =
            self.joined().is_some_and(|(stage, id)| entities::known_id(&stage, key) == Some(id));
        match &mut self.seat {
            Some(seat) if is_same => seat.is_transient = false,
            _ => self.join_again(kind, node),
        }
    }

    /// Has the node move to the world that it now names.
    pub fn name_world(&mut self, kind: NodeKind, node: &Gd<Node>, world: Option<InstanceId>) {
        self.named_world = world;
        let chosen = self.seat.and_then(|_| worlds::chosen(node, world));
        if chosen.zip(self.seat).is_some_and(|(world, seat)| world.instance_id() != seat.world) {
            self.join_again(kind, node);
        }
    }

    fn join_again(&mut self, kind: NodeKind, node: &Gd<Node>) {
        let Some(seat) = self.seat.take() else { return };
        seat.give_up(node.instance_id());
        if node.is_inside_tree() && !self.is_due {
            self.notice(kind, node.instance_id(), NodeNotification::ENTER_TREE);
        }
    }

    /// Takes a seat, and gives up any other.
    pub fn take(&mut self, seat: Seat, node: InstanceId) {
        let is_another = |old: &Seat| (old.world, old.id) != (seat.world, seat.id);
        self.seat.replace(seat).filter(is_another).into_iter().for_each(|old| old.give_up(node));
        self.is_due = false;
    }
}

/// Reads or changes the membership of a brain or an entity node.
pub fn with<T>(node: InstanceId, act: impl FnOnce(&mut Membership, NodeKind) -> T) -> Option<T> {
    match live::<NpcBrain>(node) {
        Some(mut brain) => Some(act(&mut brain.bind_mut().membership, NodeKind::Brain)),
        None => Some(act(&mut live::<NpcEntity>(node)?.bind_mut().membership, NodeKind::Object)),
    }
}

/// Adds a new entity, named after its body if nothing else names it.
pub fn admit(stage: &Stage, node: &Gd<Node>, mut newcomer: Newcomer) -> Result<Seat, Mistakes> {
    if let Some(name) = body_name(node)
        && !stage.read(|simulation| simulation.is_named(&newcomer))
    {
        newcomer.sheet.name = Some(Text::given(&name, &newcomer.origin));
    }
    let id = stage.change(|simulation| join(simulation, &newcomer))?;
    Ok(Seat::on(stage, id, newcomer.id.is_none()))
}

/// Checks that no other node stands for an entity. One that is about to be freed gives way.
pub fn check_vacant(stage: &Stage, id: EntityId, node: &Gd<Node>) -> Result<(), Mistakes> {
    match stage.roster.node_of(id).and_then(live::<Node>) {
        Some(other) if other != *node && is_staying(&other) => {
            let (id, other) = (stage.id_text(id), describe(&other));
            let why = format!("the id `{id}` is taken by {other}; give each node its own");
            Err(blame(node, &mistake(why)))
        }
        _ => Ok(()),
    }
}

/// Gives an entity a name or, for an empty one, the name that it would have joined with.
pub fn rename(stage: &Stage, id: EntityId, name: &str, node: &Gd<Node>) {
    let declared = || stage.read(|simulation| simulation.declared_name(id).map(str::to_owned));
    let name = Some(name.to_owned()).filter(|name| !name.is_empty()).or_else(declared);
    let name = name.or_else(|| body_name(node)).unwrap_or_else(|| stage.id_text(id));
    stage.change(|simulation| simulation.rename(id, &name));
}

/// The names of the types that an entity has besides the storyworld's and its stereotype's.
/// Those of `listed` that it has come first.
pub fn types_to_list(stage: &Stage, id: EntityId, listed: &PackedStringArray) -> PackedStringArray {
    stage.read(|simulation| {
        let (types, added) = (&stage.rules.types, simulation.added_types(id));
        let mut names = unpacked(listed);
        names.retain(|name| types.find(name).is_some_and(|of| simulation.world().is(id, of)));
        // The later of two types is the narrower, and brings the other with it.
        for &of in added.iter().rev() {
            let mut named = names.iter().filter_map(|name| types.find(name));
            if !named.any(|named| stage.rules.lineage(named).any(|above| above == of)) {
                names.push(types.name(of).to_owned());
            }
        }
        packed(names)
    })
}

pub fn join(simulation: &mut Simulation, newcomer: &Newcomer) -> Result<EntityId, Mistakes> {
    simulation.join(newcomer).map_err(|problems| problem_lines(&problems))
}

pub fn blame(node: &Gd<Node>, why: &Rejected) -> Mistakes {
    vec![format!("{}: {why}", describe(node))]
}

/// Why a call cannot go on, when its node could not join.
pub fn refusal(mistakes: Mistakes) -> Rejected {
    if mistakes.is_empty() {
        return NpcWorld::why_not_started();
    }
    mistake(format!("the node could not join its world:\n{}", mistakes.join("\n")))
}

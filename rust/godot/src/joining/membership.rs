//! What brains and entity nodes do alike in taking and leaving a seat in a world.

use std::rc::Rc;

use godot::classes::notify::NodeNotification as Notification;
use godot::prelude::*;
use wagtongue_story::{EntityId, Newcomer, Rejected, Simulation, Text, TypeId, unknown};

use super::identity::Identity;
use super::positions::Standing;
use super::{Mistakes, NodeKind, Parting, Seat, Tie, worlds};
use crate::arguments::entities;
use crate::brain::NpcBrain;
use crate::entity::NpcEntity;
use crate::files::problem_lines;
use crate::mover::Mover;
use crate::scene::placement::{self, Placement, Surroundings};
use crate::scene::{Body, body_name, describe, is_editor, is_staying};
use crate::script::{attempt, check_thread, live, may_use, mistake, packed, unpacked};
use crate::stage::Stage;
use crate::world::NpcWorld;

/// The values of `when_freed`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum WhenFreed {
    #[default]
    Auto,
    Remove,
    Reset,
}

impl WhenFreed {
    const NAMES: [(&str, Self); 3] =
        [("auto", Self::Auto), ("remove", Self::Remove), ("reset", Self::Reset)];

    pub fn name(self) -> GString {
        Self::NAMES.iter().find(|(_, it)| *it == self).map_or("", |(name, _)| name).into()
    }

    fn named(name: &str) -> Result<Self, Rejected> {
        let found = Self::NAMES.iter().find(|(known, _)| *known == name).map(|(_, it)| *it);
        found.ok_or_else(|| unknown("choice", name, Self::NAMES.map(|(known, _)| known)).into())
    }
}

#[derive(Clone, Default)]
pub struct Membership {
    /// It is kept outside the tree, so that a node that comes back is the same entity.
    pub seat: Option<Seat>,
    /// Whether the node is in the tree and has yet to join.
    pub is_due: bool,
    /// The world that the node's `world` property names.
    pub named_world: Option<InstanceId>,
    pub when_freed: WhenFreed,
    /// Found when the node first enters the tree, before a script can have moved it.
    pub placement: Option<Placement>,
    has_entered: bool,
    /// Found as the node leaves the tree, since by the time it is freed its body has no parent.
    surroundings: Surroundings,
    /// Whether it was queued for deletion before a load or a restart, which freeing it must not undo.
    pub is_doomed_by_earlier_story: bool,
    pub standing: Option<Standing>,
}

impl Membership {
    /// `id` is the one that the node has been given, if any.
    pub fn notice(&mut self, kind: NodeKind, node: &Gd<Node>, id: &GString, what: Notification) {
        match what {
            Notification::ENTER_TREE if is_editor() && id.is_empty() => {
                placement::mark_on_opening(node);
            }
            Notification::EDITOR_PRE_SAVE if id.is_empty() => placement::mark_before_saving(node),
            Notification::ENTER_TREE if !is_editor() => {
                if !std::mem::replace(&mut self.has_entered, true) {
                    self.placement = Placement::of(node);
                }
                self.wait_to_join(kind, node);
            }
            Notification::EXIT_TREE => {
                self.is_due = false;
                let is_passer_by = self.seat.is_some_and(|seat| seat.tie == Tie::PasserBy);
                if is_passer_by || self.when_freed != WhenFreed::Auto {
                    self.surroundings = Surroundings::of(node, self.placement.as_ref());
                }
                self.seat.into_iter().for_each(|seat| seat.step_out(node.instance_id()));
            }
            Notification::PREDELETE => {
                self.is_due = false;
                if let Some(seat) = self.seat.take() {
                    seat.give_up(node.instance_id(), self.parting_when_freed(seat, node));
                }
            }
            _ => {}
        }
    }

    fn wait_to_join(&mut self, kind: NodeKind, node: &Gd<Node>) {
        self.is_due = true;
        super::wait_to_join(kind, node.instance_id());
    }

    fn parting_when_freed(&self, seat: Seat, node: &Gd<Node>) -> Parting {
        let is_alone = node.is_inside_tree()
            || self.surroundings.is_holder_in_tree()
            || self.surroundings.is_body_queued();
        self.parting(seat, is_alone)
    }

    /// The same ahead of time, for a node that will be freed at the end of the frame.
    pub fn parting_when_queued(&self, seat: Seat, node: &Gd<Node>) -> Parting {
        self.parting(seat, Surroundings::of(node, self.placement.as_ref()).is_body_queued())
    }

    /// `is_alone` says that the node or its body is freed, and not a level round it.
    fn parting(&self, seat: Seat, is_alone: bool) -> Parting {
        let is_meant = is_alone && !self.is_doomed_by_earlier_story;
        match (seat.tie, self.when_freed) {
            (Tie::PasserBy, _) | (_, WhenFreed::Reset) if is_meant => Parting::Forgotten,
            (Tie::PasserBy, _) | (_, WhenFreed::Reset) => Parting::Unloaded,
            (_, WhenFreed::Remove) if is_meant => Parting::RemovedForGood,
            _ => Parting::LivesOn,
        }
    }

    /// For a node that now stands for something else. Without an id, nothing could find its entity.
    fn leave(&self, seat: Seat, node: InstanceId) {
        let lives_on = seat.tie == Tie::Id && self.when_freed != WhenFreed::Reset;
        seat.give_up(node, if lives_on { Parting::LivesOn } else { Parting::Forgotten });
    }

    pub fn set_when_freed(&mut self, call: &str, name: &GString) {
        let named = || attempt(call, || WhenFreed::named(&name.to_string()));
        self.when_freed = self.may_use(call).then(named).flatten().unwrap_or(self.when_freed);
    }

    /// The seat of a node that has nothing left to do to join.
    pub fn settled(&self) -> Result<Seat, Rejected> {
        match self.seat {
            Some(seat) => Ok(seat),
            None if is_editor() => Err(NpcWorld::why_not_started()),
            None => Err(mistake("the node has not joined a world; add it to the tree first")),
        }
    }

    /// Notes where the node's body is as it first joins, and gives all that is known of that.
    pub fn note_standing(&mut self, body: &Body) -> Standing {
        *self.standing.get_or_insert_with(|| Standing::at(body))
    }

    /// The stage to join. A node that is moved out from under its world stays in it.
    pub fn stage_for(&self, node: &Gd<Node>) -> Result<Rc<Stage>, Mistakes> {
        let known = worlds::chosen(node, self.named_world).or_else(|| live(self.seat?.world));
        let world = known.map_or_else(|| worlds::find_or_make(node, None), Ok);
        let mut world = world.map_err(|why| blame(node, &why))?;
        worlds::settle_scale(&mut world, node);
        NpcWorld::start(&world).ok_or_else(Mistakes::new)
    }

    /// Whether this thread may use the node. If not, that is logged.
    pub fn may_use(&self, call: &str) -> bool {
        may_use(call, self.is_due || self.seat.is_some())
    }

    /// The entity that the node stands for, with its stage.
    pub fn joined(&self) -> Option<(Rc<Stage>, EntityId)> {
        self.seat.and_then(|seat| Some((seat.stage().ok()?, seat.id.some()?)))
    }

    /// The types that a node lists, as the story has changed them.
    pub fn current_types(&self, listed: &PackedStringArray) -> PackedStringArray {
        let joined = check_thread().ok().and_then(|()| self.joined());
        joined.map_or_else(|| listed.clone(), |(stage, id)| types_to_list(&stage, id, listed))
    }

    /// For setters, which borrow the node and so cannot emit. Returns false for a mistake.
    pub fn change_if_joined(
        &self,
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
    pub fn may_set_start(&self, call: &str, node: &Gd<Node>, remedy: &str) -> bool {
        self.change_if_joined(call, |_, _| match node.is_inside_tree() {
            true => {
                Err(mistake(format!("it is a starting value, and the node has joined; {remedy}")))
            }
            false => Ok(()),
        })
    }

    /// Has the node stand for whatever has its new id.
    pub fn follow_id(&mut self, kind: NodeKind, node: &Gd<Node>, key: &str) {
        let same = self.joined().filter(|(stage, id)| entities::known_id(stage, key) == Some(*id));
        match (&mut self.seat, same) {
            (Some(seat), Some((stage, id))) => {
                seat.tie = Tie::Id;
                stage.identities.keep_for_id(id);
            }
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
        self.leave(seat, node.instance_id());
        if node.is_inside_tree() && !self.is_due {
            self.wait_to_join(kind, node);
        }
    }

    /// Takes a seat, and gives up any in another world.
    pub fn take(&mut self, seat: Seat, node: InstanceId) {
        let is_another = |old: &Seat| old.world != seat.world;
        self.seat
            .replace(seat)
            .filter(is_another)
            .into_iter()
            .for_each(|old| self.leave(old, node));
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
pub fn admit(stage: &Stage, node: &Gd<Node>, mut newcomer: Newcomer) -> Result<EntityId, Mistakes> {
    if let Some(name) = body_name(node)
        && !stage.read(|simulation| simulation.is_named(&newcomer))
    {
        newcomer.sheet.name = Some(Text::given(&name, &newcomer.origin));
    }
    stage.change(|simulation| join(simulation, &newcomer))
}

/// Seats a node whose entity was removed, and tells it so.
pub fn seat_as_removed(stage: &Stage, node: &Gd<Node>, identity: Identity, key: &str) -> Seat {
    let seat = identity.settle(stage, node, None);
    with(node.instance_id(), |membership, _| membership.take(seat, node.instance_id()));
    stage.roster.add_bereft(node.instance_id(), key);
    stage.queue_signal(node.clone().upcast(), "removed", Vec::new());
    seat
}

/// Whether a node's entity is no longer in its world.
pub fn is_removed(seat: Seat) -> Result<bool, Rejected> {
    Ok(seat.stage()?.truth(|world| world.entity(seat.id).is_none()))
}

/// The seat, for a call that needs an entity to have been there.
pub fn occupied(seat: Seat) -> Result<Seat, Rejected> {
    let removed = || mistake("it has been removed from the story; ask `is_removed()` first");
    seat.id.some().map(|_| seat).ok_or_else(removed)
}

/// Where a node's body began, if it is one that a world moves or follows and has gone elsewhere.
pub fn take_first_position(old: &Stage, id: EntityId, node: &Gd<Node>) -> Option<(Body, Vector3)> {
    let body = Body::holding(node)?;
    let standing = with(node.instance_id(), |membership, _| membership.standing.take())??;
    let is_followed =
        old.truth(|world| world.is(id, TypeId::PLAYER)) || Mover::on(body.clone()).is_some();
    (is_followed || standing.last != standing.first).then_some((body, standing.first))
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

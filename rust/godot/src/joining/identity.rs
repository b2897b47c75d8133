//! Which entity a joining node stands for.

use godot::prelude::*;
use wagtongue_story::{EntityId, PlacedNode, TypeId};

use super::membership::{Membership, WhenFreed};
use super::{Parting, Seat, Tie, leaving};
use crate::brain::NpcBrain;
use crate::scene::addresses::{has_unnamed_parent, without_made_up_names};
use crate::scene::is_staying;
use crate::scene::placement::{BETWEEN_MARKS, Placement};
use crate::script::live;
use crate::stage::{Loan, Stage};

/// The address of a spawned player, who needs no name while it is the only one.
pub const PLAYER: &str = ":player";
/// Goes before a path from a save of format 1, which did not tell spawned nodes from placed ones.
pub const ANY_NODE_AT: &str = ":path:";

pub enum Found {
    Entity(EntityId),
    /// It was removed, and stays so.
    Removed,
    Nothing,
}

/// A spawner's mark on its nodes. They show an entity that exists, and never make one.
const ONLY_SHOWS: &str = "_npc_only_shows";

/// How a node is known, with the entity that goes by that.
pub struct Identity {
    pub found: Found,
    tie: Tie,
    placed: Option<PlacedNode>,
    /// What the identity led to, which may have left the world.
    earlier: Option<EntityId>,
    /// Whether the node was there before a load, and would take the saved entity away with it.
    is_borrowing: bool,
}

impl Identity {
    pub fn of(stage: &Stage, node: &Gd<Node>, membership: &Membership, key: &str) -> Self {
        // A script that spawns a removed character wants it back. A level or a load does not.
        let predates_load = stage.roster.is_loading() || membership.is_doomed_by_earlier_story;
        let resets = membership.when_freed == WhenFreed::Reset;
        let stays_removed = predates_load || (membership.placement.is_some() && !resets);
        let resets_too_late = resets && membership.is_doomed_by_earlier_story;
        // The level may have come again before Godot has freed what was taken from it.
        let catch_up = |id: EntityId| {
            let is_another = stage.roster.latest_node_of(id) != Some(node.instance_id());
            if stays_removed
                && is_another
                && leaving::coming_parting(stage, id) == Some(Parting::RemovedForGood)
            {
                stage.remove(id, true).ok();
            }
        };
        if !key.is_empty() {
            stage.truth(|world| world.find(key)).into_iter().for_each(catch_up);
            let found = stage.truth(|world| match world.find(key) {
                Some(id) => Found::Entity(id),
                None if stays_removed && world.was_removed(key) => Found::Removed,
                None if node.has_meta(ONLY_SHOWS) => Found::Removed,
                None => Found::Nothing,
            });
            let is_borrowing = resets_too_late;
            return Self { found, tie: Tie::Id, placed: None, earlier: None, is_borrowing };
        }
        let mut placed = membership.placement.as_ref().map(|it| placed_node(stage, it));
        let own = membership.seat.filter(|seat| seat.tie != Tie::Id && seat.is_on(stage));
        let earlier = (own.and_then(|seat| seat.id.some()))
            .or_else(|| stage.identities.unclaimed.borrow().of_node(node.instance_id()))
            .or_else(|| by_placement(stage, node, membership, placed.as_ref()?))
            .or_else(|| by_address(stage, node))
            .filter(|&id| is_of_its_kind(stage, node, id));
        // Two instances of a scene that nothing tells apart cannot both be found again.
        placed.take_if(|placed| {
            let others = stage.identities.placed.borrow().like(placed);
            others.iter().any(|it| Some(it.entity) != earlier && is_same_instance(it, placed))
        });
        earlier.into_iter().for_each(catch_up);
        let found = match earlier {
            Some(id) if stage.truth(|world| world.entity(id).is_some()) => Found::Entity(id),
            Some(_) if stays_removed => Found::Removed,
            _ => Found::Nothing,
        };
        let tie = if placed.is_some() { Tie::Placement } else { Tie::PasserBy };
        let is_borrowing = resets_too_late || (predates_load && !resets && tie == Tie::PasserBy);
        Self { found, tie, placed, earlier, is_borrowing }
    }

    /// Ties the node to an entity, or with none to the one that was removed.
    pub fn settle(self, stage: &Stage, node: &Gd<Node>, id: Option<EntityId>) -> Seat {
        let identities = &stage.identities;
        if let Found::Entity(id) = self.found {
            stage.latest_load.note_taken(id, node.instance_id());
            if self.is_borrowing {
                let saved = identities.unclaimed.borrow().get(id);
                let passer_by = saved.filter(|_| self.tie == Tie::PasserBy);
                stage.latest_load.lend(id, Loan { node: node.instance_id(), passer_by });
            }
        }
        self.earlier.into_iter().for_each(|earlier| identities.forget(earlier));
        match (id.or(self.earlier), self.placed) {
            (None, _) => {}
            (Some(entity), Some(placed)) => {
                identities.placed.borrow_mut().insert(PlacedNode { entity, ..placed });
            }
            (Some(id), None) if self.tie == Tie::Id => identities.keep_for_id(id),
            (Some(id), None) => _ = identities.spawned.borrow_mut().insert(id, node.instance_id()),
        }
        Seat::on(stage, id.unwrap_or_default(), self.tie)
    }
}

/// What a save knows a spawned node by, or nothing if no name that it has is dependable.
pub fn address_of(stage: &Stage, node: &Gd<Node>) -> Option<String> {
    let brain = node.clone().try_cast::<NpcBrain>().ok();
    let is_player = || brain.is_some_and(|brain| brain.bind().is_marked_as_player());
    stage.addresses.of_spawned(node).or_else(|| is_player().then(|| PLAYER.to_owned()))
}

/// What a save of format 1 knew a node by, if that is dependable.
pub fn old_address(path: &str) -> Option<String> {
    (!has_unnamed_parent(path)).then(|| format!("{ANY_NODE_AT}{}", without_made_up_names(path)))
}

fn by_address(stage: &Stage, node: &Gd<Node>) -> Option<EntityId> {
    if stage.identities.unclaimed.borrow().is_empty() && !stage.latest_load.has_loans() {
        return None;
    }
    let addresses = [address_of(stage, node), old_address(&stage.addresses.path(node))];
    let unclaimed = stage.identities.unclaimed.borrow();
    let is_free =
        |&id: &EntityId| unclaimed.get(id).is_some() || leaving::is_being_returned(stage, id);
    addresses.iter().flatten().filter_map(|address| unclaimed.owner_of(address)).find(is_free)
}

fn placed_node(stage: &Stage, placement: &Placement) -> PlacedNode {
    let level = live::<Node>(placement.level).filter(|level| level.is_inside_tree());
    let (parent, label) = level.map(|it| stage.addresses.of_level(&it)).unwrap_or_default();
    let Placement { scene, marks, .. } = placement.clone();
    PlacedNode { scene, marks, parent, label, ..PlacedNode::default() }
}

fn by_placement(
    stage: &Stage,
    node: &Gd<Node>,
    membership: &Membership,
    placed: &PlacedNode,
) -> Option<EntityId> {
    let mut known = stage.identities.placed.borrow().like(placed);
    if known.is_empty() {
        known = under_other_parents(stage, node, membership.placement.as_ref()?);
    }
    let is_vacant = |other: &&PlacedNode| {
        let holder = stage.roster.node_of(other.entity).and_then(live::<Node>);
        // One that resets takes its entity with it, so the next must not have it.
        holder.is_none_or(|it| !is_staying(&it) && membership.when_freed != WhenFreed::Reset)
            || leaving::is_being_returned(stage, other.entity)
    };
    // A level that has had only one instance may be put anywhere, but two labels are two instances.
    let is_the_only_one = |other: &&PlacedNode| {
        let labels = [&other.label, &placed.label];
        known.len() == 1 && (labels[0] == labels[1] || labels.iter().any(|it| it.is_empty()))
    };
    let same = known.iter().find(|other| is_same_instance(other, placed));
    same.or_else(|| known.iter().find(is_the_only_one)).filter(is_vacant).map(|it| it.entity)
}

/// For a scene that was rearranged with no marks, as in a text editor: what was known of the only
/// body of this name, at a path that is gone.
fn under_other_parents(stage: &Stage, node: &Gd<Node>, placement: &Placement) -> Vec<PlacedNode> {
    let (Some(level), Some(body)) = (live::<Node>(placement.level), node.get_parent()) else {
        return Vec::new();
    };
    let path = |marks: &str| marks.replace(BETWEEN_MARKS, "/");
    let (own, name) = (path(&placement.marks), body.get_name().to_string());
    let placed = stage.identities.placed.borrow();
    let moved = placed.ending_like(&placement.scene, &own).into_iter();
    let moved: Vec<_> = moved.filter(|it| !level.has_node(path(&it.marks).as_str())).collect();
    let is_certain = !moved.is_empty()
        && moved.iter().all(|other| other.marks == moved[0].marks)
        && level.get_path_to(node).to_string() == own
        && level.find_children(name.as_str()).len() == 1;
    if is_certain { moved } else { Vec::new() }
}

fn is_same_instance(one: &PlacedNode, other: &PlacedNode) -> bool {
    (&one.parent, &one.label) == (&other.parent, &other.label)
}

/// A scene may have come to hold a brain where it had an entity node.
fn is_of_its_kind(stage: &Stage, node: &Gd<Node>, id: EntityId) -> bool {
    let is_brain = node.clone().try_cast::<NpcBrain>().is_ok();
    stage.truth(|world| world.entity(id).is_none() || world.is(id, TypeId::CHARACTER) == is_brain)
}

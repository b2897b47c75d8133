//! Brings nodes into their worlds. A node waits between entering the tree and joining, which lets a
//! script finish setting it up, and lets a whole scene join in the right order.

pub mod identity;
pub mod leaving;
pub mod load_report;
pub mod membership;
pub mod positions;
pub mod saved_nodes;
mod seat;
pub mod worlds;

use std::rc::Rc;

use godot::prelude::*;

pub use crate::registry::NodeKind;
pub use seat::{Parting, Seat, Tie};

use crate::brain::NpcBrain;
use crate::entity::NpcEntity;
use crate::message_manager::NpcMessageManager;
use crate::scene::{self, describe, is_editor};
use crate::script::{check_thread, defer_to_main_thread, live};
use crate::stage::Stage;
use crate::world::NpcWorld;
use crate::{mover, registry};

/// Why a node did not join: every mistake, each naming its node or file. There are none to add
/// if the storyworld did not load, since the world has logged those.
pub type Mistakes = Vec<String>;

pub fn wait_to_join(kind: NodeKind, node: InstanceId) {
    if is_editor() {
        return;
    }
    let is_call_booked = registry::with(|it| {
        it.pending_joins.add(kind, node);
        std::mem::replace(&mut it.pending_joins.is_call_booked, true)
    });
    if !is_call_booked {
        defer_to_main_thread(|| {
            registry::with(|it| it.pending_joins.is_call_booked = false);
            join_pending();
        });
    }
}

/// Has every waiting node join, and then emits what follows from that.
pub fn join_pending() {
    join_up_to(NodeKind::World);
}

/// The same for places and objects alone. Other brains may not have had their `_ready` yet.
pub fn join_pending_entities() {
    join_up_to(NodeKind::Object);
}

fn join_up_to(last: NodeKind) {
    if check_thread().is_err() {
        return;
    }
    let mut nodes = registry::with(|it| it.pending_joins.take_up_to(last));
    let mut worlds = nodes.split_off(nodes.partition_point(|(kind, _)| *kind < NodeKind::World));
    let mut stages = Vec::new();
    let mistakes = join_each(&mut nodes, &mut stages);
    join_each(&mut worlds, &mut stages);
    if last == NodeKind::World {
        mistakes.iter().for_each(|mistake| godot_error!("{mistake}"));
    } else {
        // What they lack may be among those who are still waiting.
        nodes.into_iter().for_each(|(kind, node)| wait_to_join(kind, node));
    }
    for stage in stages {
        if last == NodeKind::World {
            let strangers = stage.truth(|world| stage.roster.new_strangers(world));
            strangers.iter().for_each(|stranger| godot_warn!("{stranger}"));
        }
        stage.announce();
    }
}

/// A node may link to one that comes after it, so those that fail try again while others succeed.
fn join_each(nodes: &mut Vec<(NodeKind, InstanceId)>, stages: &mut Vec<Rc<Stage>>) -> Mistakes {
    loop {
        let (before, mut mistakes) = (nodes.len(), Mistakes::new());
        nodes.retain(|&(kind, node)| match join(kind, node) {
            Ok(stage) => {
                let is_new = |stage: &Rc<Stage>| !stages.iter().any(|seen| Rc::ptr_eq(seen, stage));
                stages.extend(stage.filter(is_new));
                false
            }
            Err(more) => {
                mistakes.extend(more);
                true
            }
        });
        if nodes.is_empty() || nodes.len() == before {
            return mistakes;
        }
    }
}

fn join(kind: NodeKind, node: InstanceId) -> Result<Option<Rc<Stage>>, Mistakes> {
    let Some(node) = live::<Node>(node).filter(|node| node.is_inside_tree()) else {
        return Ok(None);
    };
    Ok(match kind {
        NodeKind::Place | NodeKind::Object => NpcEntity::join(node.cast())?.stage().ok(),
        NodeKind::Brain => NpcBrain::join(node.cast())?.stage().ok(),
        NodeKind::Mover => join_mover(&node),
        NodeKind::MessageManager => NpcMessageManager::listen(&node.clone().cast())
            .map_err(|why| vec![format!("{}: {why}", describe(&node))])?,
        NodeKind::World => NpcWorld::open(&node.cast()),
    })
}

/// Tells the world of a mover that has entered the tree, in case its brain is there already.
fn join_mover(mover: &Gd<Node>) -> Option<Rc<Stage>> {
    mover::warn_if_misplaced(mover);
    let brain = scene::child_of_class::<NpcBrain>(&mover.get_parent()?)?;
    let (stage, who) = brain.bind().membership.joined()?;
    stage.attach_mover(who);
    Some(stage)
}

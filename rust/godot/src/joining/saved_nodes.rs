//! What a save keeps of the scene, and how the nodes of a stage move to one that was loaded.

use godot::prelude::*;
use wagtongue_story::{EntityId, Scene};

use super::{Seat, membership};
use crate::script::live;
use crate::stage::Stage;

pub fn record(stage: &Stage) -> Scene {
    let unclaimed = stage.roster.unclaimed.borrow();
    let unclaimed = unclaimed.iter().map(|(path, id)| (*id, path.clone()));
    let seated = transients(stage).into_iter().map(|(id, node)| (id, path_of(stage, &node)));
    Scene {
        message_log: stage.messages.latest(),
        node_paths: unclaimed.chain(seated).collect(),
        furnished: stage.roster.furnished.borrow().iter().copied().collect(),
    }
}

/// Gives a loaded stage its record, and has the nodes of the one before it wait to join it.
pub fn restore(old: &Stage, next: &Stage, scene: Scene) {
    next.messages.add(scene.message_log);
    next.roster.furnished.replace(scene.furnished.into_iter().collect());
    next.roster.unclaimed.replace(scene.node_paths.into_iter().map(|it| (it.1, it.0)).collect());
    let give = |node: &Gd<Node>, seat| {
        membership::with(node.instance_id(), |membership, _| membership.seat = Some(seat))
    };
    let mut pathless = transients(old);
    pathless.retain(|(_, node)| claim(next, node).and_then(|it| give(node, it)).is_none());
    // Godot makes up the names of unnamed nodes afresh in each run. Ids are made up alike.
    for (id, node) in pathless {
        let saved = next.truth(|world| world.find(&old.id_text(id)));
        let mut unclaimed = next.roster.unclaimed.borrow_mut();
        if let Some((_, id)) = unclaimed.extract_if(.., |_, id| Some(*id) == saved).next() {
            give(&node, Seat::on(next, id, true));
        }
    }
    for (_, node) in old.roster.all() {
        membership::with(node, |membership, kind| {
            membership.is_due = true;
            super::wait_to_join(kind, node);
        });
    }
}

/// The seat of the saved entity whose node had the same path as this one.
pub fn claim(stage: &Stage, node: &Gd<Node>) -> Option<Seat> {
    if stage.roster.unclaimed.borrow().is_empty() {
        return None;
    }
    let id = stage.roster.unclaimed.borrow_mut().remove(&path_of(stage, node))?;
    stage.roster.node_of(id).is_none().then(|| Seat::on(stage, id, true))
}

/// The entities that have no id of their own, with their nodes.
fn transients(stage: &Stage) -> Vec<(EntityId, Gd<Node>)> {
    let is_transient = |node| membership::with(node, |it, _| Some(it.seat?.is_transient));
    let nodes = stage.roster.all().into_iter();
    let nodes = nodes.filter(|(_, node)| is_transient(*node) == Some(Some(true)));
    nodes.filter_map(|(id, node)| Some((id, live(node)?))).collect()
}

/// From the world, so that it does not matter where in the tree a game puts its level.
fn path_of(stage: &Stage, node: &Gd<Node>) -> String {
    let world = live::<Node>(stage.world).filter(|world| world.is_inside_tree());
    world.map_or_else(|| node.get_path(), |world| world.get_path_to(node)).to_string()
}

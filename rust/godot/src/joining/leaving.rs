//! Nodes that are queued for deletion. Godot frees them at the end of the frame, and a save, a load
//! or a change of scene may come first.

use godot::prelude::*;
use wagtongue_story::{EntityId, Scene, Simulation};

use super::{Parting, membership};
use crate::scene::is_doomed;
use crate::script::{frame, live};
use crate::stage::Stage;

/// What is about to become of an entity, if its node is queued for deletion or is under one that is.
pub fn coming_parting(stage: &Stage, id: EntityId) -> Option<Parting> {
    let node = live::<Node>(stage.roster.latest_node_of(id)?).filter(is_doomed)?;
    membership::with(node.instance_id(), |membership, _| {
        let seat = membership.seat.filter(|seat| seat.id == id && seat.is_on(stage))?;
        Some(membership.parting_when_queued(seat, &node))
    })?
}

/// Whether the node that has borrowed an entity from a load is about to give it back.
pub fn is_being_returned(stage: &Stage, id: EntityId) -> bool {
    stage.latest_load.loan_of(id).is_some() && coming_parting(stage, id) == Some(Parting::Unloaded)
}

/// Takes out of a save the entities that are about to go with their nodes. If there are any, it
/// gives a copy of the story without them, since saving must not change the one that is running.
pub fn leave_out(stage: &Stage, scene: &mut Scene) -> Option<Simulation> {
    let mut copy = None;
    for id in stage.roster.ever_shown() {
        let is_for_good = match coming_parting(stage, id) {
            Some(Parting::RemovedForGood) => true,
            Some(Parting::Forgotten) => false,
            _ => continue,
        };
        let story = copy.get_or_insert_with(|| stage.read(Simulation::clone));
        // It may have been removed already.
        _ = if is_for_good { story.remove(id) } else { story.remove_and_forget(id) };
        story.take_notices();
        scene.layout.retain(|it| it.entity != id);
        scene.player_levels.retain(|it| it.entity != id);
        scene.facings.retain(|it| it.entity != id);
        scene.spots.retain(|it| it.entity != id && it.place != id);
        scene.briefly_held.retain(|who| *who != id);
        if !is_for_good {
            scene.placed.retain(|it| it.entity != id);
            scene.spawned.retain(|it| it.entity != id);
        }
    }
    copy
}

/// Has nodes that were doomed in an earlier story join this one after all, if a script takes them
/// out from under what is being freed.
pub fn join_if_spared(mut nodes: Vec<InstanceId>) {
    if nodes.is_empty() {
        return;
    }
    frame::in_next_frame(move || {
        nodes.retain(|&node| {
            let is_still_doomed = live(node).is_some_and(|node| is_doomed(&node));
            if !is_still_doomed {
                membership::with(node, |membership, kind| {
                    membership.is_doomed_by_earlier_story = false;
                    if membership.is_due {
                        super::wait_to_join(kind, node);
                    }
                });
            }
            is_still_doomed
        });
        join_if_spared(nodes);
    });
}

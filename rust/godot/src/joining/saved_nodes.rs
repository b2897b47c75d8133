//! What a save keeps of the scene, and how the nodes of a stage move to the one that follows it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use godot::classes::{ResourceLoader, ResourceUid};
use godot::prelude::*;
use wagtongue_story::{EntityId, PlacedNode, Scene, Simulation, SpawnedNode};

use super::identity::{address_of, old_address};
use super::{Tie, membership};
use crate::script::live;
use crate::stage::Stage;

/// Godot numbers its objects afresh in each run of a game.
static THIS_RUN: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));

pub fn record(stage: &Stage) -> Scene {
    let identities = &stage.identities;
    let mut uids = BTreeMap::new();
    let placed = identities.placed.borrow().all().cloned().collect::<Vec<_>>();
    let placed = placed.into_iter().map(|node| {
        let scene_uid = uids.entry(node.scene.clone()).or_insert_with(|| uid_of(&node.scene));
        PlacedNode { scene_uid: scene_uid.clone(), ..node }
    });
    let spawned = identities.spawned.borrow().clone().into_iter().map(|(entity, node)| {
        let address = live(node).and_then(|node| address_of(stage, &node)).unwrap_or_default();
        SpawnedNode { entity, address, run: *THIS_RUN, node: node.to_i64() }
    });
    let mut spawned: Vec<_> = spawned.collect();
    spawned.extend(unclaimed(stage));
    Scene {
        message_log: stage.messages.latest(),
        node_paths: Vec::new(),
        placed: placed.collect(),
        spawned,
        furnished: stage.roster.furnished.borrow().iter().copied().collect(),
        layout: stage.layout.all(),
        briefly_held: stage.roster.briefly_held.borrow().iter().copied().collect(),
    }
}

/// Gives a loaded stage its record, before the nodes of the one before it join it.
pub fn restore(old: &Stage, next: &Stage, scene: Scene) {
    next.messages.add(scene.message_log);
    next.roster.furnished.replace(scene.furnished.into_iter().collect());
    scene.layout.into_iter().for_each(|laid_out| next.layout.insert(laid_out));
    for node in scene.placed {
        let scene = file_of(&node.scene_uid).unwrap_or_else(|| node.scene.clone());
        next.identities.placed.borrow_mut().insert(PlacedNode { scene, ..node });
    }
    let nodes = nodes_without_ids(old);
    let spawned = scene.spawned.into_iter().chain(of_format_1(old, next, &nodes, scene.node_paths));
    for saved in spawned.collect::<Vec<_>>() {
        let node = InstanceId::try_from_i64(saved.node).filter(|_| saved.run == *THIS_RUN);
        next.identities.unclaimed.borrow_mut().insert(saved, node);
    }
    doubt_shared_addresses(next, &nodes);
    next.truth(|world| next.roster.await_players(world));
    next.change(|simulation| {
        scene.briefly_held.into_iter().for_each(|who| _ = simulation.set_held(who, false));
        Simulation::forget_scripts(simulation);
    });
}

/// Has the nodes of a stage that has closed wait to join their world again.
pub fn rejoin(old: &Stage) {
    for node in old.truth(|world| old.roster.nodes_to_hand_over(world)) {
        membership::with(node, |membership, kind| {
            membership.is_due = true;
            super::wait_to_join(kind, node);
        });
    }
}

/// A line for each saved entity that should have found a node, and whether that looks like a loss:
/// a node that may have been its own has started afresh. `saved` is all that the save held.
pub fn report(stage: &Stage, saved: &HashSet<EntityId>) -> (Vec<String>, bool) {
    let who = |id| format!("`{}` ({})", stage.id_text(id), stage.display_name(id));
    let is_alive = |id| stage.truth(|world| world.entity(id).is_some());
    let spawned = unclaimed(stage).into_iter().filter(|it| is_alive(it.entity));
    let mut lines: Vec<_> = spawned
        .map(|it| format!("{} had no id, and no node is certainly its own", who(it.entity)))
        .collect();
    let placed = stage.identities.placed.borrow();
    let is_new = |id: &EntityId| !saved.contains(id) && is_alive(*id);
    let has_newcomers = stage.identities.spawned.borrow().keys().any(is_new)
        || placed.all().any(|it| is_new(&it.entity));
    // Those of other levels are only away.
    let changed: BTreeSet<_> =
        placed.all().filter(|it| is_new(&it.entity)).map(|it| &it.scene).collect();
    let lost = placed.all().filter(|it| changed.contains(&it.scene) && is_alive(it.entity));
    let lost = lost.filter(|it| stage.roster.node_of(it.entity).is_none());
    lines.extend(lost.map(|it| format!("{} has no node in {}", who(it.entity), it.scene)));
    let is_a_loss = has_newcomers && !lines.is_empty();
    (lines, is_a_loss)
}

/// One that was removed matters only to the very node that it had.
fn unclaimed(stage: &Stage) -> Vec<SpawnedNode> {
    let matters = |saved: &&SpawnedNode| {
        let node = InstanceId::try_from_i64(saved.node).filter(|_| saved.run == *THIS_RUN);
        stage.truth(|world| world.entity(saved.entity).is_some())
            || node.is_some_and(InstanceId::lookup_validity)
    };
    stage.identities.unclaimed.borrow().all().filter(matters).cloned().collect()
}

fn nodes_without_ids(stage: &Stage) -> Vec<(EntityId, Gd<Node>)> {
    let tie = |node| membership::with(node, |it, _| Some(it.seat?.tie)).flatten();
    let nodes = stage.roster.all().into_iter().filter(|(_, node)| tie(*node) != Some(Tie::Id));
    nodes.filter_map(|(id, node)| Some((id, live(node)?))).collect()
}

fn doubt_shared_addresses(stage: &Stage, nodes: &[(EntityId, Gd<Node>)]) {
    if stage.identities.unclaimed.borrow().is_empty() {
        return;
    }
    let mut seen = HashSet::new();
    for (_, node) in nodes {
        let addresses = [address_of(stage, node), old_address(&stage.addresses.path(node))];
        for address in addresses.into_iter().flatten().filter(|it| !seen.insert(it.clone())) {
            stage.identities.unclaimed.borrow_mut().doubt(&address);
        }
    }
}

/// Format 1 has only paths, and ids that were made up in the order of joining. Where the paths say
/// nothing, the ids are trusted if they are the very same ones, so that nobody has come or gone.
fn of_format_1(
    old: &Stage,
    next: &Stage,
    nodes: &[(EntityId, Gd<Node>)],
    paths: Vec<(EntityId, String)>,
) -> Vec<SpawnedNode> {
    if paths.is_empty() {
        return Vec::new();
    }
    let saved = paths.into_iter().map(|(id, path)| (id, old_address(&path), next.id_text(id)));
    let saved: Vec<_> = saved.collect();
    let here = nodes.iter().map(|(id, node)| {
        (node.instance_id(), old_address(&old.addresses.path(node)), old.id_text(*id))
    });
    let (unsure, unsure_nodes) = (unsure_of(&saved), unsure_of(&here.collect::<Vec<_>>()));
    let is_same_cast = unsure.keys().eq(unsure_nodes.keys());
    let record = |(entity, address, key): (EntityId, Option<String>, String)| {
        let node = unsure_nodes.get(&key).filter(|_| is_same_cast).map_or(0, |it| it.to_i64());
        SpawnedNode { entity, address: address.unwrap_or_default(), run: *THIS_RUN, node }
    };
    saved.into_iter().map(record).collect()
}

/// Those with no address of their own, by their made-up ids.
fn unsure_of<T: Copy>(all: &[(T, Option<String>, String)]) -> BTreeMap<String, T> {
    let mut counts = BTreeMap::<_, usize>::new();
    all.iter().for_each(|(_, address, _)| *counts.entry(address).or_default() += 1);
    let unsure = all.iter().filter(|(_, address, _)| address.is_none() || counts[address] > 1);
    unsure.map(|(it, _, key)| (key.clone(), *it)).collect()
}

/// It lets a scene's file be moved or renamed. It is empty where Godot cannot tell it.
fn uid_of(file: &str) -> String {
    let uid = ResourceLoader::singleton().get_resource_uid(file);
    let uids = ResourceUid::singleton();
    if uids.has_id(uid) { uids.id_to_text(uid).to_string() } else { String::new() }
}

fn file_of(uid: &str) -> Option<String> {
    let uids = ResourceUid::singleton();
    let uid = (!uid.is_empty()).then(|| uids.text_to_id(uid)).filter(|&uid| uids.has_id(uid))?;
    Some(uids.get_id_path(uid).to_string())
}

//! What a save keeps of the scene, and how the nodes of a stage move to the one that follows it.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use godot::classes::{ResourceLoader, ResourceUid};
use godot::prelude::*;
use wagtongue_story::{EntityId, PlacedNode, PlayerLevel, Scene, Simulation, SpawnedNode};

use super::identity::{address_of, old_address};
use super::{Tie, leaving, membership};
use crate::scene::is_doomed;
use crate::script::live;
use crate::stage::Stage;

/// Godot numbers its objects afresh in each run of a game.
static THIS_RUN: LazyLock<u64> = LazyLock::new(|| RandomState::new().hash_one(()));

pub fn record(stage: &Stage) -> Scene {
    let identities = &stage.identities;
    let mut uids = BTreeMap::new();
    let mut uid =
        |scene: &String| uids.entry(scene.clone()).or_insert_with(|| uid_of(scene)).clone();
    let with_uid = |node: &PlacedNode| PlacedNode { scene_uid: uid(&node.scene), ..node.clone() };
    let placed = identities.placed.borrow().all().map(with_uid).collect();
    let level = |(&entity, scene): (&EntityId, &String)| PlayerLevel {
        entity,
        scene: scene.clone(),
        scene_uid: uid(scene),
    };
    let player_levels = stage.saved_players.levels.borrow().iter().map(level).collect();
    let spawned = identities.spawned.borrow().clone().into_iter().map(|(entity, node)| {
        // The node that a load found may have left the tree since, with its level.
        let as_loaded = || Some(stage.latest_load.loan_of(entity)?.passer_by?.address);
        let address = live(node).and_then(|node| address_of(stage, &node));
        let address = address.or_else(as_loaded).unwrap_or_default();
        SpawnedNode { entity, address, run: *THIS_RUN, node: node.to_i64() }
    });
    let mut spawned: Vec<_> = spawned.collect();
    spawned.extend(unclaimed(stage));
    Scene {
        message_log: stage.messages.latest(),
        node_paths: Vec::new(),
        placed,
        player_levels,
        spawned,
        furnished: stage.roster.furnished.borrow().iter().copied().collect(),
        layout: stage.layout.all(),
        facings: stage.facings.all(&stage.roster),
        spots: stage.truth(|world| stage.spots.all(world)),
        briefly_held: stage.roster.briefly_held.borrow().iter().copied().collect(),
    }
}

/// Gives a loaded stage its record, before the nodes of the one before it join it.
pub fn restore(old: &Stage, next: &Stage, scene: Scene) {
    next.messages.add(scene.message_log);
    next.roster.furnished.replace(scene.furnished.into_iter().collect());
    scene.layout.into_iter().for_each(|laid_out| next.layout.insert(laid_out));
    next.facings.restore(scene.facings);
    next.spots.restore(scene.spots);
    for node in scene.placed {
        let scene = file_of(&node.scene_uid).unwrap_or_else(|| node.scene.clone());
        next.identities.placed.borrow_mut().insert(PlacedNode { scene, ..node });
    }
    for PlayerLevel { entity, scene, scene_uid } in scene.player_levels {
        let scene = file_of(&scene_uid).unwrap_or(scene);
        if !scene.is_empty() && ResourceLoader::singleton().exists(scene.as_str()) {
            next.saved_players.levels.borrow_mut().insert(entity, scene);
        }
    }
    let nodes = nodes_without_ids(old);
    let spawned = scene.spawned.into_iter().chain(of_format_1(old, next, &nodes, scene.node_paths));
    for saved in spawned.collect::<Vec<_>>() {
        let node = InstanceId::try_from_i64(saved.node).filter(|_| saved.run == *THIS_RUN);
        next.identities.unclaimed.borrow_mut().insert(saved, node);
    }
    doubt_shared_addresses(next, &nodes);
    next.truth(|world| next.saved_players.await_bodies(world));
    next.change(|simulation| {
        scene.briefly_held.into_iter().for_each(|who| _ = simulation.set_held(who, false));
        Simulation::forget_scripts(simulation);
    });
}

/// Has the nodes of a stage that has closed wait to join their world again. One that is about to be
/// freed belongs to the old story, and joins only if a script calls it.
pub fn rejoin(old: &Stage) {
    let mut doomed = Vec::new();
    for node in old.truth(|world| old.roster.nodes_to_hand_over(world)) {
        let is_doomed = live(node).is_some_and(|node| is_doomed(&node));
        membership::with(node, |membership, kind| {
            (membership.is_due, membership.is_doomed_by_earlier_story) = (true, is_doomed);
            if is_doomed { doomed.push(node) } else { super::wait_to_join(kind, node) }
        });
    }
    leaving::join_if_spared(doomed);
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
    if file.is_empty() {
        return String::new();
    }
    let uid = ResourceLoader::singleton().get_resource_uid(file);
    let uids = ResourceUid::singleton();
    if uids.has_id(uid) { uids.id_to_text(uid).to_string() } else { String::new() }
}

fn file_of(uid: &str) -> Option<String> {
    let uids = ResourceUid::singleton();
    let uid = (!uid.is_empty()).then(|| uids.text_to_id(uid)).filter(|&uid| uids.has_id(uid))?;
    Some(uids.get_id_path(uid).to_string())
}

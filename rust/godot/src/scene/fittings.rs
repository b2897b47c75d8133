//! Which nodes hold a mover or a zone. Looking through children instead would cost a step for
//! each of the thousands of bodies that may share a parent.

use std::collections::BTreeMap;

use godot::prelude::*;
use parking_lot::Mutex;

use super::ancestors;

/// By the id of the body.
static MOVERS: Mutex<BTreeMap<InstanceId, InstanceId>> = Mutex::new(BTreeMap::new());
/// By the ids of the holder and of its `NpcEntity`.
static ZONES: Mutex<BTreeMap<InstanceId, BTreeMap<InstanceId, String>>> =
    Mutex::new(BTreeMap::new());

pub fn fit_mover(body: InstanceId, mover: InstanceId) {
    MOVERS.lock().insert(body, mover);
}

pub fn remove_mover(body: InstanceId, mover: InstanceId) {
    let mut movers = MOVERS.lock();
    if movers.get(&body) == Some(&mover) {
        movers.remove(&body);
    }
}

pub fn mover_of(body: InstanceId) -> Option<InstanceId> {
    MOVERS.lock().get(&body).copied()
}

/// Records the zone that an entity node gives its parent. The empty name gives none.
pub fn set_zone(entity: &Gd<Node>, zone: &str) {
    let Some(holder) = entity.get_parent().map(|holder| holder.instance_id()) else { return };
    let mut zones = ZONES.lock();
    let held = zones.entry(holder).or_default();
    held.insert(entity.instance_id(), zone.to_owned());
    held.retain(|_, zone| !zone.is_empty());
    if held.is_empty() {
        zones.remove(&holder);
    }
}

/// The zone of the node itself, or else of its nearest ancestor that has one.
pub fn zone_around(node: impl FnOnce() -> Gd<Node>) -> String {
    let zones = ZONES.lock();
    if zones.is_empty() {
        return String::new();
    }
    let node = node();
    let mut holders = std::iter::once(node.clone()).chain(ancestors(&node));
    let held = holders.find_map(|holder| zones.get(&holder.instance_id()));
    held.and_then(|held| held.values().next().cloned()).unwrap_or_default()
}

//! Which nodes hold a mover or a zone. Looking through children instead would cost a step for
//! each of the thousands of bodies that may share a parent.

use std::collections::BTreeMap;

use godot::prelude::*;

/// By the id of the body.
pub struct Movers(BTreeMap<InstanceId, InstanceId>);

impl Movers {
    pub(super) const fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn add(&mut self, body: InstanceId, mover: InstanceId) {
        self.0.insert(body, mover);
    }

    pub fn remove(&mut self, body: InstanceId, mover: InstanceId) {
        if self.of(body) == Some(mover) {
            self.0.remove(&body);
        }
    }

    pub fn of(&self, body: InstanceId) -> Option<InstanceId> {
        self.0.get(&body).copied()
    }
}

/// By the ids of the holder and of its `NpcEntity`.
pub struct Zones(BTreeMap<InstanceId, BTreeMap<InstanceId, String>>);

impl Zones {
    pub(super) const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Records the zone that an entity node gives its parent. The empty name gives none.
    pub fn set(&mut self, entity: &Gd<Node>, zone: &str) {
        let Some(holder) = entity.get_parent().map(|holder| holder.instance_id()) else { return };
        let held = self.0.entry(holder).or_default();
        held.insert(entity.instance_id(), zone.to_owned());
        held.retain(|_, zone| !zone.is_empty());
        if held.is_empty() {
            self.0.remove(&holder);
        }
    }

    /// The zone of the node itself, or else of its nearest ancestor that has one.
    pub fn around(&self, node: impl FnOnce() -> Gd<Node>) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        let mut holders = std::iter::successors(Some(node()), |node| node.get_parent());
        let held = holders.find_map(|holder| self.0.get(&holder.instance_id()));
        held.and_then(|held| held.values().next().cloned()).unwrap_or_default()
    }
}

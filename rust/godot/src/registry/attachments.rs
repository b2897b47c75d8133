//! Which nodes hold a mover. Looking through children instead would cost a step for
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

//! The bodies of nodes that have just joined. A script may set a node's position after a call that
//! has made it join, and a mover may have to wait for its map to find its footing.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};

use godot::prelude::*;
use wagtongue_story::EntityId;

use super::walks::Pace;

/// Looking for the ground takes time, so only this many bodies do in one frame.
const FOOTINGS_A_FRAME: usize = 32;

#[derive(Default)]
pub(super) struct Newcomers {
    /// Those that have joined since the last frame, with where their bodies then stood.
    latest: RefCell<BTreeMap<EntityId, Vector3>>,
    /// Those with movers that have yet to find their footing, in turn.
    footless: RefCell<VecDeque<EntityId>>,
}

impl Newcomers {
    pub fn add(&self, id: EntityId, at: Vector3) {
        self.latest.borrow_mut().insert(id, at);
    }

    /// Whether a body has been moved since its node joined, in this same frame.
    pub fn has_moved_on(&self, id: EntityId, now: Vector3) -> bool {
        self.latest.borrow().get(&id).is_some_and(|&stood| stood != now)
    }

    pub fn take_latest(&self) -> Vec<(EntityId, Vector3)> {
        Vec::from_iter(self.latest.take())
    }

    pub fn wait_for_footing(&self, who: EntityId) {
        self.footless.borrow_mut().push_back(who);
    }

    /// Those whose turn it is to look for their footing.
    pub fn take_footless(&self, pace: Pace) -> Vec<EntityId> {
        let mut footless = self.footless.borrow_mut();
        let most = if pace == Pace::WithFrames { FOOTINGS_A_FRAME } else { usize::MAX };
        let turns = most.min(footless.len());
        footless.drain(..turns).collect()
    }
}

//! Which bodies to look at in a tick, in case something has pushed them while they stood.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound;

use godot::prelude::*;
use wagtongue_story::EntityId;

/// How many bodies with movers are looked at in one tick. A crowd takes turns.
pub(super) const BODIES_A_TICK: usize = 32;

#[derive(Default)]
pub(super) struct Rounds {
    with_movers: RefCell<BTreeSet<EntityId>>,
    last: Cell<EntityId>,
    /// Those whose nodes have joined since the last tick, with where their bodies then stood. A
    /// script may well set a node's position after a call that has made it join.
    newcomers: RefCell<BTreeMap<EntityId, Vector3>>,
}

impl Rounds {
    pub fn add_mover(&self, who: EntityId) {
        self.with_movers.borrow_mut().insert(who);
    }

    pub fn remove(&self, who: EntityId) {
        self.with_movers.borrow_mut().remove(&who);
    }

    pub fn add_newcomer(&self, id: EntityId, at: Vector3) {
        self.newcomers.borrow_mut().insert(id, at);
    }

    /// Whether a body has been moved since its node joined, in this same tick.
    pub fn has_moved_on(&self, id: EntityId, now: Vector3) -> bool {
        self.newcomers.borrow().get(&id).is_some_and(|&stood| stood != now)
    }

    pub fn take_newcomers(&self) -> Vec<(EntityId, Vector3)> {
        Vec::from_iter(self.newcomers.take())
    }

    /// Those with movers whose turn it is.
    pub fn next(&self) -> Vec<EntityId> {
        let all = self.with_movers.borrow();
        let later = all.range((Bound::Excluded(self.last.get()), Bound::Unbounded));
        let due = later.chain(all.range(..=self.last.get())).take(BODIES_A_TICK);
        let due: Vec<_> = due.copied().collect();
        self.last.set(due.last().copied().unwrap_or_default());
        due
    }
}

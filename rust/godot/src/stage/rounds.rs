//! Which bodies to look at in a tick, in case something has pushed them while they stood.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ops::Bound;

use wagtongue_story::EntityId;

/// How many bodies with movers are looked at in one tick. A crowd takes turns.
const BODIES_A_TICK: usize = 32;

#[derive(Default)]
pub(super) struct Rounds {
    with_movers: RefCell<BTreeSet<EntityId>>,
    last: Cell<EntityId>,
}

impl Rounds {
    pub fn add_mover(&self, who: EntityId) {
        self.with_movers.borrow_mut().insert(who);
    }

    pub fn remove(&self, who: EntityId) {
        self.with_movers.borrow_mut().remove(&who);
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

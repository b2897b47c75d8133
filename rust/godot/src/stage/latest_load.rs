//! What a stage keeps of the load that made it. Games often change scene just after loading, so the
//! nodes that a load finds only borrow their passers-by.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashSet};

use godot::prelude::*;
use wagtongue_story::{EntityId, SpawnedNode};

/// For how much play a change of scene counts as part of the load. It outlasts any fade.
const RECENT_SECONDS: f64 = 10.0;

#[derive(Default)]
pub struct LatestLoad {
    /// What had to be dropped, because the storyworld has changed.
    pub dropped: RefCell<Vec<String>>,
    /// Every entity that the save held.
    pub saved: RefCell<HashSet<EntityId>>,
    /// Those whose level was there at the load, with other nodes in the place of theirs.
    pub displaced: RefCell<BTreeSet<EntityId>>,
    seconds_played: Cell<f64>,
    loans: RefCell<BTreeMap<EntityId, Loan>>,
    /// Those whose nodes have gone with their level, and that no node has taken since.
    returned: RefCell<BTreeSet<EntityId>>,
}

#[derive(Clone)]
pub struct Loan {
    pub node: InstanceId,
    /// What the save knew a passer-by as.
    pub passer_by: Option<SpawnedNode>,
}

impl LatestLoad {
    pub fn is_recent(&self) -> bool {
        self.seconds_played.get() < RECENT_SECONDS
    }

    pub(super) fn note_tick(&self, seconds: f64) {
        self.seconds_played.set(self.seconds_played.get() + seconds);
        if !self.is_recent() {
            self.end_loans();
        }
    }

    pub fn lend(&self, id: EntityId, loan: Loan) {
        self.loans.borrow_mut().insert(id, loan);
    }

    pub fn loan_of(&self, id: EntityId) -> Option<Loan> {
        self.loans.borrow().get(&id).cloned()
    }

    pub fn has_loans(&self) -> bool {
        !self.loans.borrow().is_empty()
    }

    /// Ends a node's loan, if it has one, and has the entity wait for another node.
    pub fn take_back(&self, id: EntityId, node: InstanceId) -> Option<Loan> {
        self.loan_of(id).filter(|loan| loan.node == node)?;
        self.returned.borrow_mut().insert(id);
        self.loans.borrow_mut().remove(&id)
    }

    /// A node has come to stand for an entity.
    pub fn note_taken(&self, id: EntityId, node: InstanceId) {
        self.returned.borrow_mut().remove(&id);
        self.displaced.borrow_mut().remove(&id);
        if self.loan_of(id).is_some_and(|loan| loan.node != node) {
            self.loans.borrow_mut().remove(&id);
        }
    }

    /// Gives those that were returned and are still waiting.
    pub(super) fn end_loans(&self) -> BTreeSet<EntityId> {
        self.loans.borrow_mut().clear();
        self.returned.take()
    }
}

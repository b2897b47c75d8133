//! The nodes that have entered the tree and have yet to join a world. Which world is not known
//! until they do.

use std::collections::BTreeMap;

use godot::prelude::*;

/// The kinds of node that wait, in the order that they join.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NodeKind {
    Place,
    Object,
    Brain,
    Mover,
    MessageManager,
    /// Last, so that its cast fills only the parts that no brain has taken.
    World,
}

pub struct PendingJoins {
    waiting: BTreeMap<NodeKind, Vec<InstanceId>>,
    /// Whether a call at the end of the frame will have them join.
    pub is_call_booked: bool,
}

impl PendingJoins {
    pub(super) const fn new() -> Self {
        Self { waiting: BTreeMap::new(), is_call_booked: false }
    }

    pub fn add(&mut self, kind: NodeKind, node: InstanceId) {
        self.waiting.entry(kind).or_default().push(node);
    }

    /// Takes out the nodes of a kind and of those before it, in the order that they join.
    pub fn take_up_to(&mut self, last: NodeKind) -> Vec<(NodeKind, InstanceId)> {
        let taken = self.waiting.extract_if(..=last, |_, _| true);
        taken.flat_map(|(kind, nodes)| nodes.into_iter().map(move |node| (kind, node))).collect()
    }
}

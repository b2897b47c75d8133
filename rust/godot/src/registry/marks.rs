//! Which node has each mark of identity, in the scenes that the editor has open.

use std::collections::BTreeMap;

use godot::prelude::*;

use crate::script::live;

/// By the scene's root, and then by the mark.
pub struct Marks(BTreeMap<InstanceId, BTreeMap<String, InstanceId>>);

impl Marks {
    pub(super) const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Gives a node a mark, unless another that is still in the scene had it first.
    pub fn claim(&mut self, root: &Gd<Node>, mark: &str, node: &Gd<Node>) -> bool {
        self.0.retain(|root, _| root.lookup_validity());
        let marks = self.0.entry(root.instance_id()).or_default();
        let first = marks.get(mark).and_then(|&first| live::<Node>(first));
        let is_free = first.is_none_or(|first| first == *node || !root.is_ancestor_of(&first));
        if is_free {
            marks.insert(mark.to_owned(), node.instance_id());
        }
        is_free
    }
}

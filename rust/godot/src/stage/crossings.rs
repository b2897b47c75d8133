//! The players who have gone through a passage, and have no body beyond it yet.

use std::cell::RefCell;
use std::collections::BTreeMap;

use wagtongue_story::{EntityId, Point, TypeId, World};

/// Each has its passage, and which end it is at. That is no point, since a level that is yet to
/// load may move the end.
#[derive(Default)]
pub(super) struct Crossings(RefCell<BTreeMap<EntityId, (EntityId, usize)>>);

impl Crossings {
    /// Gives where a character comes out, if it may pass.
    pub fn begin(&self, world: &World, who: EntityId, passage: EntityId) -> Option<Point> {
        let ends = world.ends_of(passage).filter(|_| world.can_pass(who, passage))?;
        let far = usize::from(world.position_from(world.position(who), passage) == ends[0]);
        if world.is(who, TypeId::PLAYER) {
            self.0.borrow_mut().insert(who, (passage, far));
        }
        Some(ends[far])
    }

    pub fn has(&self, who: EntityId) -> bool {
        self.0.borrow().contains_key(&who)
    }

    /// Where each comes out, as things now stand.
    pub fn far_ends(&self, world: &World) -> Vec<(EntityId, Point)> {
        let all = self.0.borrow();
        let far_end =
            |(&who, &(passage, end)): (_, &(_, usize))| Some((who, world.ends_of(passage)?[end]));
        all.iter().filter_map(far_end).collect()
    }

    pub fn end_if(&self, has_body_there: impl Fn(EntityId) -> bool) {
        self.0.borrow_mut().retain(|&who, _| !has_body_there(who));
    }
}

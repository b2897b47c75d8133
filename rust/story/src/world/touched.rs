//! Which of an entity's facts play has changed. The rest follow the storyworld when it is updated.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::rules::{EntityId, Id, PropertyId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Touched {
    /// A bit for each property.
    plain: SmallVec<[u64; 2]>,
    /// A relation is touched if it is stored, which is when it differs from its default. These are
    /// the few of which the opposite holds, in order.
    exceptions: Vec<(PropertyId, EntityId)>,
}

impl Touched {
    /// Every one of so many properties.
    pub fn all(properties: usize) -> Self {
        Self {
            plain: SmallVec::from_elem(u64::MAX, properties.div_ceil(64)),
            exceptions: Vec::new(),
        }
    }

    pub(super) fn has(&self, property: PropertyId) -> bool {
        let index = property.index();
        self.plain.get(index / 64).is_some_and(|bits| bits >> (index % 64) & 1 == 1)
    }

    pub(super) fn mark(&mut self, property: PropertyId) {
        let index = property.index();
        if self.plain.len() <= index / 64 {
            self.plain.resize(index / 64 + 1, 0);
        }
        self.plain[index / 64] |= 1 << (index % 64);
    }

    pub(super) fn has_relation(&self, key: (PropertyId, EntityId), is_stored: bool) -> bool {
        is_stored != self.exceptions.binary_search(&key).is_ok()
    }

    pub(super) fn set_relation(
        &mut self,
        key: (PropertyId, EntityId),
        is_stored: bool,
        is_touched: bool,
    ) {
        match (self.exceptions.binary_search(&key), is_stored != is_touched) {
            (Ok(found), false) => _ = self.exceptions.remove(found),
            (Err(place), true) => self.exceptions.insert(place, key),
            _ => {}
        }
    }

    pub(super) fn exceptions(&self) -> &[(PropertyId, EntityId)] {
        &self.exceptions
    }

    pub(super) fn forget_unless(&mut self, is_known: impl Fn(EntityId) -> bool) {
        self.exceptions.retain(|(_, toward)| is_known(*toward));
    }
}

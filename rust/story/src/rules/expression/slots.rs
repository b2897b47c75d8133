//! The values that fill one rule.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::rules::Value;

/// The values of a rule's names, such as `actor` and its roles, in order of declaration. It is a
/// type of its own so that saves can tell these entities from numbers.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Slots(SmallVec<[Value; 4]>);

impl Slots {
    pub fn from_slice(values: &[Value]) -> Self {
        Self(SmallVec::from_slice(values))
    }

    /// A copy with one more.
    pub fn and(&self, value: Value) -> Self {
        let mut longer = Self::from_slice(self);
        longer.push(value);
        longer
    }

    pub fn push(&mut self, value: Value) {
        self.0.push(value);
    }
}

/// `SmallVec` clones item by item.
impl Clone for Slots {
    fn clone(&self) -> Self {
        Self::from_slice(self)
    }
}

impl Deref for Slots {
    type Target = SmallVec<[Value; 4]>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Slots {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl FromIterator<Value> for Slots {
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

//! The planner's own types, saved as plain bytes. They name nothing in the rules, and this keeps
//! their shape out of the save format.

use std::ops::{Deref, DerefMut};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Far deeper than any formula that the rules can make.
const MOST_DEPTH: usize = 1024;

/// Bytes that cannot be read give the default value, and so a search that starts again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Packed<T>(pub T);

impl<T> Deref for Packed<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> DerefMut for Packed<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: Serialize> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut bytes = Vec::new();
        ciborium::into_writer(&self.0, &mut bytes).map_err(serde::ser::Error::custom)?;
        serde_bytes::serialize(&bytes, serializer)
    }
}

impl<'de, T: DeserializeOwned + Default> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bytes: Vec<u8> = serde_bytes::deserialize(deserializer)?;
        let read = ciborium::de::from_reader_with_recursion_limit(&bytes[..], MOST_DEPTH);
        Ok(Self(read.unwrap_or_default()))
    }
}

//! Bounds how deep a saved value can hold its own kind, so that no save can overflow the stack.

use std::cell::Cell;

use serde::de::{Deserialize, Deserializer, Error};

/// Format 1 nests a list of goods once for each. Today's phrases nest only a few times.
pub(crate) const MOST_NESTING: usize = 128;

thread_local! {
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

/// For `deserialize_with`, on each field through which a type holds itself.
pub(crate) fn limited<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let depth = DEPTH.get();
    if depth == MOST_NESTING {
        return Err(D::Error::custom("it is nested too deeply"));
    }
    DEPTH.set(depth + 1);
    let value = T::deserialize(deserializer);
    DEPTH.set(depth);
    value
}

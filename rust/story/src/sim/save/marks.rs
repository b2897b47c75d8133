//! The CBOR tags that tell a reader how to carry a value over to updated rules.

use ciborium::Value as Cbor;

/// A position in the legend's `names`.
pub(super) const NAME: u64 = 87_000;
/// An entity's id, as the legend's `entities` has it.
pub(super) const ENTITY: u64 = 87_001;
/// `[rule, slots]`. The slots are of use only while the rule keeps its form.
pub(super) const CAST: u64 = 87_002;
/// `[line, arguments]`, where the line is a position in the legend's `lines`, or null.
pub(super) const PHRASE: u64 = 87_003;
/// A list or map, from which items that name something gone are dropped.
pub(super) const LOOSE: u64 = 87_004;
/// `[value, fallback]`. The fallback stands in if the value names something gone.
pub(super) const OR_ELSE: u64 = 87_005;

pub(super) fn mark(tag: u64, value: impl Into<Cbor>) -> Cbor {
    Cbor::Tag(tag, Box::new(value.into()))
}

pub(super) fn mark_pair(tag: u64, first: Cbor, second: Cbor) -> Cbor {
    mark(tag, vec![first, second])
}

//! Format 1 wraps each reference in a CBOR tag. This takes the tags off, and leaves the numbers
//! that the story had when it was saved.

use ciborium::Value as Cbor;

use crate::rules::{Id, LineId};
use crate::sim::save::legend::Name;

/// A position in the legend's `names`.
const NAME: u64 = 87_000;
/// An entity's id.
const ENTITY: u64 = 87_001;
/// `[rule, slots]`.
const CAST: u64 = 87_002;
/// `[line, arguments]`, where the line is a position in the legend's `lines`, or null.
const PHRASE: u64 = 87_003;
/// A list or a map.
const LOOSE: u64 = 87_004;
/// `[value, fallback]`.
const OR_ELSE: u64 = 87_005;

/// For each of a legend's names, its position in its own table.
pub(super) fn positions(names: &[Name]) -> Vec<u64> {
    let tables = names.chunk_by(|one, next| one.noun == next.noun);
    tables.flat_map(|table| 0..table.len() as u64).collect()
}

/// Gives nothing if a tag is malformed.
pub(super) fn remove(value: &mut Cbor, positions: &[u64]) -> Option<()> {
    while let Cbor::Tag(tag, inner) = value {
        let inner = std::mem::replace(&mut **inner, Cbor::Null);
        let pair = |both: Cbor| <[Cbor; 2]>::try_from(both.into_array().ok()?).ok();
        *value = match *tag {
            NAME => (*positions.get(usize::try_from(inner.as_integer()?).ok()?)?).into(),
            ENTITY | LOOSE => inner,
            CAST => pair(inner).map(|[_, slots]| slots)?,
            OR_ELSE => pair(inner).map(|[value, _]| value)?,
            PHRASE => {
                let [line, arguments] = pair(inner)?;
                let line =
                    if line.is_null() { (LineId::VERBATIM.index() as u64).into() } else { line };
                Cbor::Map(vec![("line".into(), line), ("arguments".into(), arguments)])
            }
            _ => return None,
        };
    }
    match value {
        Cbor::Array(items) => items.iter_mut().try_for_each(|item| remove(item, positions)),
        Cbor::Map(pairs) => pairs
            .iter_mut()
            .try_for_each(|(key, item)| remove(key, positions).and(remove(item, positions))),
        _ => Some(()),
    }
}

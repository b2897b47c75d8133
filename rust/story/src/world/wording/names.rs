//! Finds people's names in words that were made elsewhere.

use std::cmp::Reverse;
use std::ops::Range;

use crate::rules::EntityId;

/// Where each name stands as whole words, in order. Code in backticks is passed over.
pub(super) fn find<'a>(
    words: &str,
    people: impl Iterator<Item = (EntityId, &'a str)>,
) -> Vec<(Range<usize>, EntityId)> {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut found = Vec::new();
    for (id, name) in people.filter(|(_, name)| !name.is_empty()) {
        for (start, _) in words.match_indices(name) {
            let (before, after) = (&words[..start], &words[start + name.len()..]);
            let is_code = before.matches('`').count() % 2 == 1;
            if !is_code && !before.ends_with(is_in_word) && !after.starts_with(is_in_word) {
                found.push((start..start + name.len(), id));
            }
        }
    }
    // Of names that overlap, the longest is meant.
    found.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
    found.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    found
}

//! When two spellings are one name.

use unicode_normalization::UnicodeNormalization;

/// A name as it is compared: in lower case, and composed, since `é` may be typed as one
/// character or as two.
pub fn folded(name: &str) -> String {
    let lower = name.to_lowercase();
    if lower.is_ascii() { lower } else { lower.nfc().collect() }
}

/// Whether two names differ only in hyphens, underscores and what [`folded`] evens out.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    // Loading asks this more than anything else, and the first letter nearly always settles it.
    match (a.bytes().next(), b.bytes().next()) {
        (Some(x @ b'a'..=b'z'), Some(y @ b'a'..=b'z')) if x != y => false,
        _ if a.is_ascii() && b.is_ascii() => a == b || letters(a).eq(letters(b)),
        _ => letters(a).nfc().eq(letters(b).nfc()),
    }
}

/// What two names have in common if they are the [`same_name`].
pub(crate) fn bare_name(name: &str) -> String {
    letters(name).nfc().collect()
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| !matches!(c, '_' | '-')).flat_map(char::to_lowercase)
}

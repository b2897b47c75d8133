//! Which characters are markup, and which XML does not allow at all.

use rustc_hash::FxHashSet;

/// Blanks each `&`, and each `<` that cannot start a tag, so that expressions may use them bare.
/// Offsets stay the same, and values are taken from the original.
pub fn mask_operators(source: &str) -> String {
    // A name may start with an emoji, but so may what follows "less than". A closing tag tells.
    let closed = source.split("</").skip(1).filter_map(|name| name.chars().next());
    let closed: FxHashSet<_> = closed.filter(|c| !c.is_ascii() && !c.is_whitespace()).collect();
    let starts_tag =
        |c: char| c.is_alphabetic() || matches!(c, '_' | '/' | '!' | '?') || closed.contains(&c);
    let mask = |(offset, character): (usize, char)| match character {
        '&' => '~',
        '<' if !source[offset + 1..].starts_with(starts_tag) => '~',
        other => other,
    };
    source.char_indices().map(mask).collect()
}

pub fn is_forbidden(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}')
}

pub fn forbidden(character: char) -> String {
    let remedy = if character == '\0' { "save the file as UTF-8" } else { "remove it" };
    format!("XML does not allow the control character U+{:04X}; {remedy}", character as u32)
}

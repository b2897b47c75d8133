//! Which words can be names.

use crate::source::{Problem, Text, folded};

/// Words that the language keeps for itself.
const RESERVED: [&str; 10] =
    ["and", "or", "not", "is", "true", "false", "nobody", "hour", "day", "time"];

pub(super) fn in_word(character: char) -> bool {
    // The marks of many scripts are not letters, so all that is not a known sign counts.
    let is_sign = matches!(character, '\u{a1}'..='\u{bf}' | '×' | '÷' | '\u{2010}'..='\u{2bff}');
    let is_foreign = !character.is_ascii() && !character.is_whitespace() && !is_sign;
    character.is_ascii_alphanumeric() || character == '_' || is_foreign
}

/// Whether an expression could refer to something by this name.
pub(super) fn is_name(text: &str) -> bool {
    text.chars().all(in_word) && text.starts_with(|c: char| !c.is_ascii_digit())
}

pub(super) fn well_formed(text: &Text) -> Result<String, Problem> {
    let name = folded(text);
    if RESERVED.contains(&name.as_str()) {
        return Err(Problem::in_text(
            text,
            format!("expressions use the word `{name}`; choose another"),
        ));
    }
    let rule = "use letters, digits and `_`, and do not start with a digit";
    let malformed = || Problem::in_text(text, format!("`{text}` cannot be a name; {rule}"));
    if is_name(&name) { Ok(name) } else { Err(malformed()) }
}

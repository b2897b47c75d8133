//! Habits from other languages and from word processors, named as the cause of a mistake.

use unicode_normalization::UnicodeNormalization;

use super::lexer::Token;

/// Two symbols that never follow each other, and what was meant.
const PAIRS: [(&str, &str, &str); 16] = [
    ("=", ">", ">="),
    ("=", "<", "<="),
    ("<", ">", "!="),
    ("==", "=", "=="),
    ("!=", "=", "!="),
    (">", "=", ">="),
    ("<", "=", "<="),
    ("=", "=", "=="),
    ("!", "=", "!="),
    ("+", "=", "+="),
    ("-", "=", "-="),
    ("+", "+", "+= 1"),
    ("*", "=", "x = x * ..."),
    ("/", "=", "x = x / ..."),
    ("*", "*", "x * x"),
    ("-", ">", "."),
];

/// What to say of a character that starts no token.
pub(super) fn stray(character: char) -> String {
    let meant = match character {
        '"' | '\'' | '`' | '´' | '«' | '»' | '\u{2018}'..='\u{201f}' | '‹' | '›' => {
            return format!(
                "`{character}` is a quotation mark; write an id or name without quotes"
            );
        }
        '\u{2010}'..='\u{2015}' | '−' => "-",
        '≥' | '⩾' => ">=",
        '≤' | '⩽' => "<=",
        '≠' => "!=",
        '×' | '·' | '⋅' => "*",
        '÷' | '⁄' | '∕' => "/",
        '&' | '∧' => "and",
        '|' | '∨' => "or",
        '¬' | '~' => "not",
        '[' | '{' => "(",
        ']' | '}' => ")",
        '?' => "if(test, yes, no)",
        _ => return format!("`{character}` has no meaning in an expression"),
    };
    format!("`{character}` has no meaning in an expression; write `{meant}`")
}

/// The slip that stopped the parser before the token `next`, if one did, and its offset.
pub(super) fn cause(tokens: &[Token], next: usize) -> Option<(usize, String)> {
    let near = &tokens[next.saturating_sub(2)..tokens.len().min(next + 2)];
    let number = || decimal_comma(&tokens[..tokens.len().min(next + 2)]);
    let pair = || near.windows(2).find_map(|pair| symbols(pair[0], pair[1], tokens));
    // Such characters may be part of a name, so they are blamed only where nothing has that name.
    let in_word = || tokens[next.saturating_sub(1)..=next].iter().find_map(|&it| look_alike(it));
    tokens[next].is(",").then(number).flatten().or_else(pair).or_else(in_word)
}

fn decimal_comma(tokens: &[Token]) -> Option<(usize, String)> {
    let since = tokens.iter().rposition(|token| token.is(")")).unwrap_or(0);
    tokens[since..].windows(3).rev().find_map(|run| {
        let [whole, comma, part] = *run else { return None };
        let is_tight = whole.offset + whole.text.len() + 1 == part.offset;
        (whole.is_number() && comma.is(",") && part.is_number() && is_tight).then(|| {
            let (offset, whole, part) = (whole.offset, whole.text, part.text);
            let or_else = if part.len() == 3 { format!(" or `{whole}{part}`") } else { "".into() };
            (offset, format!("a number has no comma; write `{whole}.{part}`{or_else}"))
        })
    })
}

fn symbols(first: Token, second: Token, all: &[Token]) -> Option<(usize, String)> {
    let after = all.iter().find(|token| token.offset > second.offset);
    let ends = after.is_none_or(|token| token.is("") || token.is(";"));
    let meant = match (first.text, second.text) {
        (_, group) if first.is_number() && second.is_number() && group.len() == 3 => {
            let message = format!("a number has no spaces; write `{}{group}`", first.text);
            return Some((first.offset, message));
        }
        ("-", "-") if ends => "-= 1",
        pair => PAIRS.iter().find(|(a, b, _)| (*a, *b) == pair)?.2,
    };
    let gap = if first.offset + first.text.len() < second.offset { " " } else { "" };
    let written = format!("{}{gap}{}", first.text, second.text);
    Some((first.offset, format!("`{written}` is not an operator; write `{meant}`")))
}

fn look_alike(token: Token) -> Option<(usize, String)> {
    token.text.char_indices().find_map(|(offset, character)| {
        let message = match character {
            '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => {
                format!(
                    "there is an invisible character here, U+{:04X}; remove it",
                    character as u32
                )
            }
            '\u{ff01}'..='\u{ff20}' => {
                let plain: String = [character].into_iter().nfkc().collect();
                format!("`{character}` is a full-width character; write `{plain}`")
            }
            '「' | '」' | '『' | '』' => stray('"').replace('"', &character.to_string()),
            _ => return None,
        };
        Some((token.offset + offset, message))
    })
}

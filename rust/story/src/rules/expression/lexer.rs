//! Splits an expression into names, numbers and symbols.

use super::slips;
use crate::rules::name::in_word;
use crate::source::{Problem, Text};

/// Bounds the depth of every tree, and so of the recursion over it.
pub(super) const MOST_TOKENS: usize = 1000;

/// Longer symbols come before their prefixes.
const SYMBOLS: [&str; 23] = [
    "==", "!=", "<=", ">=", "+=", "-=", "&&", "||", "<", ">", "=", "!", "+", "-", "*", "/", "%",
    "(", ")", ",", ".", ";", ":",
];

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// Empty at the end of the expression.
    pub text: &'a str,
    pub offset: usize,
}

impl Token<'_> {
    pub fn is(self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn is_number(self) -> bool {
        self.text.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit())
    }
}

pub(super) fn tokens(text: &Text) -> Result<Vec<Token<'_>>, Problem> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let offset = text.len() - rest.len();
        let run = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let length =
            if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) {
                number_length(rest)
            } else if in_word(first) {
                run(in_word)
            } else if let Some(symbol) = SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                symbol.len()
            } else {
                return Err(Problem::new(text.position(offset), slips::stray(first)));
            };
        if tokens.len() == MOST_TOKENS {
            let message = format!("the expression has over {MOST_TOKENS} parts; split it up");
            return Err(Problem::in_text(text, message));
        }
        tokens.push(Token { text: &rest[..length], offset });
        rest = rest[length..].trim_start();
    }
    tokens.push(Token { text: "", offset: text.len() });
    Ok(tokens)
}

/// A colon with a digit after it is part of a time, such as `17:30`.
fn number_length(text: &str) -> usize {
    let belongs = |(offset, c): &(usize, char)| match c {
        ':' => text[offset + 1..].starts_with(|next: char| next.is_ascii_digit()),
        _ => in_word(*c) || *c == '.',
    };
    text.char_indices().find(|it| !belongs(it)).map_or(text.len(), |(offset, _)| offset)
}

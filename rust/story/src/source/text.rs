//! Words that remember where they were written.

use std::fmt;
use std::ops::{Deref, Range};
use std::sync::Arc;

use super::{Problem, unknown};

/// A spot in a file, or just the name of an origin that has no lines, such as an inspector field.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// The file or other origin.
    pub file: Arc<str>,
    /// Counted from 1, or 0 where there are no lines.
    pub line: u32,
    /// Counted in characters from 1.
    pub column: u32,
}

impl Position {
    /// An origin that has no lines.
    pub fn named(origin: &str) -> Self {
        Self { file: origin.into(), line: 0, column: 0 }
    }

    pub(super) fn start_of(file: &str) -> Self {
        Self { file: file.into(), line: 1, column: 1 }
    }

    pub(super) fn advance(&mut self, over: &str) {
        if self.line == 0 {
            return;
        }
        for character in over.chars() {
            if character == '\n' {
                self.line += 1;
                self.column = 1;
            } else {
                self.column += 1;
            }
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.file),
            line => write!(f, "{}:{line}:{}", self.file, self.column),
        }
    }
}

/// A string, any part of which can be traced to its position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    value: String,
    /// Where each unbroken run begins. Escapes and comments break runs.
    runs: Vec<(usize, Position)>,
}

impl Text {
    /// Text that starts at a position.
    pub fn new(value: &str, at: Position) -> Self {
        Self { value: value.to_owned(), runs: vec![(0, at)] }
    }

    /// Text from an origin that has no lines.
    pub fn given(value: &str, origin: &str) -> Self {
        Self::new(value, Position::named(origin))
    }

    pub(super) fn push(&mut self, run: &str, at: Position) {
        self.runs.push((self.value.len(), at));
        self.value.push_str(run);
    }

    /// Where the text starts.
    pub fn at(&self) -> Position {
        self.position(0)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let runs = &self.runs[..self.runs.partition_point(|(start, _)| *start <= offset)];
        let Some((start, at)) = runs.last() else { return Position::default() };
        let mut at = at.clone();
        at.advance(self.value.get(*start..offset).unwrap_or_default());
        at
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let mut part = Self::new(&self.value[range.clone()], self.position(range.start));
        let first = self.runs.partition_point(|(start, _)| *start <= range.start);
        let inner = self.runs[first..].iter().take_while(|(start, _)| *start < range.end);
        part.runs.extend(inner.map(|(start, at)| (start - range.start, at.clone())));
        part
    }

    pub(crate) fn trimmed(&self) -> Self {
        let length = self.value.trim().len();
        let start = if length == 0 { 0 } else { self.value.len() - self.value.trim_start().len() };
        self.slice(start..start + length)
    }

    /// Which of some fixed words it is, in any letter case. A mistake calls it an unknown `what`.
    pub(crate) fn position_among(&self, what: &str, words: &[&str]) -> Result<usize, Problem> {
        let found = words.iter().position(|word| word.eq_ignore_ascii_case(self));
        found.ok_or_else(|| Problem::in_text(self, unknown(what, self, words.iter().copied())))
    }

    /// The items of a list, split at commas. Blank items, as after a trailing comma, are dropped.
    pub fn items(&self) -> Vec<Self> {
        let mut items = Vec::new();
        let mut rest = self.clone();
        let mut start = 0;
        for item in self.value.split(',') {
            if !item.trim().is_empty() {
                items.push(rest.slice(start..start + item.len()).trimmed());
            }
            start += item.len() + 1;
            // A run that starts here keeps each look-up short in a long list.
            if start < rest.value.len() {
                let at = rest.position(start);
                let index = rest.runs.partition_point(|(run, _)| *run <= start);
                rest.runs.insert(index, (start, at));
            }
        }
        items
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.value
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.value)
    }
}

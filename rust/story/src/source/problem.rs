//! Mistakes in what an author wrote: where, what, and what to do.

use std::fmt;

use super::{Position, Text};

/// One mistake.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{at}: {message}")]
pub struct Problem {
    /// Where it is.
    pub at: Position,
    /// What is wrong, and how to mend it.
    pub message: String,
}

impl Problem {
    pub(crate) fn new(at: Position, message: impl Into<String>) -> Self {
        Self { at, message: message.into() }
    }

    pub(crate) fn in_text(text: &Text, message: impl Into<String>) -> Self {
        Self::new(text.at(), message)
    }
}

/// All the mistakes found in one go.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// A file that is wrong throughout is not worth reporting in full.
    const MOST: usize = 100;

    pub(crate) fn add(&mut self, at: Position, message: impl Into<String>) {
        self.push(Problem::new(at, message));
    }

    /// Whether the report has been cut short, and says so.
    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= Self::MOST
    }

    pub(crate) fn push(&mut self, problem: Problem) {
        if !self.is_full() && !self.0.contains(&problem) {
            let at = problem.at.clone();
            self.0.push(problem);
            if self.0.len() == Self::MOST {
                let message =
                    format!("checking stops at {} mistakes; mend these first", Self::MOST);
                self.0.push(Problem::new(at, message));
            }
        }
    }

    /// Keeps the problem, if there is one, so that checking can go on.
    pub(crate) fn keep<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        let record = |found: Self| found.0.into_iter().for_each(|problem| self.push(problem));
        result.map_err(Into::into).map_err(record).ok()
    }

    pub(crate) fn or<T>(mut self, value: T) -> Result<T, Self> {
        if self.0.is_empty() {
            return Ok(value);
        }
        self.0.sort_by_key(|Problem { at, .. }| (at.file.clone(), at.line, at.column));
        Err(self)
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<_> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&lines.join("\n"))
    }
}

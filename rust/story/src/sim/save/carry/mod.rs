//! Writes saved state out again as it should be under today's rules: with their ids, on their
//! clock, and without what no longer fits. It visits every id, and refuses one that is out of range.
//!
//! It is a `serde` serializer, so a new field needs no code here. Its bytes are `postcard`'s.

mod list;
mod record;
mod value;

use serde::{Serialize, ser};

use super::mapping::Mapping;
use super::meaning::{self, Seen, Within};
use super::{SaveError, corrupt};
use crate::world::append;
use value::Carrier;

/// Gives the bytes, and what was dropped in words.
pub(super) fn carry_over(
    state: &impl Serialize,
    mapping: &Mapping,
    length: usize,
) -> Result<(Vec<u8>, Vec<String>), SaveError> {
    let (bytes, has_another_clock) = (Vec::with_capacity(length), mapping.has_another_clock());
    let mut output = Output { mapping, has_another_clock, bytes, dropped: Vec::new() };
    match output.value(state, Within::default()) {
        Ok(_) => Ok((output.bytes, output.dropped)),
        Err(Misfit::Lost(name)) => Err(SaveError::Unsuited(mapping.what_became_of(name))),
        Err(Misfit::Corrupt(why)) => Err(corrupt(why)),
    }
}

/// Why a value cannot be carried over.
#[derive(Debug, thiserror::Error)]
enum Misfit {
    /// It rests on this one of the legend's names.
    #[error("a rule is gone")]
    Lost(usize),
    #[error("{0}")]
    Corrupt(String),
}

impl ser::Error for Misfit {
    fn custom<T: std::fmt::Display>(why: T) -> Self {
        Self::Corrupt(why.to_string())
    }
}

type Carried<T = Seen> = Result<T, Misfit>;

fn unsound<T>(why: impl std::fmt::Display) -> Carried<T> {
    Err(ser::Error::custom(why))
}

struct Output<'a> {
    mapping: &'a Mapping<'a>,
    has_another_clock: bool,
    bytes: Vec<u8>,
    dropped: Vec<String>,
}

impl Output<'_> {
    fn value(&mut self, value: &(impl Serialize + ?Sized), within: Within) -> Carried {
        value.serialize(Carrier { output: self, within })
    }

    fn plain(&mut self, value: &(impl Serialize + ?Sized)) -> Carried {
        append(&mut self.bytes, value).map(|()| Seen::Other).or_else(unsound)
    }

    /// Unless it is within something indivisible, takes back what rests on a lost rule. Gives
    /// whether it was kept.
    fn unless_lost(
        &mut self,
        within: Within,
        write: impl FnOnce(&mut Self) -> Carried,
    ) -> Carried<bool> {
        let start = self.bytes.len();
        let name = match write(self) {
            Err(Misfit::Lost(name)) if !within.is_indivisible => name,
            written => return written.map(|_| true),
        };
        self.bytes.truncate(start);
        if let Some(what) = meaning::notable(within.field) {
            let whose = within.whose.and_then(|whose| self.mapping.key(whose));
            let which =
                whose.map_or(format!("a {what}"), |whose| format!("the {what} of `{whose}`"));
            self.dropped
                .push(format!("{which} was dropped, since {}", self.mapping.what_became_of(name)));
        }
        Ok(false)
    }
}

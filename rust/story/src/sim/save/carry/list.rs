//! Carries a list or a map over.

use std::ops::Range;

use serde::{Serialize, ser};

use super::{Carried, Misfit, Output, unsound};
use crate::rules::{Expr, Kind};
use crate::sim::save::meaning::{Meaning, SavedRule, Seen, Within};
use crate::world::append;

/// What rests on a lost rule is dropped from it.
pub(super) struct List<'o, 'a> {
    output: &'o mut Output<'a>,
    within: Within,
    /// Where its length was written.
    header: Range<usize>,
    length: usize,
    kept: usize,
    /// For slots, what `now(...)` froze in the last of them.
    frozen: Option<&'a [(Expr, Kind)]>,
}

impl<'o, 'a> List<'o, 'a> {
    pub fn begin(
        output: &'o mut Output<'a>,
        mut within: Within,
        length: Option<usize>,
    ) -> Carried<Self> {
        let Some(length) = length else {
            return unsound("a list has no length");
        };
        let mut frozen = None;
        if within.meaning == Meaning::Slots {
            let Some(SavedRule { table, name }) = within.rule else {
                return unsound("slots of no rule");
            };
            let layout = output.mapping.layout(table, name).ok_or(Misfit::Lost(name))?;
            if within.field == "slots" && length < layout.fewest_slots() {
                return unsound("a role is unfilled");
            }
            frozen = Some(layout.frozen);
        }
        (within.meaning, within.is_one_of_many) = (Meaning::Plain, true);
        let start = output.bytes.len();
        output.plain(&length)?;
        let header = start..output.bytes.len();
        Ok(Self { output, within, header, length, kept: 0, frozen })
    }

    fn finish(self) -> Carried {
        if self.kept != self.length {
            let mut header = Vec::new();
            append(&mut header, &self.kept).or_else(unsound)?;
            self.output.bytes.splice(self.header, header);
        }
        Ok(Seen::List { length: self.kept })
    }
}

impl ser::SerializeSeq for List<'_, '_> {
    type Ok = Seen;
    type Error = Misfit;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, item: &T) -> Carried<()> {
        let mut within = self.within;
        // Every slot holds an entity, but for the numbers and flags that were frozen.
        if let Some(frozen) = self.frozen {
            let kind = (self.kept + frozen.len()).checked_sub(self.length).map(|at| frozen[at].1);
            if !matches!(kind, Some(Kind::Number | Kind::Flag)) {
                within.meaning = Meaning::Entity;
            }
        }
        self.kept += usize::from(self.output.unless_lost(within, |it| it.value(item, within))?);
        Ok(())
    }

    fn end(self) -> Carried {
        self.finish()
    }
}

impl ser::SerializeMap for List<'_, '_> {
    type Ok = Seen;
    type Error = Misfit;

    fn serialize_entry<K: Serialize + ?Sized, V: Serialize + ?Sized>(
        &mut self,
        key: &K,
        item: &V,
    ) -> Carried<()> {
        let within = self.within;
        let write = |output: &mut Output| {
            output.value(key, within).and_then(|_| output.value(item, within))
        };
        self.kept += usize::from(self.output.unless_lost(within, write)?);
        Ok(())
    }

    fn serialize_key<T: Serialize + ?Sized>(&mut self, _: &T) -> Carried<()> {
        unsound("a key must come with its value")
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, _: &T) -> Carried<()> {
        unsound("a value must come with its key")
    }

    fn end(self) -> Carried {
        self.finish()
    }
}

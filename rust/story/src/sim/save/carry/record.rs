//! Carries a struct or a tuple over.

use serde::{Serialize, ser};

use super::{Carried, Misfit, Output, unsound};
use crate::rules::{Id, LineId, Phrase};
use crate::sim::save::meaning::{INDIVISIBLE, Meaning, SLOT_OWNERS, Seen, Within};

/// Its earlier parts say what the later ones mean.
pub(super) struct Record<'o, 'a> {
    output: &'o mut Output<'a>,
    within: Within,
    name: &'static str,
    start: usize,
    /// Where the rule that owns its slots comes in [`SLOT_OWNERS`].
    owner_rank: usize,
    /// The first part that is a rule or a line.
    first: Seen,
    last: Seen,
}

impl<'o, 'a> Record<'o, 'a> {
    // Inlined, the name is known, and comparing it costs nothing.
    #[inline(always)]
    pub fn begin(output: &'o mut Output<'a>, mut within: Within, name: &'static str) -> Self {
        within.is_indivisible |= INDIVISIBLE.contains(&name);
        let (start, first, last) = (output.bytes.len(), Seen::Other, Seen::Other);
        Self { output, within, name, start, owner_rank: usize::MAX, first, last }
    }

    fn part(&mut self, value: &(impl Serialize + ?Sized)) -> Carried<()> {
        let meaning = match self.last {
            // A number that directly follows a fact is its value.
            Seen::Fact { is_link: true } => Meaning::Entity,
            _ if self.name == "Point" => Meaning::Coordinate,
            _ => Meaning::Plain,
        };
        self.last = self.output.value(value, Within { meaning, ..self.within })?;
        if matches!((self.first, self.last), (Seen::Other, Seen::Rule(..) | Seen::Line(_))) {
            self.first = self.last;
        }
        Ok(())
    }

    /// A phrase whose line is gone, or has other holes now, keeps the words that it had.
    fn finish_phrase(self, line: usize, arguments: usize) -> Carried {
        let is_filled = self.output.mapping.is_filled(line, arguments);
        match self.output.mapping.line(line) {
            Some((_, Some(_))) if is_filled => Ok(Seen::Other),
            Some((parts, None)) if is_filled => {
                let written = self.output.bytes.split_off(self.start);
                let phrase: Phrase = postcard::from_bytes(&written).or_else(unsound)?;
                self.output.plain(&phrase.spelt_out(parts, self.output.mapping.language()))
            }
            None if line == LineId::VERBATIM.index() => Ok(Seen::Other),
            _ => unsound("a phrase does not fill its line"),
        }
    }
}

impl ser::SerializeStruct for Record<'_, '_> {
    type Ok = Seen;
    type Error = Misfit;

    fn serialize_field<T: Serialize + ?Sized>(
        &mut self,
        field: &'static str,
        value: &T,
    ) -> Carried<()> {
        self.within.field = field;
        self.part(value)?;
        match self.last {
            Seen::Entity(id) if matches!(field, "id" | "me") => self.within.whose = Some(id),
            Seen::Rule(rule, _) => {
                let id = self.output.mapping.tables[rule.table].id;
                let rank = SLOT_OWNERS.iter().position(|owner| *owner == id);
                if let Some(rank) = rank.filter(|rank| *rank < self.owner_rank) {
                    (self.owner_rank, self.within.rule) = (rank, Some(rule));
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn end(self) -> Carried {
        match (self.name, self.first, self.last) {
            ("Fact", Seen::Rule(_, property), _) => {
                Ok(Seen::Fact { is_link: self.output.mapping.is_link(property) })
            }
            ("Phrase", Seen::Line(line), Seen::List { length }) => self.finish_phrase(line, length),
            _ => Ok(Seen::Other),
        }
    }
}

impl ser::SerializeTuple for Record<'_, '_> {
    type Ok = Seen;
    type Error = Misfit;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Carried<()> {
        self.part(value)
    }

    fn end(self) -> Carried {
        Ok(Seen::Other)
    }
}

impl ser::SerializeTupleVariant for Record<'_, '_> {
    type Ok = Seen;
    type Error = Misfit;

    fn serialize_field<T: Serialize + ?Sized>(&mut self, value: &T) -> Carried<()> {
        self.part(value)
    }

    fn end(self) -> Carried {
        Ok(Seen::Other)
    }
}

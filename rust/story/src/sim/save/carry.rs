//! Writes saved state out again as it should be under today's rules: with their ids, on their
//! clock, and without what no longer fits. It visits every id, and refuses one that is out of range.
//!
//! It is a `serde` serializer, so a new field needs no code here. Its bytes are `postcard`'s.

use serde::Serialize;
use serde::ser::{self, Impossible};

use super::legend::Fate;
use super::mapping::Mapping;
use super::meaning::{
    self, INDIVISIBLE, MOST_COUNTED, Meaning, SETTINGS, SLOT_OWNERS, SavedRule, Seen, TICKS, Within,
};
use super::{SaveError, corrupt};
use crate::rules::{EntityId, Expr, Id, Kind, LineId, Part, Phrase, Point, Topic};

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
        super::append(&mut self.bytes, value).map(|()| Seen::Other).or_else(unsound)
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

struct Carrier<'o, 'a> {
    output: &'o mut Output<'a>,
    within: Within,
}

impl<'o, 'a> Carrier<'o, 'a> {
    fn check_counter(&self, size: u64) -> Carried<()> {
        let Within { field, is_one_of_many, .. } = self.within;
        match size > MOST_COUNTED && !is_one_of_many && !SETTINGS.contains(&field) {
            true => unsound(format!("its `{field}` is out of range")),
            false => Ok(()),
        }
    }

    fn list(self, length: Option<usize>) -> Carried<List<'o, 'a>> {
        let (Self { output, mut within }, Some(length)) = (self, length) else {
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
        Ok(List { output, within, header, length, kept: 0, frozen })
    }

    fn record(self, name: &'static str) -> Record<'o, 'a> {
        let Self { output, mut within } = self;
        within.is_indivisible |= INDIVISIBLE.contains(&name);
        let (start, first, last) = (output.bytes.len(), Seen::Other, Seen::Other);
        Record { output, within, name, start, owner_rank: usize::MAX, first, last }
    }
}

macro_rules! as_they_are {
    ($($method:ident: $type:ty,)*) => {$(
        fn $method(self, value: $type) -> Carried {
            self.output.plain(&value)
        }
    )*};
}

impl<'o, 'a> ser::Serializer for Carrier<'o, 'a> {
    type Ok = Seen;
    type Error = Misfit;
    type SerializeSeq = List<'o, 'a>;
    type SerializeMap = List<'o, 'a>;
    type SerializeStruct = Record<'o, 'a>;
    type SerializeTuple = Record<'o, 'a>;
    type SerializeTupleVariant = Record<'o, 'a>;
    type SerializeTupleStruct = Impossible<Seen, Misfit>;
    type SerializeStructVariant = Impossible<Seen, Misfit>;

    as_they_are! {
        serialize_bool: bool, serialize_char: char, serialize_str: &str, serialize_bytes: &[u8],
        serialize_i8: i8, serialize_i16: i16, serialize_i32: i32, serialize_u8: u8, serialize_u16: u16,
        serialize_f32: f32, serialize_f64: f64,
    }

    fn serialize_i64(self, value: i64) -> Carried {
        match self.within.meaning {
            Meaning::Entity => {
                let saved = EntityId::from_value(value);
                self.output.plain(&self.output.mapping.entities.of(saved))?;
                Ok(Seen::Entity(saved))
            }
            Meaning::Coordinate if !(-Point::FARTHEST..=Point::FARTHEST).contains(&value) => {
                unsound("a position is off the map")
            }
            _ => self.check_counter(value.unsigned_abs()).and_then(|()| self.output.plain(&value)),
        }
    }

    fn serialize_u32(self, value: u32) -> Carried {
        let (mapping, index) = (self.output.mapping, value as usize);
        match self.within.meaning {
            Meaning::Row(table) if index >= mapping.tables[table].count => {
                unsound(format!("bad {}", mapping.tables[table].id))
            }
            Meaning::Row(table) => {
                let name = mapping.tables[table].start + index;
                let (Fate::Kept(now) | Fate::Reshaped(now)) = mapping.fates[name] else {
                    return Err(Misfit::Lost(name));
                };
                self.output.plain(&now).map(|_| Seen::Rule(SavedRule { table, name }, now))
            }
            Meaning::Line => {
                let now = mapping.line(index).and_then(|(_, now)| now).unwrap_or(LineId::VERBATIM);
                self.output.plain(&now).map(|_| Seen::Line(index))
            }
            _ => self.output.plain(&value),
        }
    }

    fn serialize_u64(self, value: u64) -> Carried {
        let is_tick = self.output.has_another_clock && TICKS.contains(&self.within.field);
        let value = if is_tick { self.output.mapping.tick(value) } else { value };
        self.check_counter(value)?;
        self.output.plain(&value)
    }

    fn serialize_none(self) -> Carried {
        self.output.plain(&None::<()>)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Carried {
        let within = Within { meaning: Meaning::Plain, is_one_of_many: true, ..self.within };
        let write =
            |output: &mut Output| output.plain(&Some(())).and_then(|_| output.value(value, within));
        if self.output.unless_lost(within, write)? {
            Ok(Seen::Other)
        } else {
            self.serialize_none()
        }
    }

    fn serialize_unit(self) -> Carried {
        Ok(Seen::Other)
    }

    fn serialize_unit_struct(self, _: &'static str) -> Carried {
        Ok(Seen::Other)
    }

    fn serialize_unit_variant(self, _: &'static str, index: u32, _: &'static str) -> Carried {
        self.output.plain(&index)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Carried {
        let mut within = self.within;
        within.meaning = match name {
            "EntityId" => Meaning::Entity,
            "LineId" => Meaning::Line,
            "Slots" => Meaning::Slots,
            "EventId" => return self.output.plain(value),
            _ => {
                let table = self.output.mapping.tables.iter().position(|table| table.id == name);
                table.map_or(Meaning::Plain, Meaning::Row)
            }
        };
        self.output.value(value, within)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        index: u32,
        _: &'static str,
        value: &T,
    ) -> Carried {
        let within = Within { meaning: Meaning::Plain, ..self.within };
        let write =
            |output: &mut Output| output.plain(&index).and_then(|_| output.value(value, within));
        // An event stays in the chronicle when its rule goes.
        if self.output.unless_lost(Within { is_indivisible: name != "Topic", ..within }, write)? {
            return Ok(Seen::Other);
        }
        self.output.plain(&Topic::None)
    }

    fn serialize_seq(self, length: Option<usize>) -> Carried<List<'o, 'a>> {
        self.list(length)
    }

    fn serialize_map(self, length: Option<usize>) -> Carried<List<'o, 'a>> {
        self.list(length)
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Carried<Record<'o, 'a>> {
        Ok(self.record(name))
    }

    /// Nothing in a tuple says what its absence would mean.
    fn serialize_tuple(mut self, _: usize) -> Carried<Record<'o, 'a>> {
        self.within.is_indivisible = true;
        Ok(self.record(""))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Carried<Record<'o, 'a>> {
        self.output.plain(&index)?;
        Ok(self.record(""))
    }

    fn serialize_tuple_struct(
        self,
        name: &'static str,
        _: usize,
    ) -> Carried<Self::SerializeTupleStruct> {
        unsound(format!("`{name}` needs names for its fields"))
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        _: &'static str,
        _: usize,
    ) -> Carried<Self::SerializeStructVariant> {
        unsound(format!("`{name}` needs a struct for each variant with fields"))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// A list or a map, from which what rests on a lost rule is dropped.
struct List<'o, 'a> {
    output: &'o mut Output<'a>,
    within: Within,
    /// Where its length was written.
    header: std::ops::Range<usize>,
    length: usize,
    kept: usize,
    /// For slots, what `now(...)` froze in the last of them.
    frozen: Option<&'a [(Expr, Kind)]>,
}

impl List<'_, '_> {
    fn finish(self) -> Carried {
        if self.kept != self.length {
            let mut header = Vec::new();
            super::append(&mut header, &self.kept).or_else(unsound)?;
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

/// A struct or a tuple, whose earlier parts say what the later ones mean.
struct Record<'o, 'a> {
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

impl Record<'_, '_> {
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
        let is_filled = |part: &Part| !matches!(part, Part::Hole(index, _) if *index >= arguments);
        match self.output.mapping.line(line) {
            Some((parts, Some(_))) if parts.iter().all(is_filled) => Ok(Seen::Other),
            Some((parts, None)) if parts.iter().all(is_filled) => {
                let written = self.output.bytes.split_off(self.start);
                let phrase: Phrase = postcard::from_bytes(&written).or_else(unsound)?;
                self.output.plain(&phrase.spelt_out(parts))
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

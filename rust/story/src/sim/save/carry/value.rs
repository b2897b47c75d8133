//! Carries one value over. A number is mapped by what it stands for.

use serde::Serialize;
use serde::ser::{self, Impossible};

use super::list::List;
use super::record::Record;
use super::{Carried, Misfit, Output, unsound};
use crate::rules::{EntityId, LineId, Point, Topic};
use crate::sim::save::legend::Fate;
use crate::sim::save::meaning::{MOST_COUNTED, Meaning, SETTINGS, SavedRule, Seen, TICKS, Within};

pub(super) struct Carrier<'o, 'a> {
    pub output: &'o mut Output<'a>,
    pub within: Within,
}

impl Carrier<'_, '_> {
    fn check_counter(&self, size: u64) -> Carried<()> {
        let Within { field, is_one_of_many, .. } = self.within;
        match size > MOST_COUNTED && !is_one_of_many && !SETTINGS.contains(&field) {
            true => unsound(format!("its `{field}` is out of range")),
            false => Ok(()),
        }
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

    #[inline]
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
        List::begin(self.output, self.within, length)
    }

    fn serialize_map(self, length: Option<usize>) -> Carried<List<'o, 'a>> {
        List::begin(self.output, self.within, length)
    }

    #[inline(always)]
    fn serialize_struct(self, name: &'static str, _: usize) -> Carried<Record<'o, 'a>> {
        Ok(Record::begin(self.output, self.within, name))
    }

    /// Nothing in a tuple says what its absence would mean.
    fn serialize_tuple(mut self, _: usize) -> Carried<Record<'o, 'a>> {
        self.within.is_indivisible = true;
        Ok(Record::begin(self.output, self.within, ""))
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        index: u32,
        _: &'static str,
        _: usize,
    ) -> Carried<Record<'o, 'a>> {
        self.output.plain(&index)?;
        Ok(Record::begin(self.output, self.within, ""))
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

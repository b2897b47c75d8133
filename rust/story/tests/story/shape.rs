//! Finds every field and variant that a type can hold, by making up values of it.
//!
//! The tracer of `serde-reflection` looks inside a list or an option only once. It sees the rest of
//! an enum only if it is given the type, which a test cannot do for a private one.

use std::cell::Cell;
use std::collections::BTreeMap;

use serde::de::value::{Error, StrDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};
use serde_reflection::{ContainerFormat, Format, Named, VariantFormat};

const MOST_VALUES: usize = 10_000;

pub struct Traced<T> {
    /// A line for each type: its name, and then its form as JSON.
    pub shape: String,
    /// Between them they have every variant, and something in every list and option.
    #[allow(dead_code, reason = "only the converter's tests read them")]
    pub values: Vec<T>,
}

pub fn trace<T: DeserializeOwned>() -> Traced<T> {
    let (mut tracer, mut values) = (Tracer::default(), Vec::new());
    while values.is_empty() || tracer.enums.values().any(|it| it.visits < it.variants) {
        assert!(values.len() < MOST_VALUES, "some variant is never reached");
        values.push(T::deserialize(&mut tracer).unwrap());
    }
    let line = |(name, form)| format!("{name} {}\n", serde_json::json!(form));
    Traced { shape: tracer.types.into_iter().map(line).collect(), values }
}

/// The lines that only one of two shapes has.
pub fn differences(pinned: &str, now: &str) -> String {
    let only_in = |these: &str, those: &str, sign: char| -> String {
        let lines = these.lines().filter(|line| !those.lines().any(|other| other == *line));
        lines.map(|line| format!("{sign} {line}\n")).collect()
    };
    only_in(pinned, now, '-') + &only_in(now, pinned, '+')
}

#[derive(Default)]
struct Tracer {
    types: BTreeMap<&'static str, ContainerFormat>,
    enums: BTreeMap<&'static str, Progress>,
    /// The types round the value that is being made.
    within: Vec<&'static str>,
    /// The forms of the parts that the nearest of them has so far.
    parts: Vec<Format>,
}

/// Each visit to an enum takes its next variant.
struct Progress {
    visits: usize,
    variants: usize,
}

impl Tracer {
    /// A type within itself is left as empty as it can be, and teaches nothing.
    fn is_recurring(&self) -> bool {
        (0..self.within.len()).any(|at| self.within[..at].contains(&self.within[at]))
    }

    /// Makes a value, and gives the forms of its parts.
    fn parts_of<T>(&mut self, make: impl FnOnce(&mut Self) -> Made<T>) -> Made<(T, Vec<Format>)> {
        let outer = std::mem::take(&mut self.parts);
        let value = make(self)?;
        Ok((value, std::mem::replace(&mut self.parts, outer)))
    }

    fn unnamed<T>(
        &mut self,
        make: impl FnOnce(&mut Self) -> Made<T>,
        form: impl FnOnce(Vec<Format>) -> Format,
    ) -> Made<T> {
        let (value, parts) = self.parts_of(make)?;
        self.parts.push(form(parts));
        Ok(value)
    }

    fn named<T>(
        &mut self,
        name: &'static str,
        make: impl FnOnce(&mut Self) -> Made<T>,
        form: impl FnOnce(Vec<Format>) -> ContainerFormat,
    ) -> Made<T> {
        self.within.push(name);
        let (value, parts) = self.parts_of(make)?;
        if !self.is_recurring() {
            let form = form(parts);
            match (self.types.entry(name).or_insert_with(|| form.clone()), form) {
                (ContainerFormat::Enum(known), ContainerFormat::Enum(more)) => known.extend(more),
                (known, form) => assert_eq!(*known, form, "two types are called `{name}`"),
            }
        }
        self.within.pop();
        self.parts.push(Format::TypeName(name.into()));
        Ok(value)
    }

    /// How many items a list, map or option gets.
    fn length(&self) -> usize {
        usize::from(!self.is_recurring())
    }
}

type Made<T> = Result<T, Error>;

fn last(parts: &mut Vec<Format>) -> Box<Format> {
    Box::new(parts.pop().unwrap_or(Format::Unit))
}

fn fields(names: &[&str], parts: Vec<Format>) -> Vec<Named<Format>> {
    assert_eq!(names.len(), parts.len(), "a saved field has an alias: {names:?}");
    names.iter().zip(parts).map(|(&name, value)| Named { name: name.into(), value }).collect()
}

macro_rules! plain {
    ($($method:ident $form:ident $visit:ident($($value:expr)?),)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Made<V::Value> {
            self.parts.push(Format::$form);
            visitor.$visit($($value)?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for &mut Tracer {
    type Error = Error;

    plain! {
        deserialize_unit Unit visit_unit(),
        deserialize_bool Bool visit_bool(true),
        deserialize_u8 U8 visit_u8(1),
        deserialize_u16 U16 visit_u16(1),
        deserialize_u32 U32 visit_u32(1),
        deserialize_u64 U64 visit_u64(1),
        deserialize_i8 I8 visit_i8(1),
        deserialize_i16 I16 visit_i16(1),
        deserialize_i32 I32 visit_i32(1),
        deserialize_i64 I64 visit_i64(1),
        deserialize_string Str visit_str("a"),
        deserialize_byte_buf Bytes visit_bytes(&[]),
    }

    serde::forward_to_deserialize_any! {
        i128 u128 f32 f64 char str bytes unit_struct identifier ignored_any
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Made<V::Value> {
        Err(de::Error::custom(format!("shape.rs cannot trace a part of {:?}", self.within)))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Made<V::Value> {
        self.unnamed(
            |it| if it.is_recurring() { visitor.visit_none() } else { visitor.visit_some(it) },
            |mut parts| Format::Option(last(&mut parts)),
        )
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Made<V::Value> {
        self.unnamed(
            |it| visitor.visit_seq(Items(it.length(), it)),
            |mut parts| Format::Seq(last(&mut parts)),
        )
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Made<V::Value> {
        self.unnamed(
            |it| visitor.visit_map(Items(it.length(), it)),
            |mut parts| Format::Map { value: last(&mut parts), key: last(&mut parts) },
        )
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Made<V::Value> {
        self.unnamed(|it| visitor.visit_seq(Items(length, it)), Format::Tuple)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Made<V::Value> {
        let form = |mut parts| ContainerFormat::NewTypeStruct(last(&mut parts));
        self.named(name, |it| visitor.visit_newtype_struct(it), form)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        length: usize,
        visitor: V,
    ) -> Made<V::Value> {
        self.named(name, |it| visitor.visit_seq(Items(length, it)), ContainerFormat::TupleStruct)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Made<V::Value> {
        let form = |parts| ContainerFormat::Struct(fields(names, parts));
        self.named(name, |it| visitor.visit_seq(Items(names.len(), it)), form)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Made<V::Value> {
        let mut index = 0;
        if !self.is_recurring() && !self.within.contains(&name) {
            let fresh = Progress { visits: 0, variants: variants.len() };
            let progress = self.enums.entry(name).or_insert(fresh);
            index = progress.visits % variants.len();
            progress.visits += 1;
        }
        let form = Cell::new(VariantFormat::Unit);
        self.named(
            name,
            |tracer| visitor.visit_enum(Variant { tracer, name: variants[index], form: &form }),
            |_| {
                let value = form.replace(VariantFormat::Unit);
                let variant = Named { name: variants[index].into(), value };
                ContainerFormat::Enum([(index as u32, variant)].into())
            },
        )
    }
}

/// So many more items of a list or map.
struct Items<'a>(usize, &'a mut Tracer);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Made<Option<S::Value>> {
        let Some(left) = self.0.checked_sub(1) else { return Ok(None) };
        self.0 = left;
        seed.deserialize(&mut *self.1).map(Some)
    }
}

impl<'de> de::MapAccess<'de> for Items<'_> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Made<Option<S::Value>> {
        de::SeqAccess::next_element_seed(self, seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Made<S::Value> {
        seed.deserialize(&mut *self.1)
    }
}

struct Variant<'a> {
    tracer: &'a mut Tracer,
    name: &'static str,
    form: &'a Cell<VariantFormat>,
}

impl<'de> de::EnumAccess<'de> for Variant<'_> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Made<(S::Value, Self)> {
        Ok((seed.deserialize(StrDeserializer::new(self.name))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Variant<'_> {
    type Error = Error;

    fn unit_variant(self) -> Made<()> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Made<S::Value> {
        let (value, mut parts) = self.tracer.parts_of(|it| seed.deserialize(it))?;
        self.form.set(VariantFormat::NewType(last(&mut parts)));
        Ok(value)
    }

    fn tuple_variant<V: Visitor<'de>>(self, length: usize, visitor: V) -> Made<V::Value> {
        let (value, parts) = self.tracer.parts_of(|it| visitor.visit_seq(Items(length, it)))?;
        self.form.set(VariantFormat::Tuple(parts));
        Ok(value)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        names: &'static [&'static str],
        visitor: V,
    ) -> Made<V::Value> {
        let make = |it: &mut Tracer| visitor.visit_seq(Items(names.len(), it));
        let (value, parts) = self.tracer.parts_of(make)?;
        self.form.set(VariantFormat::Struct(fields(names, parts)));
        Ok(value)
    }
}

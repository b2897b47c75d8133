//! What every part of the rules compiles itself from.

use std::ops::RangeInclusive;

use super::name::well_formed;
use super::{ONE, Rules, Table, Topic, TypeId, Value, format_number, parse_number, parse_time};
use crate::schema;
use crate::source::{Element, Problem, Problems, Text};

/// The largest number that can be written.
pub(super) const LARGEST: Value = 1_000_000_000_000 * ONE;

/// The rules so far, and the mistakes so far. Its methods read the plain values that any element
/// may have. A part that needs more is passed it.
#[derive(Default)]
pub(super) struct Context {
    pub rules: Rules,
    pub problems: Problems,
    /// The names and tags that events can be found by.
    pub topics: Table<usize, Vec<Topic>>,
}

impl Context {
    /// Reports whatever the schema does not allow in an element.
    pub fn expect(&mut self, element: &Element, part: &schema::Part) {
        element.expect(part, &[], &mut self.problems);
    }

    /// Stops once the report is full, since each further mistake would cost a search for a
    /// suggestion that nobody sees.
    pub fn each<T, R>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut check: impl FnMut(&mut Self, T) -> R,
    ) {
        for item in items {
            if self.problems.is_full() {
                return;
            }
            check(self, item);
        }
    }

    /// The element's `name`, in lower case, if it is well formed and `taken` does not find it.
    pub fn new_name<T>(
        &mut self,
        element: &Element,
        taken: impl Fn(&Rules, &str) -> Option<T>,
    ) -> Option<String> {
        let text = self.problems.keep(element.required("name"))?;
        self.free_name(text, taken)
    }

    pub fn free_name<T>(
        &mut self,
        text: &Text,
        taken: impl Fn(&Rules, &str) -> Option<T>,
    ) -> Option<String> {
        let name = self.problems.keep(well_formed(text))?;
        if taken(&self.rules, &name).is_some() {
            self.problems.add(text.at(), format!("the name `{name}` is taken; choose another"));
            return None;
        }
        Some(name)
    }

    /// An unknown type is reported, and read as `thing` so that it causes no further reports.
    pub fn type_named(&mut self, name: &Text) -> TypeId {
        self.problems.keep(self.rules.types.resolve("type", name)).unwrap_or(TypeId::THING)
    }

    /// The types that an attribute lists, or `character`.
    pub fn character_types(&mut self, element: &Element, attribute: &str) -> Vec<TypeId> {
        let Some(list) = element.attribute(attribute) else { return vec![TypeId::CHARACTER] };
        let mut types = Vec::new();
        for name in list.items() {
            let of = self.type_named(&name);
            if !self.rules.may_overlap(of, TypeId::CHARACTER) {
                self.problems.add(name.at(), format!("`{name}` is not a type of character"));
            }
            types.push(of);
        }
        types
    }

    pub fn flag(&mut self, element: &Element, attribute: &str) -> bool {
        self.problems.keep(element.flag(attribute)).unwrap_or(false)
    }

    pub fn number(
        &mut self,
        element: &Element,
        attribute: &str,
        range: RangeInclusive<Value>,
    ) -> Option<Value> {
        let text = element.attribute(attribute)?;
        let value = parse_number(text).and_then(|value| {
            let (least, most) = (format_number(*range.start()), format_number(*range.end()));
            let outside = format!("`{attribute}` is from {least} to {most}, not {text}");
            if range.contains(&value) { Ok(value) } else { Err(outside) }
        });
        self.problems.keep(value.map_err(|message| Problem::in_text(text, message)))
    }

    /// A time of day, such as `17:30` or `17.5`.
    pub fn time(&mut self, element: &Element, attribute: &str) -> Option<Value> {
        let text = element.attribute(attribute)?;
        if parse_number(text).is_ok() {
            return self.number(element, attribute, 0..=24 * ONE);
        }
        self.problems.keep(parse_time(text).map_err(|why| Problem::in_text(text, why)))
    }

    pub fn whole(
        &mut self,
        element: &Element,
        attribute: &str,
        range: RangeInclusive<Value>,
    ) -> Option<u64> {
        let value = self.number(element, attribute, range.start() * ONE..=range.end() * ONE)?;
        if value % ONE != 0 {
            self.problems.add(
                element.attribute(attribute)?.at(),
                format!("`{attribute}` is a whole number"),
            );
        }
        Some((value / ONE) as u64)
    }

    /// The text of a child that holds nothing else.
    pub fn text_of<'a>(&mut self, parent: &'a Element, child: &str) -> Option<&'a Text> {
        let child = parent.child(child)?;
        self.expect(child, &schema::TEXT_ONLY);
        Some(&child.text)
    }
}

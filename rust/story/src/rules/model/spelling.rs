//! The names that sheets may use: in any case, with or without underscores, or by an alias.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::char::is_combining_mark;

use crate::rules::context::Context;
use crate::rules::{Property, PropertyId, Rules, Shape};
use crate::schema;
use crate::source::{Element, Sheet, Text, bare_name};

/// Each key is a [`bare_name`].
#[derive(Debug, Default)]
pub(in crate::rules) struct Spellings {
    properties: FxHashMap<String, PropertyId>,
    /// The tallies whose entities a sheet lists under a name.
    lists: FxHashMap<String, Vec<PropertyId>>,
    /// Names that character files may hold, and that mean nothing here.
    ignored: FxHashSet<String>,
}

impl Rules {
    /// Finds a property as character files spell it: in any case, with or without underscores,
    /// or by an alias.
    pub fn property_spelt(&self, name: &str) -> Option<PropertyId> {
        let loosely = || self.spellings.properties.get(&bare_name(name)).copied();
        self.properties.find(name).or_else(loosely)
    }

    /// Whether a file can use a property's name for an element or attribute, and mean just that.
    /// Any other is written `<PROPERTY name="...">`.
    pub(crate) fn has_plain_name(&self, id: PropertyId) -> bool {
        let name = self.properties.name(id);
        let is_xml_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && name.chars().all(|c| c.is_alphanumeric() || c == '_' || is_combining_mark(c))
            && !name.starts_with("xml");
        is_xml_name
            && !Sheet::is_keyword(name)
            && !self.is_ignored(name)
            && self.tallies_listed_as(name).is_empty()
            && self.spellings.properties.get(&bare_name(name)) == Some(&id)
    }

    pub(in crate::rules) fn tallies_listed_as(&self, name: &str) -> &[PropertyId] {
        self.spellings.lists.get(&bare_name(name)).map_or(&[], Vec::as_slice)
    }

    pub(in crate::rules) fn is_ignored(&self, name: &str) -> bool {
        self.spellings.ignored.contains(&bare_name(name))
    }

    /// A spelling stays with the first property that has it.
    pub(in crate::rules) fn add_property(
        &mut self,
        name: &str,
        row: Property,
        aliases: &[Text],
    ) -> PropertyId {
        let id = self.properties.next_id();
        for spelling in aliases.iter().map(|alias| &alias[..]).chain([name]) {
            self.spellings.properties.entry(bare_name(spelling)).or_insert(id);
        }
        if let Shape::Tally { list: Some(list), .. } = &row.shape {
            self.spellings.lists.entry(bare_name(list)).or_default().push(id);
        }
        self.properties.push(name, row)
    }
}

pub(in crate::rules) fn compile_ignore(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::IGNORE);
    let name = cx.problems.keep(element.required("name"));
    cx.rules.spellings.ignored.extend(name.map(|name| bare_name(name)));
}

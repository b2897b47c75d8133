//! A declaration as a tree of named parts.

use super::location::Location;
use super::{Position, Problem, Problems, Text, folded, same_name, unknown};
use crate::schema::model::PROPERTIES;
use crate::schema::{Holds, Part};

/// An XML element, or a rule that a host writes without XML. A mistake in it is reported at the
/// origin of the text at fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Element {
    /// As it is written.
    pub name: Text,
    /// Names and values, in the order written.
    pub attributes: Vec<(Text, Text)>,
    /// In the order written.
    pub children: Vec<Element>,
    /// Its own text.
    pub text: Text,
    /// Kept only for a file that is open for editing.
    pub(crate) location: Option<Box<Location>>,
}

impl Element {
    /// An element with nothing in it. Missing text is reported at its name.
    pub fn new(name: Text) -> Self {
        Self { text: Text::new("", name.at()), name, ..Self::default() }
    }

    pub(crate) fn at(&self) -> Position {
        self.name.at()
    }

    /// Whether it has a name, in any of the spellings that the loader accepts.
    pub fn is(&self, name: &str) -> bool {
        same_name(&self.name, name)
    }

    /// The value of one of its attributes.
    pub fn attribute(&self, name: &str) -> Option<&Text> {
        self.attributes.iter().find(|(key, _)| same_name(key, name)).map(|(_, value)| value)
    }

    /// An attribute that is matched in any letter case.
    pub(crate) fn lower_case(&self, attribute: &str) -> Option<String> {
        self.attribute(attribute).map(|value| folded(value))
    }

    pub(crate) fn required(&self, name: &str) -> Result<&Text, Problem> {
        let missing = || Problem::new(self.at(), format!("<{}> needs `{name}=\"...\"`", self.name));
        self.attribute(name).filter(|value| !value.is_empty()).ok_or_else(missing)
    }

    /// A yes-or-no attribute, which is false when left out.
    pub(crate) fn flag(&self, name: &str) -> Result<bool, Problem> {
        let Some(value) = self.attribute(name) else { return Ok(false) };
        let wrong = || format!("`{name}` is `true` or `false`, not `{value}`");
        value.to_lowercase().parse().map_err(|_| Problem::in_text(value, wrong()))
    }

    /// Its children of one name.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    pub(crate) fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }

    /// Reports whatever the schema does not allow, so that nothing is silently ignored. `roles` are
    /// further attributes.
    pub(crate) fn expect(&self, part: &Part, roles: &[&str], problems: &mut Problems) {
        let attributes = || part.attributes().map(|it| it.name).chain(roles.iter().copied());
        for (name, _) in &self.attributes {
            if !attributes().any(|known| same_name(known, name)) {
                let what = format!("<{}> attribute", self.name);
                problems.add(name.at(), unknown(&what, name, attributes()));
            }
        }
        let children = || part.children().map(|it| it.name);
        for child in self.children.iter().filter(|child| !children().any(|it| child.is(it))) {
            let what = format!("<{}> element", self.name);
            problems.add(child.at(), unknown(&what, &child.name, children()));
        }
        for single in part.children().filter(|it| !it.may_repeat).map(|it| it.name) {
            if let Some(second) = self.all(single).nth(1) {
                problems.add(second.at(), format!("<{}> takes only one <{single}>", self.name));
            }
        }
        if part.holds == Holds::Nothing {
            self.expect_no_text(problems);
        }
    }

    /// Whether it declares a trait, a good or any other property.
    pub(crate) fn is_property(&self) -> bool {
        PROPERTIES.children().any(|kind| self.is(kind.name))
    }

    pub(crate) fn expect_no_text(&self, problems: &mut Problems) {
        if let Some(line) = self.text.lines().next() {
            let message = format!("stray text `{line}` in <{}>; put it in an element", self.name);
            problems.add(self.text.at(), message);
        }
    }
}

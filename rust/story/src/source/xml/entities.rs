//! XML's `&name;`. Nothing is ever fetched, and expansion is bounded.

use std::cell::Cell;

use quick_xml::escape::{EscapeError, normalize_attribute_value, resolve_xml_entity, unescape};
use rustc_hash::FxHashMap;

use crate::source::MOST_BYTES;
use crate::source::limits::MOST_NESTING;

/// The entities that a file declares, each under its whole reference: `&name;` or `%name;`.
#[derive(Default)]
pub(super) struct Entities {
    declared: FxHashMap<String, Entity>,
    bytes_expanded: Cell<usize>,
}

pub(super) enum Entity {
    Inside {
        text: String,
        has_tags: bool,
    },
    /// One that names another file.
    Outside,
}

/// What a reference stands for.
pub(super) enum Expansion {
    Text(String),
    /// XML that is still to be parsed.
    Tags(String),
}

/// Where a reference stands. An attribute reads line breaks and tabs as spaces.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Within {
    Attribute,
    Element,
}

impl Entities {
    /// The first declaration of a name counts.
    pub fn declare(&mut self, reference: String, entity: Entity) {
        self.declared.entry(reference).or_insert(entity);
    }

    pub fn is_declared(&self, reference: &str) -> bool {
        self.declared.contains_key(reference)
    }

    pub fn expand(&self, reference: &str, within: Within) -> Result<Expansion, String> {
        let (mut fault, mut has_tags) = (None, false);
        let resolve = |name: &str| {
            resolve_xml_entity(name).or_else(|| {
                let inner = format!("&{name};");
                let entity = self.declared.get(&inner);
                has_tags = matches!(entity, Some(Entity::Inside { has_tags: true, .. }));
                self.replacement(&inner).map_err(|why| fault = Some(why)).ok().filter(|_| !has_tags)
            })
        };
        let is_special = |byte: &u8| {
            *byte == b'&' || within == Within::Attribute && matches!(byte, b'\t' | b'\n' | b'\r')
        };
        let line_break = |text: &mut String, _: &str, offset: usize, space: char| {
            text.push(space);
            offset + 1
        };
        let (depth, size) = (MOST_NESTING, usize::MAX);
        let text =
            normalize_attribute_value(reference, depth, size, is_special, line_break, resolve);
        match (text, fault) {
            (Ok(text), _) => Ok(Expansion::Text(text.into_owned())),
            (_, Some(why)) => Err(why),
            _ if has_tags && within == Within::Attribute => {
                Err(format!("`{reference}` holds a tag, which an attribute cannot"))
            }
            _ if has_tags => Ok(Expansion::Tags(self.replacement(reference)?.to_owned())),
            (Err(EscapeError::RecursiveEntity(_) | EscapeError::TooManyNestedEntities), _) => {
                Err(Self::too_deep())
            }
            _ => Err(format!("`{reference}` is no character; write the character itself")),
        }
    }

    /// An entity's text, before the references in it are expanded.
    pub fn replacement(&self, reference: &str) -> Result<&str, String> {
        let text = match self.declared.get(reference) {
            Some(Entity::Inside { text, .. }) => text,
            Some(Entity::Outside) => {
                let why = "names a file, and nothing is fetched; use <include>";
                return Err(format!("the entity `{reference}` {why}"));
            }
            None => return Err(unknown_entity(reference)),
        };
        self.bytes_expanded.set(self.bytes_expanded.get().saturating_add(text.len()));
        if self.bytes_expanded.get() > MOST_BYTES {
            return Err(format!("entities expand to over {} MiB", MOST_BYTES >> 20));
        }
        Ok(text)
    }

    pub fn too_deep() -> String {
        format!("an entity uses itself, or entities nest over {MOST_NESTING} deep")
    }
}

pub(super) fn unknown_entity(reference: &str) -> String {
    format!("unknown entity `{reference}`; write the character itself")
}

/// The `&name;` at an `&`, if there is one. The second half of `&&` starts none.
pub(super) fn reference_at(text: &str, ampersand: usize) -> Option<&str> {
    let rest = &text[ampersand + 1..];
    let in_name = |c: char| is_plain(c) || c == ':' || !c.is_ascii() && !c.is_whitespace();
    let length = rest.find(|c| !in_name(c))?;
    let reference = text.get(ampersand..ampersand + length + 2)?;
    let is_operator = || text[..ampersand].ends_with('&') && unescape(reference).is_err();
    (length > 0 && reference.ends_with(';') && !is_operator()).then_some(reference)
}

/// Names may hold marks and signs, but so may the words between a bare `&` and a `;`.
pub(super) fn may_be_prose(reference: &str) -> bool {
    !reference[1..reference.len() - 1].chars().all(is_plain)
}

fn is_plain(character: char) -> bool {
    character.is_alphanumeric() || "#_-.".contains(character)
}

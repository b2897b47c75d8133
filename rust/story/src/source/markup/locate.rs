//! Where each element of an open file is, and what is written above it.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::layout::{indent_of, line_ends_between};
use crate::source::location::{AttributeLocation, Location};
use crate::source::{Element, Text, bare_name, same_name};

impl Element {
    /// Where it is in its [`Markup`](super::Markup).
    pub fn address(&self) -> &str {
        &self.location().address
    }

    /// In a [`Markup`](super::Markup), the comments on the lines directly above it.
    pub fn note(&self) -> &str {
        &self.location().note
    }

    /// Its own text, without the indent of its later lines.
    pub fn unindented_text(&self) -> String {
        self.text.replace(&format!("\n{}", self.hang().unwrap_or("")), "\n")
    }

    /// The indent of its text's later lines, if there are any.
    pub(super) fn hang(&self) -> Option<&str> {
        let later = self.text.lines().skip(1).filter(|line| !line.trim().is_empty());
        let indents = later.map(|line| &line[..line.len() - line.trim_start().len()]);
        indents.min_by_key(|indent| indent.len())
    }

    /// Every element of a `Markup` has one.
    pub(super) fn location(&self) -> &Location {
        static NOWHERE: LazyLock<Location> = LazyLock::new(Location::default);
        self.location.as_deref().unwrap_or(&NOWHERE)
    }

    pub(super) fn located_attributes(
        &self,
    ) -> impl Iterator<Item = (&(Text, Text), &AttributeLocation)> {
        self.attributes.iter().zip(&self.location().attributes)
    }

    pub(super) fn located_attribute(&self, name: &str) -> Option<(&str, &AttributeLocation)> {
        let found = self.located_attributes().find(|((key, _), _)| same_name(key, name));
        found.map(|((_, value), location)| (&value[..], location))
    }
}

/// The address of an element's nth child of a name, which need not exist.
pub(super) fn child_address(parent: &str, child: &str, nth: usize) -> String {
    let slash = if parent.is_empty() { "" } else { "/" };
    format!("{parent}{slash}{}:{nth}", bare_name(child))
}

/// Completes the locations in a tree that was parsed from `text`. Gives nothing if an entity
/// brought some of its elements, which then have no text of their own to edit.
pub(super) fn locate(root: &mut Element, text: &str) -> Option<()> {
    // The parser reads each `\r\n` as one byte.
    let pairs = text.match_indices("\r\n").enumerate();
    let shortened: Vec<_> = pairs.map(|(earlier, (offset, _))| offset - earlier).collect();
    locate_each(root, String::new(), text, &shortened)
}

fn locate_each(
    element: &mut Element,
    address: String,
    text: &str,
    shortened: &[usize],
) -> Option<()> {
    let mut counts = BTreeMap::new();
    for child in &mut element.children {
        let nth = counts.entry(bare_name(&child.name)).or_insert(0);
        let own = child_address(&address, &child.name, *nth);
        *nth += 1;
        locate_each(child, own, text, shortened)?;
    }
    let location = element.location.as_deref_mut()?;
    location.address = address;
    location.move_offsets(|offset| offset + shortened.partition_point(|&pair| pair < offset));
    attach_note(location, text);
    Some(())
}

fn attach_note(location: &mut Location, text: &str) {
    for comment in std::mem::take(&mut location.comments).into_iter().rev() {
        let is_above = line_ends_between(text, comment.end..location.note_start()) == Some(1);
        if !is_above || indent_of(text, comment.start).is_none() {
            return;
        }
        let words = &text[comment.start + "<!--".len()..comment.end - "-->".len()];
        let words = words.split_whitespace().chain(location.note.split_whitespace());
        location.note = words.collect::<Vec<_>>().join(" ");
        location.comments.insert(0, comment);
    }
}

//! The loader's elements, each with the stretch of text that spells it.

use std::collections::BTreeMap;
use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::layout::{indent_of, line_ends_between};
use crate::source::xml::mask_operators;
use crate::source::{Element, bare_name, same_name};

/// An element of a [`Markup`](super::Markup).
#[derive(Clone, Debug, Default)]
pub struct Tag {
    /// As it is written.
    pub name: String,
    /// Where it is in its file.
    pub address: String,
    /// In the order written.
    pub attributes: Vec<Attribute>,
    /// In the order written.
    pub children: Vec<Tag>,
    /// Its own text, without the indent of its later lines.
    pub text: String,
    /// The comments on the lines directly above it.
    pub note: String,
    pub(super) span: Range<usize>,
    /// Where its note starts, or else it does.
    pub(super) note_start: usize,
    /// Where a further attribute would go.
    pub(super) attributes_end: usize,
    /// What lies between its tags, unless it is written `<so/>`.
    pub(super) body: Option<Range<usize>>,
    /// The stretches of its text, which comments and children break up.
    pub(super) runs: Vec<Range<usize>>,
    /// The indent of its text's later lines, if there are any.
    pub(super) hang: Option<String>,
}

/// An attribute of a [`Tag`].
#[derive(Clone, Debug)]
pub struct Attribute {
    /// As it is written.
    pub name: String,
    /// As the loader reads it.
    pub value: String,
    pub(super) span: Range<usize>,
    pub(super) between_quotes: Range<usize>,
}

impl Tag {
    /// Whether it has a name, in any of the spellings that the loader accepts.
    pub fn is(&self, name: &str) -> bool {
        same_name(&self.name, name)
    }

    /// Its children of one name.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.is(name))
    }

    /// One of its attributes.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| same_name(&attribute.name, name))
    }

    /// The address of its nth child of a name, which need not exist.
    pub fn address_of(&self, child: &str, nth: usize) -> String {
        let slash = if self.address.is_empty() { "" } else { "/" };
        format!("{}{slash}{}:{nth}", self.address, bare_name(child))
    }

    /// Finds the root element in the text that it was parsed from.
    pub(super) fn trace(text: &str, root: &Element) -> Option<Self> {
        let masked = mask_operators(text);
        let mut reader = Reader::from_str(&masked);
        reader.config_mut().check_end_names = false;
        let mut document = Self::default();
        let mut tracer = Tracer { text, masked: &masked, reader };
        tracer.contents(&mut document, std::slice::from_ref(root), true)?;
        document.children.pop()
    }
}

struct Tracer<'a> {
    text: &'a str,
    masked: &'a str,
    reader: Reader<&'a [u8]>,
}

impl Tracer<'_> {
    /// Reads up to the end of `parent`, and gives where its closing tag starts.
    fn contents(&mut self, parent: &mut Tag, children: &[Element], is_top: bool) -> Option<usize> {
        let mut notes: Vec<Range<usize>> = Vec::new();
        let mut counts = BTreeMap::new();
        loop {
            let start = self.reader.buffer_position() as usize;
            let event = self.reader.read_event().ok()?;
            let span = start..self.reader.buffer_position() as usize;
            match &event {
                Event::Start(head) | Event::Empty(head) => {
                    let element = children.get(parent.children.len())?;
                    let mut tag = self.head(head, element, span.clone())?;
                    if !is_top {
                        let nth = counts.entry(bare_name(&tag.name)).or_insert(0);
                        tag.address = parent.address_of(&tag.name, *nth);
                        *nth += 1;
                    }
                    self.attach(&mut tag, std::mem::take(&mut notes));
                    if matches!(event, Event::Start(_)) {
                        tag.body =
                            Some(span.end..self.contents(&mut tag, &element.children, false)?);
                        tag.span.end = self.reader.buffer_position() as usize;
                    }
                    parent.children.push(tag);
                }
                Event::Comment(_) => notes.push(span),
                Event::Text(_) | Event::CData(_) => {
                    let run = self.text.get(span)?;
                    let from = start + run.len() - run.trim_start().len();
                    let length = run.trim().len();
                    parent.runs.extend((length > 0).then_some(from..from + length));
                }
                Event::End(_) | Event::Eof => {
                    // The elements that an entity brings have no text of their own to edit.
                    return (parent.children.len() == children.len()).then_some(start);
                }
                _ => {}
            }
        }
    }

    fn head(&self, head: &BytesStart<'_>, element: &Element, span: Range<usize>) -> Option<Tag> {
        // The reader lends slices of its input, so their addresses give their offsets.
        let offset = |slice: &str| slice.as_ptr().addr().checked_sub(self.masked.as_ptr().addr());
        let mut tag = Tag { name: element.name.to_string(), ..Tag::default() };
        tag.attributes_end = span.start + 1 + head.name().into_inner().len();
        for written in head.attributes().with_checks(false) {
            let written = written.ok()?;
            let (name, from) = (written.key.into_inner(), offset(&written.value)?);
            tag.attributes_end = from + written.value.len() + 1;
            // The loader passes over namespaces.
            let Some(value) = element.attribute(name) else { continue };
            tag.attributes.push(Attribute {
                name: name.to_owned(),
                value: value.to_string(),
                span: offset(name)?..tag.attributes_end,
                between_quotes: from..tag.attributes_end - 1,
            });
        }
        let later = element.text.lines().skip(1).filter(|line| !line.trim().is_empty());
        let indents = later.map(|line| &line[..line.len() - line.trim_start().len()]);
        tag.hang = indents.min_by_key(|indent| indent.len()).map(str::to_owned);
        tag.text = element.text.replace(&format!("\n{}", tag.hang.as_deref().unwrap_or("")), "\n");
        (tag.note_start, tag.span) = (span.start, span);
        Some(tag)
    }

    fn attach(&self, tag: &mut Tag, comments: Vec<Range<usize>>) {
        for comment in comments.into_iter().rev() {
            let is_above = line_ends_between(self.text, comment.end..tag.note_start) == Some(1);
            if !is_above || indent_of(self.text, comment.start).is_none() {
                return;
            }
            let words = &self.text[comment.start + "<!--".len()..comment.end - "-->".len()];
            let words = words.split_whitespace().chain(tag.note.split_whitespace());
            tag.note = words.collect::<Vec<_>>().join(" ");
            tag.note_start = comment.start;
        }
    }
}

//! Reads XML into elements, keeping the position of every name and value.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};

use super::encoding::decode;
use super::entities::{Entities, reference_at};
use super::limits::{MOST_NESTING, MOST_PARTS, MOST_PARTS_OF_ONE};
use super::{Element, Position, Problem, Problems, Text, same_name};

/// Parses a whole file and returns its one root element. Only a mistake that leaves the nesting in
/// doubt hides those after it.
pub(super) fn parse(file: &str, bytes: &[u8]) -> Result<Element, Problems> {
    let source = decode(file, bytes)?;
    let mut parser = Parser {
        source: &source,
        markup: &mask_operators(&source),
        cursor: (0, Position::start_of(file)),
        entities: Entities::default(),
        parts: 0,
        problems: Problems::default(),
    };
    let root = parser.document();
    let root = parser.problems.keep(root);
    parser.problems.or(root.unwrap_or_default())
}

/// Blanks each `&`, and each `<` that cannot start a tag, so that expressions may use them bare.
/// Offsets stay the same, and values are taken from the original.
pub(super) fn mask_operators(source: &str) -> String {
    let starts_tag = |c: char| c.is_alphabetic() || matches!(c, '_' | '/' | '!' | '?');
    let mask = |(offset, character): (usize, char)| match character {
        '&' => '~',
        '<' if !source[offset + 1..].starts_with(starts_tag) => '~',
        other => other,
    };
    source.char_indices().map(mask).collect()
}

struct Parser<'a> {
    source: &'a str,
    markup: &'a str,
    /// The last position asked for. Most requests move forward from it.
    cursor: (usize, Position),
    entities: Entities,
    /// The elements and attributes so far.
    parts: usize,
    problems: Problems,
}

const BARE_LESS_THAN: &str = "if its `<` means \"less than\", put a space after it";

impl Parser<'_> {
    fn document(&mut self) -> Result<Element, Problem> {
        let mut reader = Reader::from_str(self.markup);
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        let mut outer: Vec<Element> = Vec::new();
        let mut current = Element::default();
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                self.problem(reader.error_position() as usize, format!("malformed XML: {error}"))
            })?;
            let end = reader.buffer_position() as usize;
            // A tag in the middle of text is more often a comparison.
            let is_in_text = || !current.text.trim_start().is_empty();
            match event {
                _ if outer.len() > 1 && current.children.len() > MOST_PARTS_OF_ONE => {
                    let message =
                        format!("<{}> holds over {MOST_PARTS_OF_ONE} elements", current.name);
                    return Err(Problem::new(current.at(), message));
                }
                Event::Start(tag)
                    if tag.attributes().with_checks(false).any(|it| it.is_err())
                        && is_in_text() =>
                {
                    return Err(self.problem(start, format!("this is not a tag; {BARE_LESS_THAN}")));
                }
                Event::DocType(_) => {
                    let declared = self.entities.declare(&self.source[start..end]);
                    declared.map_err(|why| self.problem(start, why))?;
                }
                Event::Start(_) if outer.len() == MOST_NESTING => {
                    return Err(
                        self.problem(start, format!("elements nest over {MOST_NESTING} deep"))
                    );
                }
                Event::Start(tag) => {
                    let opened = self.element(&tag, start)?;
                    outer.push(std::mem::replace(&mut current, opened));
                }
                Event::Empty(tag) => current.children.push(self.element(&tag, start)?),
                Event::End(tag) => {
                    let name = tag.trim();
                    let Some(parent) = outer.pop() else {
                        return Err(self.problem(start, format!("</{name}> closes nothing")));
                    };
                    if !current.is(name) {
                        let (open, line) = (&current.name, current.at().line);
                        let message =
                            format!("found </{name}>, but <{open}> of line {line} is open");
                        return Err(
                            self.problem(start, format!("{message}; close it with </{open}>"))
                        );
                    }
                    current.text = current.text.trimmed();
                    let closed = std::mem::replace(&mut current, parent);
                    current.children.push(closed);
                }
                Event::Text(_) => self.unescape(start..end, &mut current.text),
                Event::CData(content) => {
                    let from = start + "<![CDATA[".len();
                    current
                        .text
                        .push(&self.source[from..from + content.len()], self.position(from));
                }
                Event::Eof if outer.is_empty() => return self.root_of(current),
                Event::Eof => {
                    let message = format!("<{0}> is never closed; add </{0}>", current.name);
                    return Err(Problem::new(current.at(), message));
                }
                _ => {}
            }
        }
    }

    fn root_of(&mut self, document: Element) -> Result<Element, Problem> {
        if !document.text.trim().is_empty() {
            let message = "text outside the root element; is this an XML file?";
            return Err(Problem::in_text(&document.text.trimmed(), message));
        }
        let mut roots = document.children.into_iter();
        match (roots.next(), roots.next()) {
            (Some(root), None) => Ok(root),
            (_, Some(second)) => Err(Problem::new(second.at(), "a file has only one root element")),
            _ => Err(self.problem(0, "the file is empty; start with <storyworld> or <AGENT>")),
        }
    }

    fn element(&mut self, tag: &BytesStart<'_>, start: usize) -> Result<Element, Problem> {
        let name = Text::new(tag.name().into_inner(), self.position(start + 1));
        // An element that is left empty is where its missing text is reported.
        let text = Text::new("", name.at());
        let mut element = Element { name, text, ..Element::default() };
        if tag.name().into_inner().contains('<') {
            return Err(self.problem(start, format!("this is not a tag; {BARE_LESS_THAN}")));
        }
        for attribute in tag.attributes().with_checks(false) {
            let attribute = match attribute {
                Ok(attribute) => attribute,
                Err(error) if tag.contains("</") => {
                    return Err(self.bad_attribute(&error, tag, start));
                }
                Err(error) => {
                    let problem = self.bad_attribute(&error, tag, start);
                    self.problems.push(problem);
                    break;
                }
            };
            let key = attribute.key.into_inner();
            if key == "xmlns" || key.starts_with("xmlns:") || key.starts_with("xsi:") {
                continue;
            }
            let key = Text::new(key, self.position(self.span_of(key).start));
            if element.attributes.len() == MOST_PARTS_OF_ONE {
                let message = format!("<{}> has over {MOST_PARTS_OF_ONE} attributes", element.name);
                return Err(Problem::in_text(&key, message));
            }
            if element.attributes.iter().any(|(other, _)| same_name(other, &key)) {
                self.problems.add(key.at(), format!("`{key}` is given twice"));
            }
            let mut value = Text::default();
            self.unescape(self.span_of(&attribute.value), &mut value);
            element.attributes.push((key, value.trimmed()));
        }
        self.parts += 1 + element.attributes.len();
        if self.parts > MOST_PARTS {
            let message = format!("the file has over {MOST_PARTS} elements and attributes");
            return Err(Problem::new(element.at(), message));
        }
        Ok(element)
    }

    fn bad_attribute(&mut self, error: &AttrError, tag: &BytesStart<'_>, start: usize) -> Problem {
        let name = tag.name().into_inner();
        let (AttrError::ExpectedName(offset)
        | AttrError::ExpectedEq(offset)
        | AttrError::ExpectedValue(offset)
        | AttrError::UnquotedValue(offset)
        | AttrError::ExpectedQuote(offset, _)
        | AttrError::Duplicated(offset, _)) = *error;
        let remedy = if tag.contains("</") { BARE_LESS_THAN } else { "write name=\"value\"" };
        self.problem(start + 1 + offset, format!("malformed attribute in <{name}>; {remedy}"))
    }

    /// The reader lends slices of its input, so their addresses give their offsets.
    fn span_of(&self, slice: &str) -> Range<usize> {
        let start = slice.as_ptr().addr().wrapping_sub(self.markup.as_ptr().addr());
        start..start.saturating_add(slice.len())
    }

    fn unescape(&mut self, span: Range<usize>, text: &mut Text) {
        let raw = self.source.get(span.clone()).unwrap_or_default();
        let mut done = 0;
        for (ampersand, _) in raw.match_indices('&') {
            let Some(entity) = reference_at(raw, ampersand) else { continue };
            text.push(&raw[done..ampersand], self.position(span.start + done));
            let at = self.position(span.start + ampersand);
            match self.entities.expand(entity) {
                Ok(expanded) => text.push(&expanded, at),
                Err(why) => self.problems.add(at, why),
            }
            done = ampersand + entity.len();
        }
        text.push(&raw[done..], self.position(span.start.saturating_add(done)));
    }

    fn position(&mut self, offset: usize) -> Position {
        let offset = self.source.floor_char_boundary(offset);
        if offset < self.cursor.0 {
            self.cursor = (0, Position::start_of(&self.cursor.1.file));
        }
        self.cursor.1.advance(&self.source[self.cursor.0..offset]);
        self.cursor.0 = offset;
        self.cursor.1.clone()
    }

    fn problem(&mut self, offset: usize, message: impl Into<String>) -> Problem {
        Problem::new(self.position(offset), message)
    }
}

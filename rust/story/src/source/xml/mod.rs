//! Reads XML into elements, keeping the position of every name and value.

mod characters;
mod doctype;
mod entities;
mod values;

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};

pub(super) use characters::{forbidden, is_forbidden, mask_operators};
use entities::{Entities, Within};

use super::encoding::decode;
use super::limits::{MOST_NESTING, MOST_PARTS, MOST_PARTS_OF_ONE};
use super::location::{AttributeLocation, Location};
use super::{Element, Position, Problem, Problems, Text, same_name};

/// A file that could be read.
pub(super) struct Parsed {
    pub root: Element,
    /// What XML does not allow, but leaves the meaning plain.
    pub warnings: Vec<Problem>,
}

/// Parses a whole file. Only a mistake that leaves the nesting in doubt hides those after it.
pub(super) fn parse(path: &str, bytes: &[u8]) -> Result<Parsed, Problems> {
    parse_file(path, bytes, false)
}

/// The same, and notes which stretches of the file spell each element.
pub(super) fn parse_for_editing(path: &str, bytes: &[u8]) -> Result<Parsed, Problems> {
    parse_file(path, bytes, true)
}

fn parse_file(path: &str, bytes: &[u8], locates: bool) -> Result<Parsed, Problems> {
    let source = decode(path, bytes)?.lines();
    let (start, mut file) = (Position::start_of(path), File { locates, ..File::default() });
    check_characters(&source, start.clone())?;
    let document = file.read(&source, start.clone(), Element::default(), 0);
    let File { mut problems, warnings, .. } = file;
    let root = problems.keep(document.and_then(|document| root_of(document, start)));
    problems.or(Parsed { root: root.unwrap_or_default(), warnings: warnings.0 })
}

fn check_characters(source: &str, mut at: Position) -> Result<(), Problems> {
    let (mut done, mut problems) = (0, Problems::default());
    let found = source.char_indices().filter(|(_, character)| is_forbidden(*character));
    for (offset, character) in found.take(MOST_FORBIDDEN_REPORTED) {
        at.advance(&source[std::mem::replace(&mut done, offset)..offset]);
        problems.add(at.clone(), forbidden(character));
    }
    problems.or(())
}

fn root_of(document: Element, start: Position) -> Result<Element, Problem> {
    if !document.text.trim().is_empty() {
        let message = "text outside the root element; is this an XML file?";
        return Err(Problem::in_text(&document.text.trimmed(), message));
    }
    let mut roots = document.children.into_iter();
    match (roots.next(), roots.next()) {
        (Some(root), None) => Ok(root),
        (_, Some(second)) => Err(Problem::new(second.at(), "a file has only one root element")),
        _ => Err(Problem::new(start, "the file is empty; start with <storyworld> or <AGENT>")),
    }
}

/// What a file's own text shares with that of its entities.
#[derive(Default)]
struct File {
    /// Whether the text that is about to be read is to have its elements located.
    locates: bool,
    entities: Entities,
    /// The elements and attributes so far.
    parts: usize,
    problems: Problems,
    warnings: Problems,
}

impl File {
    /// Adds the elements and text of `source` to a parent that lies `depth` deep.
    fn read(
        &mut self,
        source: &str,
        start: Position,
        parent: Element,
        depth: usize,
    ) -> Result<Element, Problem> {
        let (markup, cursor) = (&mask_operators(source), (0, start.clone()));
        // An entity's offsets are not the file's, so only the first text is located.
        let locates = std::mem::take(&mut self.locates);
        Parser { source, markup, start, cursor, locates, comments: Vec::new(), file: self }
            .contents(parent, depth)
    }
}

struct Parser<'a> {
    source: &'a str,
    markup: &'a str,
    start: Position,
    /// The last position asked for. Most requests move forward from it.
    cursor: (usize, Position),
    locates: bool,
    /// Those since the last tag.
    comments: Vec<Range<usize>>,
    file: &'a mut File,
}

const MOST_FORBIDDEN_REPORTED: usize = 20;
const BARE_LESS_THAN: &str = "if its `<` means \"less than\", put a space after it";
const CURLY_QUOTES: &str = "put straight quotes round a value, not curly ones: name=\"value\"";

impl Parser<'_> {
    fn contents(&mut self, mut current: Element, depth: usize) -> Result<Element, Problem> {
        let mut reader = Reader::from_str(self.markup);
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        let mut outer: Vec<Element> = Vec::new();
        loop {
            let start = reader.buffer_position() as usize;
            let event = reader.read_event().map_err(|error| {
                let offset = reader.error_position() as usize;
                // A value that is closed by a curly quote runs on to the end of the file.
                let tag = self.source.get(offset..).and_then(|rest| rest.split('>').next());
                match tag.is_some_and(has_curly_quote) {
                    true => self.problem(offset, format!("malformed XML; {CURLY_QUOTES}")),
                    false => self.problem(offset, format!("malformed XML: {error}")),
                }
            })?;
            let end = reader.buffer_position() as usize;
            let depth = depth + outer.len();
            // A tag in the middle of text is more often a comparison.
            let is_in_text = || !current.text.trim_start().is_empty();
            match event {
                _ if depth > 1 && current.children.len() > MOST_PARTS_OF_ONE => {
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
                    let declared = self.file.entities.read_doctype(&self.source[start..end]);
                    declared.map_err(|why| self.problem(start, why))?;
                }
                Event::Start(_) if depth >= MOST_NESTING => {
                    return Err(
                        self.problem(start, format!("elements nest over {MOST_NESTING} deep"))
                    );
                }
                Event::Start(tag) => {
                    let opened = self.element(&tag, start..end)?;
                    outer.push(std::mem::replace(&mut current, opened));
                }
                Event::Empty(tag) => current.children.push(self.element(&tag, start..end)?),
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
                    if let Some(location) = &mut current.location {
                        location.body = Some(location.span.end..start);
                        location.span.end = end;
                    }
                    self.comments.clear();
                    let closed = std::mem::replace(&mut current, parent);
                    current.children.push(closed);
                }
                Event::Comment(_) if self.locates => self.comments.push(start..end),
                Event::Text(_) => {
                    self.locate_run(&mut current, start..end);
                    self.unescape(start..end, Within::Element, &mut current, depth)?
                }
                Event::CData(content) => {
                    self.locate_run(&mut current, start..end);
                    let from = start + "<![CDATA[".len();
                    let raw = &self.source[from..from + content.len()];
                    self.copy(raw, from, Within::Element, &mut current.text);
                }
                Event::Eof if outer.is_empty() => return Ok(current),
                Event::Eof => {
                    let message = format!("<{0}> is never closed; add </{0}>", current.name);
                    return Err(Problem::new(current.at(), message));
                }
                _ => {}
            }
        }
    }

    fn locate_run(&self, element: &mut Element, span: Range<usize>) {
        if let Some(location) = element.location.as_mut().filter(|_| self.locates) {
            location.add_run(span.start, self.source.get(span).unwrap_or_default());
        }
    }

    fn element(&mut self, tag: &BytesStart<'_>, span: Range<usize>) -> Result<Element, Problem> {
        let start = span.start;
        let name = Text::new(tag.name().into_inner(), self.position(start + 1));
        check_name(&name)?;
        let (attributes_end, comments) =
            (start + 1 + name.len(), std::mem::take(&mut self.comments));
        let mut location = Location { span, attributes_end, comments, ..Location::default() };
        let mut element = Element::new(name);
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
                    self.file.problems.push(problem);
                    break;
                }
            };
            let key = attribute.key.into_inner();
            let between_quotes = self.span_of(&attribute.value);
            location.attributes_end = between_quotes.end.saturating_add(1);
            if is_for_other_tools(key) {
                continue;
            }
            if self.locates {
                let span = self.span_of(key).start..location.attributes_end;
                location
                    .attributes
                    .push(AttributeLocation { span, between_quotes: between_quotes.clone() });
            }
            let key = Text::new(key, self.position(self.span_of(key).start));
            check_name(&key)?;
            if element.attributes.len() == MOST_PARTS_OF_ONE {
                let message = format!("<{}> has over {MOST_PARTS_OF_ONE} attributes", element.name);
                return Err(Problem::in_text(&key, message));
            }
            if element.attributes.iter().any(|(other, _)| same_name(other, &key)) {
                self.file.problems.add(key.at(), format!("`{key}` is given twice"));
            }
            element.attributes.push((key, self.value(between_quotes)?));
        }
        self.file.parts += 1 + element.attributes.len();
        if self.file.parts > MOST_PARTS {
            let message = format!("the file has over {MOST_PARTS} elements and attributes");
            return Err(Problem::new(element.at(), message));
        }
        element.location = self.locates.then(|| Box::new(location));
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
        let remedy = match tag.split('>').next() {
            Some(head) if has_curly_quote(head) => CURLY_QUOTES,
            _ if tag.contains("</") => BARE_LESS_THAN,
            _ => "write name=\"value\"",
        };
        self.problem(start + 1 + offset, format!("malformed attribute in <{name}>; {remedy}"))
    }

    /// The reader lends slices of its input, so their addresses give their offsets.
    fn span_of(&self, slice: &str) -> Range<usize> {
        let start = slice.as_ptr().addr().wrapping_sub(self.markup.as_ptr().addr());
        start..start.saturating_add(slice.len())
    }

    fn position(&mut self, offset: usize) -> Position {
        let offset = self.source.floor_char_boundary(offset);
        if offset < self.cursor.0 {
            self.cursor = (0, self.start.clone());
        }
        self.cursor.1.advance(&self.source[self.cursor.0..offset]);
        self.cursor.0 = offset;
        self.cursor.1.clone()
    }

    fn problem(&mut self, offset: usize, message: impl Into<String>) -> Problem {
        Problem::new(self.position(offset), message)
    }
}

fn check_name(name: &Text) -> Result<(), Problem> {
    let is_unseen = |character: char| is_forbidden(character) || character.is_whitespace();
    let Some((offset, found)) = name.char_indices().find(|(_, it)| is_unseen(*it)) else {
        return Ok(());
    };
    let message = match is_forbidden(found) {
        true => forbidden(found),
        false => format!("this is a special space, U+{:04X}; type an ordinary one", found as u32),
    };
    Err(Problem::new(name.position(offset), message))
}

/// Namespaces, schemas, and the attributes that XML allows on any element.
fn is_for_other_tools(attribute: &str) -> bool {
    let is_prefixed = ["xmlns:", "xsi:"].iter().any(|prefix| attribute.starts_with(prefix));
    is_prefixed || ["xmlns", "xml:lang", "xml:space", "xml:id"].contains(&attribute)
}

/// Whether a curly quote stands where a value should start or end.
fn has_curly_quote(tag: &str) -> bool {
    let is_curly = |c| matches!(c, '\u{2018}'..='\u{201f}' | '«' | '»');
    let opens = tag.split('=').skip(1).any(|value| value.trim_start().starts_with(is_curly));
    opens || tag.contains(is_curly) && tag.matches('"').count() % 2 == 1
}

//! The changes that can be made to a file.

use std::ops::Range;

use super::{Markup, Tag};
use crate::source::encoding::unix_lines;
use crate::source::{Position, Problem};

/// One change to the element at an address.
#[derive(Clone, Copy, Debug)]
pub enum Edit<'a> {
    /// Gives an attribute a value. A blank one removes it.
    Attribute(&'a str, &'a str),
    /// Replaces its text, and keeps any comments in it. An element that does not exist yet is added.
    Text(&'a str),
    /// Adds a child, given as XML, after the last of its name or else after all.
    Add(&'a str),
    /// Removes it. Comments outside it stay.
    Remove,
    /// Swaps it with the element at another address. Their comments go with them.
    Swap(&'a str),
}

type Changes = Vec<(Range<usize>, String)>;

impl Markup {
    /// Makes a change, or none if it would leave the file malformed. Gives the address of the
    /// element that was added, or else the one given.
    pub fn edit(&mut self, address: &str, edit: Edit<'_>) -> Result<String, Problem> {
        let refusal = |why| Problem::new(Position::named(&self.path), why);
        let changes = match (self.tag(address), edit) {
            (None, Edit::Text(text)) if text.trim().is_empty() => Vec::new(),
            (None, Edit::Text(text)) => {
                let (parent, step) = address.rsplit_once('/').unwrap_or(("", address));
                let name = step.rsplit_once(':').map_or(step, |(name, _)| name);
                let xml = format!("<{name}>{}</{name}>", escaped(text.trim()));
                return self.edit(parent, Edit::Add(&xml));
            }
            (None, _) => return Err(self.missing(address)),
            (Some(tag), Edit::Attribute(name, value)) => {
                self.set_attribute(tag, name, value.trim()).map_err(refusal)?
            }
            (Some(tag), Edit::Text(text)) => self.set_text(tag, text.trim()).map_err(refusal)?,
            (Some(tag), Edit::Add(xml)) => {
                let name = Self::read(&self.path, xml.as_bytes())?.root.name;
                let added = tag.address_of(&name, tag.all(&name).count());
                let xml = self.charset.spell_xml(xml).map_err(refusal)?;
                return self.splice(self.add(tag, &name, xml.trim())).map(|()| added);
            }
            (Some(tag), Edit::Remove) => vec![(self.with_lines(tag), String::new())],
            (Some(tag), Edit::Swap(other)) => {
                self.swap(tag, self.tag(other).ok_or_else(|| self.missing(other))?)
            }
        };
        self.splice(changes).map(|()| address.to_owned())
    }

    fn missing(&self, address: &str) -> Problem {
        Problem::new(Position::named(&self.path), format!("there is no element at `{address}`"))
    }

    fn set_attribute(&self, tag: &Tag, name: &str, value: &str) -> Result<Changes, String> {
        let quoted = |quote: &str| {
            let entity = if quote == "'" { "&apos;" } else { "&quot;" };
            // Written as they are, these would be read back as spaces.
            let value = escaped(value).replace('\n', "&#10;").replace('\t', "&#9;");
            self.charset.spell(&value.replace(quote, entity))
        };
        let change = match tag.attribute(name) {
            Some(old) if old.value == value => return Ok(Vec::new()),
            None if value.is_empty() => return Ok(Vec::new()),
            Some(old) if value.is_empty() => {
                (self.text[..old.span.start].trim_end().len()..old.span.end, String::new())
            }
            Some(old) => {
                let quote = &self.text[old.between_quotes.end..old.span.end];
                (old.between_quotes.clone(), quoted(quote)?)
            }
            None => {
                self.charset.check_literal(name)?;
                (at(tag.attributes_end), format!(" {name}=\"{}\"", quoted("\"")?))
            }
        };
        Ok(vec![change])
    }

    fn set_text(&self, tag: &Tag, text: &str) -> Result<Changes, String> {
        if tag.text == text {
            return Ok(Vec::new());
        }
        let usual = || format!("{}{}", self.indent(tag).unwrap_or_default(), self.step());
        let text = self.charset.spell(&escaped(text))?;
        let text = self.hung(&text, &tag.hang.clone().unwrap_or_else(usual));
        let Some(body) = &tag.body else { return Ok(opened(tag, &text)) };
        let mut runs = tag.runs.iter().cloned();
        let first = (runs.next().unwrap_or(at(body.start)), text);
        Ok([first].into_iter().chain(runs.map(|run| (run, String::new()))).collect())
    }

    fn add(&self, parent: &Tag, name: &str, xml: &str) -> Changes {
        let Some(last) = parent.all(name).last().or(parent.children.last()) else {
            return self.add_first(parent, xml);
        };
        let Some((indent, end)) = self.indent(last).zip(self.end_of_line(last)) else {
            return vec![(at(last.span.end), self.hung(xml, ""))];
        };
        // Declarations stand apart, unless they are a list of like ones on a line each.
        let is_listed = last.is(name) && last.children.is_empty() && !xml.contains('\n');
        let gap = if parent.address.is_empty() && parent.is("storyworld") && !is_listed {
            "\n\n"
        } else {
            "\n"
        };
        vec![(at(end), self.hung(&format!("{gap}{xml}"), indent))]
    }

    fn add_first(&self, parent: &Tag, xml: &str) -> Changes {
        let outer = self.indent(parent).unwrap_or_default();
        let child = self.hung(&format!("\n{xml}"), &format!("{outer}{}", self.step()));
        let closing = format!("{}{outer}", self.line_end());
        let Some(body) = &parent.body else { return opened(parent, &(child + &closing)) };
        let end = self.text[..body.end].trim_end().len();
        vec![(at(end), if end == body.end { child + &closing } else { child })]
    }

    fn swap(&self, one: &Tag, other: &Tag) -> Changes {
        let mut spans = [self.with_notes(one), self.with_notes(other)];
        spans.sort_by_key(|span| span.start);
        let [first, second] = spans;
        if first.end > second.start {
            return Vec::new();
        }
        let text = |span: &Range<usize>| self.text[span.clone()].to_owned();
        vec![(first.clone(), text(&second)), (second, text(&first))]
    }
}

fn at(offset: usize) -> Range<usize> {
    offset..offset
}

/// Gives a body to an element that is written `<so/>`.
fn opened(tag: &Tag, body: &str) -> Changes {
    vec![(tag.attributes_end..tag.span.end, format!(">{body}</{}>", tag.name))]
}

/// Text as XML spells it. A `>` is left bare, since expressions are full of them.
fn escaped(text: &str) -> String {
    unix_lines(text).replace('&', "&amp;").replace('<', "&lt;").replace("]]>", "]]&gt;")
}

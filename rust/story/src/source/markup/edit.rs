//! The changes that can be made to a file.

use std::ops::Range;

use super::Markup;
use super::locate::child_address;
use crate::source::encoding::unix_lines;
use crate::source::{Element, Position, Problem};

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
        let changes = match (self.element(address), edit) {
            (None, Edit::Text(text)) if text.trim().is_empty() => Vec::new(),
            (None, Edit::Text(text)) => {
                let (parent, step) = address.rsplit_once('/').unwrap_or(("", address));
                let name = step.rsplit_once(':').map_or(step, |(name, _)| name);
                let xml = format!("<{name}>{}</{name}>", escaped(text.trim()));
                return self.edit(parent, Edit::Add(&xml));
            }
            (None, _) => return Err(self.missing(address)),
            (Some(element), Edit::Attribute(name, value)) => {
                self.set_attribute(element, name, value.trim()).map_err(refusal)?
            }
            (Some(element), Edit::Text(text)) => {
                self.set_text(element, text.trim()).map_err(refusal)?
            }
            (Some(element), Edit::Add(xml)) => {
                let name = Self::read(&self.path, xml.as_bytes())?.root.name;
                let added = child_address(element.address(), &name, element.all(&name).count());
                let xml = self.charset.spell_xml(xml).map_err(refusal)?;
                return self.splice(self.add(element, &name, xml.trim())).map(|()| added);
            }
            (Some(element), Edit::Remove) => vec![(self.with_lines(element), String::new())],
            (Some(element), Edit::Swap(other)) => {
                self.swap(element, self.element(other).ok_or_else(|| self.missing(other))?)
            }
        };
        self.splice(changes).map(|()| address.to_owned())
    }

    fn missing(&self, address: &str) -> Problem {
        Problem::new(Position::named(&self.path), format!("there is no element at `{address}`"))
    }

    fn set_attribute(&self, element: &Element, name: &str, value: &str) -> Result<Changes, String> {
        let quoted = |quote: &str| {
            let entity = if quote == "'" { "&apos;" } else { "&quot;" };
            // Written as they are, these would be read back as spaces.
            let value = escaped(value).replace('\n', "&#10;").replace('\t', "&#9;");
            self.charset.spell(&value.replace(quote, entity))
        };
        let change = match element.located_attribute(name) {
            Some((old, _)) if old == value => return Ok(Vec::new()),
            None if value.is_empty() => return Ok(Vec::new()),
            Some((_, old)) if value.is_empty() => {
                (self.text[..old.span.start].trim_end().len()..old.span.end, String::new())
            }
            Some((_, old)) => {
                let quote = &self.text[old.between_quotes.end..old.span.end];
                (old.between_quotes.clone(), quoted(quote)?)
            }
            None => {
                self.charset.check_literal(name)?;
                (at(element.location().attributes_end), format!(" {name}=\"{}\"", quoted("\"")?))
            }
        };
        Ok(vec![change])
    }

    fn set_text(&self, element: &Element, text: &str) -> Result<Changes, String> {
        if element.unindented_text() == text {
            return Ok(Vec::new());
        }
        let usual = || format!("{}{}", self.indent(element).unwrap_or_default(), self.step());
        let text = self.charset.spell(&escaped(text))?;
        let text = self.hung(&text, &element.hang().map_or_else(usual, str::to_owned));
        let Some(body) = &element.location().body else { return Ok(opened(element, &text)) };
        let mut runs = element.location().runs.iter().cloned();
        let first = (runs.next().unwrap_or(at(body.start)), text);
        Ok([first].into_iter().chain(runs.map(|run| (run, String::new()))).collect())
    }

    fn add(&self, parent: &Element, name: &str, xml: &str) -> Changes {
        let Some(last) = parent.all(name).last().or(parent.children.last()) else {
            return self.add_first(parent, xml);
        };
        let Some((indent, end)) = self.indent(last).zip(self.end_of_line(last)) else {
            return vec![(at(last.location().span.end), self.hung(xml, ""))];
        };
        // Declarations stand apart, unless they are a list of like ones on a line each.
        let is_listed = last.is(name) && last.children.is_empty() && !xml.contains('\n');
        let gap = if parent.address().is_empty() && parent.is("storyworld") && !is_listed {
            "\n\n"
        } else {
            "\n"
        };
        vec![(at(end), self.hung(&format!("{gap}{xml}"), indent))]
    }

    fn add_first(&self, parent: &Element, xml: &str) -> Changes {
        let outer = self.indent(parent).unwrap_or_default();
        let child = self.hung(&format!("\n{xml}"), &format!("{outer}{}", self.step()));
        let closing = format!("{}{outer}", self.line_end());
        let Some(body) = &parent.location().body else {
            return opened(parent, &(child + &closing));
        };
        let end = self.text[..body.end].trim_end().len();
        vec![(at(end), if end == body.end { child + &closing } else { child })]
    }

    fn swap(&self, one: &Element, other: &Element) -> Changes {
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
fn opened(element: &Element, body: &str) -> Changes {
    vec![(
        element.location().attributes_end..element.location().span.end,
        format!(">{body}</{}>", element.name),
    )]
}

/// Text as XML spells it. A `>` is left bare, since expressions are full of them.
fn escaped(text: &str) -> String {
    unix_lines(text).replace('&', "&amp;").replace('<', "&lt;").replace("]]>", "]]&gt;")
}

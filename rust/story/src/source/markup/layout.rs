//! How a file is laid out, so that what is added looks like the rest.

use std::ops::Range;

use super::Markup;
use crate::source::Element;
use crate::source::encoding::unix_lines;

const LINE_ENDS: [char; 2] = ['\r', '\n'];

/// What stands before an offset on its line, if that is blank.
pub(super) fn indent_of(text: &str, offset: usize) -> Option<&str> {
    let before = text[..offset].trim_end_matches([' ', '\t']);
    (before.is_empty() || before.ends_with(LINE_ENDS)).then(|| &text[before.len()..offset])
}

/// How many lines end in a stretch, if it is blank.
pub(super) fn line_ends_between(text: &str, range: Range<usize>) -> Option<usize> {
    let gap = text.get(range).filter(|gap| gap.trim().is_empty())?;
    Some(gap.replace("\r\n", "\n").matches(LINE_ENDS).count())
}

fn without_line_end(text: &str) -> &str {
    text.strip_suffix("\r\n").or(text.strip_suffix(LINE_ENDS)).unwrap_or(text)
}

impl Markup {
    pub(super) fn line_end(&self) -> &'static str {
        match self.text.find(LINE_ENDS).map(|first| &self.text[first..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    pub(super) fn indent(&self, element: &Element) -> Option<&str> {
        indent_of(&self.text, element.location().span.start)
    }

    /// One level of indent.
    pub(super) fn step(&self) -> &str {
        let first = self.root.children.first().and_then(|child| self.indent(child));
        first.filter(|indent| !indent.is_empty()).unwrap_or("  ")
    }

    /// Lines that end in `\n`, with the file's line ends and an indent before all but the first.
    pub(super) fn hung(&self, lines: &str, indent: &str) -> String {
        let mut lines = lines.split('\n');
        let first = lines.next().unwrap_or_default().to_owned();
        lines.fold(first, |text, line| {
            text + self.line_end() + if line.is_empty() { "" } else { indent } + line
        })
    }

    /// The end of an element's last line, if only a comment follows it there.
    pub(super) fn end_of_line(&self, element: &Element) -> Option<usize> {
        let rest = &self.text[element.location().span.end..];
        let rest = &rest[..rest.find(LINE_ENDS)?];
        let remark = rest.trim().strip_prefix("<!--").and_then(|it| it.strip_suffix("-->"));
        let is_clear = rest.trim().is_empty() || remark.is_some_and(|it| !it.contains("-->"));
        is_clear.then_some(element.location().span.end + rest.len())
    }

    /// An element with the comments above it and beside it.
    pub(super) fn with_notes(&self, element: &Element) -> Range<usize> {
        element.location().note_start()
            ..self.end_of_line(element).unwrap_or(element.location().span.end)
    }

    /// An element with the line end before it, if it has its lines to itself. One that stands
    /// between blank lines takes one of them too.
    pub(super) fn with_lines(&self, element: &Element) -> Range<usize> {
        let rest =
            self.end_of_line(element).map(|end| &self.text[element.location().span.end..end]);
        let (Some(indent), Some(rest)) =
            (self.indent(element), rest.filter(|it| it.trim().is_empty()))
        else {
            return element.location().span.clone();
        };
        let end = element.location().span.end + rest.len();
        let before = &self.text[..element.location().span.start - indent.len()];
        let mut before = without_line_end(before);
        let after = &self.text[end..];
        let after = after.strip_prefix("\r\n").unwrap_or(&after[1..]);
        if after.starts_with(LINE_ENDS) || after.trim_start().starts_with("</") {
            before = without_line_end(before);
        }
        before.len()..end
    }

    /// An element as it is written, with no indent and with lines that end in `\n`.
    pub fn spelling(&self, address: &str) -> Option<String> {
        let element = self.element(address)?;
        let text = unix_lines(&self.text[element.location().span.clone()]);
        Some(text.replace(&format!("\n{}", self.indent(element).unwrap_or_default()), "\n"))
    }
}

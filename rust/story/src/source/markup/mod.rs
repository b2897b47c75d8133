//! An XML file that can be edited. An edit replaces one stretch of the text, so comments, order,
//! spacing, line ends and encoding stay as they were everywhere else.

mod charset;
mod edit;
mod layout;
mod locate;

use std::ops::Range;

use charset::Charset;
pub use edit::Edit;

use super::{Element, Position, Problem, encoding, xml};

/// A file that is well formed, whatever it says.
///
/// An element's *address* names each step down from the root, and counts among those of that name:
/// `action:2/does:0`. The root's is empty.
#[derive(Clone, Debug)]
pub struct Markup {
    path: String,
    charset: Charset,
    /// With the file's own line ends.
    text: String,
    root: Element,
}

/// The part of a file that a position lies in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    /// The innermost element.
    pub address: String,
    /// Its attribute, if the position lies in one.
    pub attribute: Option<String>,
}

impl Markup {
    /// Reads a file as the loader does.
    pub fn read(path: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let mut root =
            xml::parse_for_editing(path, bytes).map_err(|mut problems| problems.0.remove(0))?.root;
        let decoded = encoding::decode(path, bytes)?;
        let (charset, text) = (Charset::of(bytes, &decoded), decoded.text);
        let refusal = |why: String| Problem::new(Position::named(path), why);
        locate::locate(&mut root, &text)
            .ok_or_else(|| refusal("the editor cannot follow this XML; edit it as text".into()))?;
        let markup = Self { path: path.to_owned(), charset, text, root };
        // A few old encodings have two spellings for one character.
        if markup.bytes() != bytes {
            let name = markup.charset.name();
            return Err(refusal(format!("saving would respell this {name}; convert it to UTF-8")));
        }
        Ok(markup)
    }

    /// What the file holds.
    pub fn bytes(&self) -> Vec<u8> {
        self.charset.encode(&self.text)
    }

    /// The outermost element.
    pub fn root(&self) -> &Element {
        &self.root
    }

    /// The element at an address.
    pub fn element(&self, address: &str) -> Option<&Element> {
        let mut steps = address.split('/').filter(|step| !step.is_empty());
        steps.try_fold(&self.root, |element, step| {
            let (name, nth) = step.rsplit_once(':')?;
            element.all(name).nth(nth.parse().ok()?)
        })
    }

    /// Where one of the loader's positions lies.
    pub fn spot(&self, at: &Position) -> Spot {
        let (offset, mut element) = (self.offset(at), &self.root);
        while let Some(child) =
            element.children.iter().find(|child| child.location().span.contains(&offset))
        {
            element = child;
        }
        let attribute = element.located_attributes().find(|(_, it)| it.span.contains(&offset));
        let attribute = attribute.map(|((name, _), _)| name.to_string());
        Spot { address: element.address().to_owned(), attribute }
    }

    fn offset(&self, at: &Position) -> usize {
        let mut here = Position::start_of(&self.path);
        for (offset, character) in self.text.char_indices() {
            if (here.line, here.column) >= (at.line, at.column) {
                return offset;
            }
            match character {
                '\r' if self.text[offset..].starts_with("\r\n") => {}
                '\r' | '\n' => (here.line, here.column) = (here.line + 1, 1),
                _ => here.column += 1,
            }
        }
        self.text.len()
    }

    /// Replaces stretches, which are given in order. Nothing changes unless the result can be read.
    fn splice(&mut self, changes: Vec<(Range<usize>, String)>) -> Result<(), Problem> {
        let mut text = self.text.clone();
        for (range, new) in changes.into_iter().rev() {
            text.replace_range(range, &new);
        }
        *self = Self::read(&self.path, &self.charset.encode(&text))?;
        Ok(())
    }
}

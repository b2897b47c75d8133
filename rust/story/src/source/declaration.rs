//! Rules that a host writes without XML, such as those of the inspector.

use super::{Element, Storyworld, Text};

/// An element of a storyworld. Mistakes in it are reported at the origin of the text at fault.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Declaration {
    /// The element's name.
    pub kind: Text,
    /// Names and values.
    pub attributes: Vec<(Text, Text)>,
    /// The elements inside it.
    pub children: Vec<Declaration>,
    /// Its own text.
    pub text: Text,
}

impl Declaration {
    fn element(&self) -> Element {
        Element {
            name: self.kind.clone(),
            attributes: self.attributes.clone(),
            children: self.children.iter().map(Self::element).collect(),
            text: self.text.clone(),
        }
    }
}

impl Storyworld {
    /// Adds rules, as if they stood at the end of the file.
    #[must_use]
    pub fn with(mut self, rules: &[Declaration]) -> Self {
        self.declarations.extend(rules.iter().map(Declaration::element));
        self
    }
}

//! A type can bring its own properties, actions and goals. They are lifted out to stand as
//! ordinary declarations.

use super::{Element, Text};

/// The declarations inside a `<type>`, which are taken out of it. Each action and goal gets a first
/// role named `item`. An action is done at its item, which only one character can use at a time.
pub(super) fn lift(of: &mut Element) -> Vec<Element> {
    let Some(name) = of.attribute("name").cloned() else { return Vec::new() };
    let mut lifted: Vec<_> = of
        .children
        .extract_if(.., |child| child.is_property() || child.is("action") || child.is("goal"))
        .collect();
    for child in &mut lifted {
        if child.is_property() {
            child.default_attribute("of", &name);
            continue;
        }
        let word = |word| Text::new(word, name.at());
        let mut role = Element { name: word("role"), ..Element::default() };
        role.default_attribute("name", &word("item"));
        role.default_attribute("type", &name);
        if child.is("action") {
            role.default_attribute("exclusive", &word("true"));
            child.default_attribute("at", &word("item"));
        }
        child.children.insert(0, role);
    }
    lifted
}

impl Element {
    pub(crate) fn default_attribute(&mut self, name: &str, value: &Text) {
        if self.attribute(name).is_none() {
            self.attributes.push((Text::new(name, value.at()), value.clone()));
        }
    }
}

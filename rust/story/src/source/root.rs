//! What kind of XML a file is, without loading it.

use super::xml;

/// The name of a file's outermost element, if the loader can read it as XML.
pub fn root_element(bytes: &[u8]) -> Option<String> {
    xml::parse("", bytes).ok().map(|parsed| parsed.root.name.to_string())
}

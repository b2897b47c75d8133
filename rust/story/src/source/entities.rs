//! XML's `&name;`. Nothing is ever fetched, and one entity cannot use another.

use std::borrow::Cow;

use quick_xml::escape::unescape;
use rustc_hash::FxHashMap;

use super::MOST_BYTES;

/// The entities that a file's `<!DOCTYPE>` declares.
#[derive(Default)]
pub(super) struct Entities {
    declared: FxHashMap<String, String>,
    bytes_expanded: usize,
}

impl Entities {
    /// Reads what stands between a `<!DOCTYPE`'s square brackets.
    pub fn declare(&mut self, doctype: &str) -> Result<(), String> {
        let mut rest = doctype.split_once('[').map_or("", |(_, inside)| inside);
        while let Some((_, markup)) = rest.split_once("<!") {
            rest = markup;
            if let Some(comment) = markup.strip_prefix("--") {
                rest = comment.split_once("-->").map_or("", |(_, after)| after);
            } else if markup.get(..6).is_some_and(|word| word.eq_ignore_ascii_case("ENTITY")) {
                rest = self.declare_one(markup[6..].trim_start())?;
            } else if markup.get(..7).is_some_and(|word| word.eq_ignore_ascii_case("ATTLIST")) {
                return Err("<!ATTLIST> is not read; write each attribute on its element".into());
            }
        }
        Ok(())
    }

    /// Returns what follows the declaration.
    fn declare_one<'a>(&mut self, declaration: &'a str) -> Result<&'a str, String> {
        let (name, rest) = declaration.split_once(char::is_whitespace).unwrap_or_default();
        let rest = rest.trim_start();
        let quoted = ['"', '\''].into_iter().find_map(|it| rest.strip_prefix(it)?.split_once(it));
        let (value, rest) = quoted.ok_or_else(|| {
            format!(
                "the entity `{name}` is not text in quotes, and nothing is fetched; use <include>"
            )
        })?;
        let value = unescape(value).ok().filter(|_| !value.contains('<')).ok_or_else(|| {
            format!("the entity `{name}` holds a tag or another entity; write it out in full")
        })?;
        self.declared.entry(name.into()).or_insert(value.into());
        Ok(rest)
    }

    pub fn expand<'a>(&'a mut self, reference: &'a str) -> Result<Cow<'a, str>, String> {
        let unknown = || format!("unknown entity `{reference}`; write the character itself");
        let Some(text) = self.declared.get(&reference[1..reference.len() - 1]) else {
            return unescape(reference).map_err(|_| unknown());
        };
        self.bytes_expanded = self.bytes_expanded.saturating_add(text.len());
        if self.bytes_expanded > MOST_BYTES {
            return Err(format!("entities expand to over {} MiB", MOST_BYTES >> 20));
        }
        Ok(text.into())
    }
}

/// The `&name;` at an `&`, if there is one. The second half of `&&` starts none.
pub(super) fn reference_at(text: &str, ampersand: usize) -> Option<&str> {
    let rest = &text[ampersand + 1..];
    let length = rest.find(|c: char| !c.is_alphanumeric() && !"#_-.".contains(c))?;
    let reference = text.get(ampersand..ampersand + length + 2)?;
    let is_operator = || text[..ampersand].ends_with('&') && unescape(reference).is_err();
    (length > 0 && reference.ends_with(';') && !is_operator()).then_some(reference)
}

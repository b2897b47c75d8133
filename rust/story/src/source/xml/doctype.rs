//! Finds the entities that a `<!DOCTYPE>` declares.

use quick_xml::escape::unescape;

use super::entities::{Entities, Entity, reference_at};
use super::mask_operators;
use crate::source::limits::MOST_NESTING;

impl Entities {
    /// Reads what stands between a `<!DOCTYPE`'s square brackets.
    pub fn read_doctype(&mut self, doctype: &str) -> Result<(), String> {
        self.read_declarations(split_outside_quotes(doctype, '[').1, 0)
    }

    fn read_declarations(&mut self, mut rest: &str, depth: usize) -> Result<(), String> {
        if depth > MOST_NESTING {
            return Err(Self::too_deep());
        }
        while let Some(start) = rest.find(['<', '%']) {
            let markup = &rest[start..];
            let after = |end| markup.split_once(end).map_or("", |(_, after)| after);
            if markup.starts_with("<!--") {
                rest = after("-->");
            } else if markup.starts_with("<?") {
                rest = after("?>");
            } else if let Some(opened) = markup.strip_prefix("<!") {
                let declaration;
                (declaration, rest) = split_outside_quotes(opened, '>');
                self.read_declaration(declaration)?;
            } else {
                rest = &markup[1..];
                let reference = reference_at(markup, 0).filter(|it| it.starts_with('%'));
                if let Some(reference) = reference.filter(|it| self.is_declared(it)) {
                    let declarations = self.replacement(reference)?.to_owned();
                    self.read_declarations(&declarations, depth + 1)?;
                }
            }
        }
        Ok(())
    }

    fn read_declaration(&mut self, declaration: &str) -> Result<(), String> {
        let (keyword, rest) = first_word(declaration);
        if keyword.eq_ignore_ascii_case("ATTLIST") && rest.contains(['"', '\'']) {
            let why = "<!ATTLIST> is not read for defaults; write each attribute on its element";
            return Err(why.into());
        }
        if !keyword.eq_ignore_ascii_case("ENTITY") {
            return Ok(());
        }
        let (sign, (name, rest)) = match first_word(rest) {
            ("%", rest) => ('%', first_word(rest)),
            general => ('&', general),
        };
        let quoted = ['"', '\''].into_iter().find_map(|it| rest.strip_prefix(it)?.split_once(it));
        let entity = match quoted {
            Some((value, _)) => {
                let text = replacement_text(value)
                    .ok_or_else(|| format!("the entity `{name}` has a faulty `&#...;`"))?;
                Entity::Inside { text, has_tags: mask_operators(value).contains('<') }
            }
            None if ["SYSTEM", "PUBLIC"].contains(&first_word(rest).0) => Entity::Outside,
            None => return Err(format!("write the entity as <!ENTITY {name} \"its text\">")),
        };
        self.declare(format!("{sign}{name};"), entity);
        Ok(())
    }
}

/// Character references are replaced where an entity is declared, and the rest where it is used.
fn replacement_text(value: &str) -> Option<String> {
    let characters = |reference: &str| match reference.starts_with("&#") {
        true => unescape(reference).ok().map(String::from),
        false => Some(reference.to_owned()),
    };
    let text = rewrite_ampersands(value, "&", characters)?;
    // An expression may use `&` bare, which the library would take for a broken reference.
    rewrite_ampersands(&text, "&amp;", |reference| Some(reference.to_owned()))
}

fn rewrite_ampersands(
    text: &str,
    bare: &str,
    rewrite: impl Fn(&str) -> Option<String>,
) -> Option<String> {
    let (mut rewritten, mut done) = (String::new(), 0);
    for (ampersand, _) in text.match_indices('&') {
        let reference = reference_at(text, ampersand);
        rewritten += &text[done..ampersand];
        rewritten += &reference.map_or(Some(bare.to_owned()), &rewrite)?;
        done = ampersand + reference.map_or(1, str::len);
    }
    Some(rewritten + &text[done..])
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn split_outside_quotes(text: &str, wanted: char) -> (&str, &str) {
    let mut quote = None;
    let is_it = |character| {
        match quote {
            None if matches!(character, '"' | '\'') => quote = Some(character),
            Some(open) if open == character => quote = None,
            _ => {}
        }
        quote.is_none() && character == wanted
    };
    text.split_once(is_it).unwrap_or((text, ""))
}

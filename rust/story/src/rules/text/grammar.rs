//! What a storyworld says of its language: which it is, its pronouns, and the forms of its words.

use rustc_hash::FxHashMap;

use super::engine_lines::EngineLine;
use super::language::Language;
use super::line::{self, Line};
use super::part::Part;
use crate::rules::context::Context;
use crate::rules::name::well_formed;
use crate::rules::{Id, LineId, PropertyId, Rules, TypeId};
use crate::schema;
use crate::source::{Element, Problem, Setting, Text, folded, same_name, unknown};

const USUAL_PRONOUNS: [&str; 4] = ["she", "he", "they", "it"];

#[derive(Debug, Default)]
pub(crate) struct Grammar {
    pub language: Language,
    /// In order of declaration, and so of id.
    forms: Vec<(String, LineId)>,
    pronouns: Vec<String>,
    /// The pronoun that goes with each word of a generated name.
    pronouns_of_names: FxHashMap<String, String>,
    /// The line that says what some of a good are called.
    counted: FxHashMap<PropertyId, LineId>,
    /// The types of things that are counted, so that a capital makes no proper name of one.
    pub counted_types: Vec<TypeId>,
}

impl Grammar {
    pub fn form(&self, name: &str) -> Option<LineId> {
        self.forms.iter().find(|(known, _)| known == name).map(|(_, line)| *line)
    }

    pub(super) fn form_names(&self) -> impl Iterator<Item = &str> {
        self.forms.iter().map(|(name, _)| name.as_str())
    }

    /// How many forms a line may use. A form has only those before it, so none can use itself.
    pub(super) fn forms_before(&self, line: LineId) -> usize {
        self.forms.binary_search_by_key(&line, |(_, own)| *own).unwrap_or(usize::MAX)
    }

    pub fn pronouns(&self) -> impl Iterator<Item = &str> {
        self.pronouns.iter().map(String::as_str)
    }

    pub fn counted(&self, good: PropertyId) -> Option<LineId> {
        self.counted.get(&good).copied()
    }

    pub fn pronoun_of_name(&self, name: &str) -> Option<&str> {
        let of = |word| self.pronouns_of_names.get(word).map(String::as_str);
        of(name).or_else(|| name.split(' ').find_map(of))
    }

    /// Reads `she`, or `she/her` as people also write it.
    pub fn read_pronoun(&self, text: &Text) -> Result<String, Problem> {
        let word = folded(text.split('/').next().unwrap_or_default().trim());
        match self.pronouns.contains(&word) {
            true => Ok(word),
            false => Err(Problem::in_text(text, unknown("pronoun", text, self.pronouns()))),
        }
    }

    /// Parts `Agnes (she)` into the name and its pronoun. Other brackets are part of the name.
    pub fn split_pronoun<'a>(&self, text: &'a str) -> (&'a str, Option<&str>) {
        let marked = text.strip_suffix(')').and_then(|text| text.rsplit_once('('));
        let known = marked.and_then(|(name, mark)| {
            Some((name.trim_end(), Some(self.pronouns().find(|it| *it == folded(mark.trim()))?)))
        });
        known.unwrap_or((text, None))
    }

    /// Gives the name alone, and remembers any pronoun that is written after it.
    pub(in crate::rules) fn note_name(&mut self, text: &str) -> String {
        let (name, pronoun) = self.split_pronoun(text);
        if let Some(pronoun) = pronoun.map(str::to_owned) {
            self.pronouns_of_names.insert(name.to_owned(), pronoun);
        }
        name.to_owned()
    }
}

impl Rules {
    /// A storyworld's own property of this name wins.
    pub(in crate::rules) fn gives_pronoun(&self, setting: &Setting) -> bool {
        let name = &setting.name;
        (same_name(name, "pronoun") || same_name(name, "pronouns"))
            && !setting.is_exact
            && setting.toward.is_none()
            && self.property_spelt(name).is_none()
            && !self.is_ignored(name)
    }

    /// The pronouns that characters and things can have.
    pub fn pronouns(&self) -> impl Iterator<Item = &str> {
        self.grammar.pronouns()
    }

    /// The code of the language that the storyworld is written in, or nothing if it is not known.
    pub fn language(&self) -> &str {
        self.grammar.language.code()
    }
}

/// A later form takes the place of an earlier one of its name. The first is `they`.
pub(in crate::rules) fn compile_forms<'a>(
    cx: &mut Context,
    elements: impl Iterator<Item = &'a Element>,
) {
    let mut texts = FxHashMap::default();
    cx.each(elements, |cx, element| {
        cx.expect(element, &schema::settings::FORM);
        let name = element.required("name").and_then(well_formed);
        let Some(name) = cx.problems.keep(name) else { return };
        let id = cx.rules.grammar.form(&name).unwrap_or_else(|| {
            let id = line::add(cx, Line::with_holes(format!("form.{name}"), "this"));
            cx.rules.grammar.forms.push((name, id));
            id
        });
        texts.insert(id.index(), &element.text);
    });
    for (_, id) in cx.rules.grammar.forms.clone() {
        line::reword(cx, id, texts[&id.index()]);
        if cx.rules.grammar.pronouns.is_empty() {
            cx.rules.grammar.pronouns = pronouns_in(cx.rules.line_parts(id));
        }
    }
}

/// The usual pronouns, and any that the form `they` has a case for.
fn pronouns_in(they: &[Part]) -> Vec<String> {
    let mut pronouns = USUAL_PRONOUNS.map(str::to_owned).to_vec();
    for part in they {
        let Part::Choice(_, branches) = part else { continue };
        for key in branches.iter().flat_map(|branch| &branch.keys) {
            if key != "other"
                && !super::syntax::KEYS_OF_THINGS.contains(&key.as_str())
                && !pronouns.contains(key)
            {
                pronouns.push(key.clone());
            }
        }
    }
    pronouns
}

pub(in crate::rules) fn compile_language<'a>(
    cx: &mut Context,
    elements: impl Iterator<Item = &'a Element>,
) {
    // One that has another word for this may be in any language, and must get no English pronouns.
    if cx.rules.lines[EngineLine::Someone.id().index()].written == "someone" {
        cx.rules.grammar.language = Language::of("en").unwrap_or_default();
    }
    cx.each(elements, |cx, element| {
        cx.expect(element, &schema::settings::LANGUAGE);
        let language = element
            .required("code")
            .and_then(|code| Language::of(code).map_err(|why| Problem::in_text(code, why)));
        cx.rules.grammar.language = cx.problems.keep(language).unwrap_or_default();
    });
}

/// Every good has such a line, since another language may count what this one does not.
pub(in crate::rules) fn compile_counted(cx: &mut Context, good: &Element) {
    let Some(id) = good.attribute("name").and_then(|name| cx.rules.properties.find(name)) else {
        return;
    };
    let noun = &cx.rules.properties[id].noun;
    let in_branch = |words: &str| {
        ["\\", "{", "}", "|"]
            .iter()
            .fold(words.to_owned(), |it, mark| it.replace(mark, &format!("\\{mark}")))
    };
    let words = match good.attribute("singular") {
        Some(one) => format!("{{number: one={} | other={}}}", in_branch(one), in_branch(noun)),
        None => noun.replace('{', "{{").replace('}', "}}"),
    };
    let key = format!("counted.{}", cx.rules.properties.name(id));
    let line = line::add(cx, Line::with_holes(key, "number"));
    line::reword(cx, line, &Text::new(&words, good.at()));
    cx.rules.grammar.counted.insert(id, line);
}

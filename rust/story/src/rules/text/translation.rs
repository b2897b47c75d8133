//! A storyworld's words in another language.

use rustc_hash::FxHashMap;

use super::language::Language;
use super::part::Part;
use crate::rules::{EntityId, Id, LineId, PropertyId, Rules};
use crate::source::{Problem, Text};

/// A storyworld's lines and names in one language, read and checked.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    pub(crate) language: Language,
    lines: FxHashMap<LineId, Vec<Part>>,
    names: FxHashMap<EntityId, Name>,
    nouns: FxHashMap<PropertyId, Name>,
    /// What is wrong with the lines that keep the storyworld's own words, though they have others.
    pub mistakes: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub words: String,
    /// Its gender in this language.
    pub pronoun: Option<String>,
}

impl Translation {
    /// A spreadsheet takes a cell that starts with one of these for a formula, so an export puts a
    /// space before it. That space is no part of the words.
    pub const FORMULA_MARKS: [char; 4] = ['=', '+', '-', '@'];

    /// `look_up` is given each key of [`Rules::translatable`] with the storyworld's words for it.
    /// `locale` says how to count. One that Unicode has no rules for counts as English does.
    pub fn new(
        rules: &Rules,
        locale: &str,
        mut look_up: impl FnMut(&str, &str) -> Option<Text>,
    ) -> Self {
        let mut look_up = |key: &str, words: &str| {
            let text = look_up(key, words).filter(|text| !text.is_empty())?;
            let is_guarded =
                text.strip_prefix(' ').is_some_and(|it| it.starts_with(Self::FORMULA_MARKS));
            Some(text.slice(usize::from(is_guarded)..text.len()))
        };
        let language = Language::of(locale).unwrap_or_default();
        let mut translation = Self { language, ..Self::default() };
        for (index, (line, key)) in rules.lines.iter().zip(rules.own_keys()).enumerate() {
            let id = LineId::from_index(index);
            let own = look_up(&key, &line.written);
            let is_own = own.is_some();
            // A translation may have one entry for all the lines that share a key.
            let shared = || (key != line.key).then(|| look_up(&line.key, &line.written)).flatten();
            let Some(text) = own.or_else(shared) else { continue };
            // Godot falls back on the storyworld's own words, which keep their own grammar.
            if *text == *line.written && Part::have_letters(rules.line_parts(id)) {
                continue;
            }
            match rules.read_for(id, &text) {
                Ok(parts) => _ = translation.lines.insert(id, parts),
                Err(mistake) => translation.mistakes.extend(is_own.then_some(mistake)),
            }
        }
        let mut name = |key: String, own: &str| {
            let text = look_up(&key, own).filter(|text| **text != *own)?;
            let (words, pronoun) = rules.grammar.split_pronoun(&text);
            Some(Name { words: words.to_owned(), pronoun: pronoun.map(str::to_owned) })
        };
        translation
            .nouns
            .extend(rules.nouns().filter_map(|(id, key, own)| Some((id, name(key, own)?))));
        translation.names.extend(
            rules.declared_names().filter_map(|(id, key, own)| Some((id, name(key, own)?))),
        );
        translation
    }

    /// Says why a code is no language's, if it is not.
    pub fn check_language(code: &str) -> Result<(), String> {
        Language::of(code).map(drop)
    }

    pub(crate) fn line(&self, id: LineId) -> Option<&[Part]> {
        self.lines.get(&id).map(Vec::as_slice)
    }

    pub(crate) fn has_names(&self) -> bool {
        !self.names.is_empty()
    }

    pub(crate) fn name(&self, declared: EntityId) -> Option<&Name> {
        self.names.get(&declared)
    }

    pub(crate) fn noun(&self, property: PropertyId) -> Option<&Name> {
        self.nouns.get(&property)
    }
}

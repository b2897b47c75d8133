//! A storyworld's words in another language.

use rustc_hash::FxHashMap;

use super::language::Language;
use super::part::Part;
use crate::rules::{EngineLine, EntityId, Id, LineId, PropertyId, Rules};
use crate::source::{Problem, Text, folded, unknown};

/// A storyworld's lines and names in one language, read and checked.
#[derive(Clone, Debug, Default)]
pub struct Translation {
    pub(crate) language: Language,
    lines: FxHashMap<LineId, Vec<Part>>,
    names: FxHashMap<EntityId, Name>,
    nouns: FxHashMap<PropertyId, Name>,
    /// The gender of the word for a person who is not known.
    pub(crate) pronoun_of_someone: Option<String>,
    /// What is wrong with the lines that keep the storyworld's own words, though they have others.
    pub mistakes: Vec<Problem>,
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub words: String,
    /// Its gender in this language.
    pub pronoun: Option<String>,
    /// What it becomes in some forms.
    pub forms: Vec<(LineId, String)>,
}

impl Name {
    /// Reads `Olga (she) | dative=Olge`. A bar with no `=` after it is part of the name.
    fn read(rules: &Rules, text: &Text, mistakes: &mut Vec<Problem>) -> Self {
        let (mut plain, mut forms) = (&**text, Vec::new());
        while let Some((before, last)) = plain.rsplit_once('|')
            && let Some((form, words)) = last.split_once('=')
        {
            match rules.grammar.form(&folded(form.trim())) {
                Some(form) => forms.push((form, words.trim().to_owned())),
                None => {
                    let message = unknown("form", form.trim(), rules.grammar.form_names());
                    mistakes.push(Problem::in_text(text, message));
                }
            }
            plain = before.trim_end();
        }
        let (words, pronoun) = rules.grammar.split_pronoun(plain);
        Self { words: words.to_owned(), pronoun: pronoun.map(str::to_owned), forms }
    }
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
            let Some(mut text) = own.or_else(shared) else { continue };
            if id == EngineLine::Someone.id() {
                let (words, pronoun) = rules.grammar.split_pronoun(&text);
                translation.pronoun_of_someone = pronoun.map(str::to_owned);
                text = text.slice(0..words.len());
            }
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
            Some(Name::read(rules, &text, &mut translation.mistakes))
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

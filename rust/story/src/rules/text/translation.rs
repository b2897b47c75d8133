//! A storyworld's words in another language.

use rustc_hash::FxHashMap;

use super::language::Language;
use super::part::Part;
use crate::rules::{EntityId, Id, LineId, PropertyId, Rules};
use crate::source::{Position, Problem, Text};

/// Something that a translator is given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translatable {
    /// Its name in every translation, such as `action.sell.says`.
    pub key: String,
    /// The storyworld's own words.
    pub words: String,
    /// What may stand in braces.
    pub holes: Vec<String>,
    /// Where it was written, if that is known.
    pub at: Position,
}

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
    /// Takes the words that `look_up` has for each key of [`Rules::translatable`]. `locale` says
    /// how to count. One that Unicode has no rules for counts as English does.
    pub fn new(rules: &Rules, locale: &str, mut look_up: impl FnMut(&str) -> Option<Text>) -> Self {
        let language = Language::of(locale).unwrap_or_default();
        let mut translation = Self { language, ..Self::default() };
        for (index, line) in rules.lines.iter().enumerate() {
            let (id, Some(text)) = (LineId::from_index(index), look_up(&line.key)) else {
                continue;
            };
            match rules.read_for(id, &text) {
                Ok(parts) => _ = translation.lines.insert(id, parts),
                Err(mistake) => translation.mistakes.push(mistake),
            }
        }
        let mut name = |key: String| {
            let text = look_up(&key)?;
            let (words, pronoun) = rules.grammar.split_pronoun(&text);
            Some(Name { words: words.to_owned(), pronoun: pronoun.map(str::to_owned) })
        };
        translation.nouns.extend(nouns(rules).filter_map(|(id, key, _)| Some((id, name(key)?))));
        translation.names.extend(names(rules).filter_map(|(id, key, _)| Some((id, name(key)?))));
        translation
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

fn nouns(rules: &Rules) -> impl Iterator<Item = (PropertyId, String, &str)> {
    let key = |id| format!("noun.{}", rules.properties.name(id));
    rules.properties.iter().map(move |(id, row)| (id, key(id), row.noun.as_str()))
}

fn names(rules: &Rules) -> impl Iterator<Item = (EntityId, String, &str)> {
    rules.declared.iter().filter_map(|(id, row)| {
        Some((id, format!("name.{}", rules.declared.name(id)), row.blueprint.name.as_deref()?))
    })
}

impl Rules {
    /// Every translation key, with the storyworld's own words for it.
    pub fn translatable(&self) -> Vec<(String, String)> {
        self.for_translators().into_iter().map(|it| (it.key, it.words)).collect()
    }

    /// The same, with what else a translator needs to know.
    pub fn for_translators(&self) -> Vec<Translatable> {
        let lines = self.lines.iter().map(|line| {
            let mut holes: Vec<_> = line.holes.iter().map(|(hole, _)| hole.clone()).collect();
            holes.sort();
            holes.dedup();
            let (key, words, at) = (line.key.clone(), line.written.clone(), line.at.clone());
            Translatable { key, words, holes, at }
        });
        let plain = |key, words: &str| Translatable {
            key,
            words: words.to_owned(),
            holes: Vec::new(),
            at: Position::default(),
        };
        let nouns = nouns(self).map(|(_, key, words)| plain(key, words));
        lines.chain(nouns).chain(names(self).map(|(_, key, words)| plain(key, words))).collect()
    }
}

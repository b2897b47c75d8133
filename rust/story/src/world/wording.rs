//! Puts phrases and facts into words.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::World;
use crate::rules::{
    Argument, EngineLine, EntityId, Fact, Kind, Part, Phrase, Value, format_number,
    split_translation,
};

impl World {
    /// Has all words use these, by the keys of [`crate::Rules::translatable`]. A line whose
    /// translation is missing or has an unknown hole keeps the storyworld's own words.
    pub(crate) fn set_translations(&mut self, translations: BTreeMap<String, String>) {
        self.translations = Arc::new(translations);
    }

    /// What stories call an entity, or nothing for nobody.
    pub fn name(&self, id: EntityId) -> &str {
        let Some(entity) = self.known(id) else {
            return self.departed(id).map_or(self.key(id), |departed| &departed.name);
        };
        if self.translations.is_empty() {
            return &entity.name;
        }
        let id = self.original_of(id);
        // A name that the game gave is not the storyworld's to translate.
        let is_declared_name = self
            .rules
            .declared
            .get(id)
            .is_some_and(|row| row.blueprint.name.as_ref() == Some(&entity.name));
        self.translated("name", self.key(id)).filter(|_| is_declared_name).unwrap_or(&entity.name)
    }

    pub(crate) fn rename(&mut self, id: EntityId, name: &str) {
        if let Some(entity) = self.entity_mut(id) {
            name.clone_into(&mut entity.name);
        }
    }

    fn translated(&self, group: &str, name: &str) -> Option<&str> {
        let look_up = || self.translations.get(&format!("{group}.{name}")).map(String::as_str);
        if self.translations.is_empty() { None } else { look_up() }
    }

    /// A phrase in words, as it would stand inside a sentence.
    pub fn words(&self, phrase: &Phrase) -> String {
        if phrase.is_verbatim() {
            return phrase.arguments.iter().map(|argument| self.argument(argument)).collect();
        }
        let original = self.rules.line_parts(phrase);
        let translation = self.translations.get(self.rules.line_key(phrase));
        let translation =
            translation.and_then(|translation| split_translation(translation, original));
        let mut words = String::new();
        for part in translation.as_deref().unwrap_or(original) {
            match part {
                Part::Words(plain) => words.push_str(plain),
                Part::Hole(index, _) => words.push_str(&self.argument(&phrase.arguments[*index])),
            }
        }
        words
    }

    /// A phrase in words, starting with a capital.
    pub fn sentence(&self, phrase: &Phrase) -> String {
        let words = self.words(phrase);
        let mut rest = words.chars();
        rest.next().map(|first| first.to_uppercase().chain(rest).collect()).unwrap_or_default()
    }

    fn argument(&self, argument: &Argument) -> String {
        match argument {
            Argument::Number(value) => format_number(*value),
            Argument::Words(words) => words.clone(),
            Argument::Phrase(inner) => self.words(inner),
            Argument::Noun(id) => self
                .translated("noun", self.rules.properties.name(*id))
                .unwrap_or(&self.rules.properties[*id].noun)
                .to_owned(),
            Argument::Entity(EntityId::NOBODY) => self.words(&EngineLine::Nobody.with([])),
            Argument::Entity(id) if self.key(*id).is_empty() => {
                self.words(&EngineLine::Someone.with([]))
            }
            Argument::Entity(id) => self.name(*id).to_owned(),
        }
    }

    /// A fact and a value for it, as an expression would write them.
    pub(crate) fn spell(&self, fact: Fact, value: Value) -> (String, String) {
        let (subject, property) =
            (self.key(fact.subject), self.rules.properties.name(fact.property));
        let name = match fact.toward.some() {
            Some(toward) => format!("{property}({subject}, {})", self.key(toward)),
            None => format!("{subject}.{property}"),
        };
        let value = match self.rules.properties[fact.property].kind {
            Kind::Number => format_number(value),
            Kind::Flag => (value != 0).to_string(),
            Kind::Entity(_) => {
                EntityId::from_value(value).some().map_or("nobody", |id| self.key(id)).to_owned()
            }
        };
        (name, value)
    }
}

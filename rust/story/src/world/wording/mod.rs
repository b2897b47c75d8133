//! Puts phrases and facts into words.

mod cases;
mod english;
mod names;
mod variants;
mod voice;
mod writer;

use std::sync::Arc;

pub(crate) use voice::Voice;
pub use writer::Wording;

use super::World;
use crate::rules::{
    Argument, EngineLine, EntityId, Fact, Kind, LineId, Phrase, PropertyId, TranslatedName,
    Translation, Value, format_number,
};

impl World {
    pub(crate) fn set_translation(&mut self, translation: Arc<Translation>) {
        self.translation = translation;
    }

    /// What stories call an entity, or nothing for nobody.
    pub fn name(&self, id: EntityId) -> &str {
        match self.known(id) {
            Some(entity) => self.translated_name(id).map_or(&entity.name, |name| &name.words),
            None => self.departed(id).map_or(self.key(id), |departed| &departed.name),
        }
    }

    /// A name that the game gave is not the storyworld's to translate.
    fn translated_name(&self, id: EntityId) -> Option<&TranslatedName> {
        let entity = self.known(id).filter(|_| self.translation.has_names())?;
        let id = self.original_of(id);
        let declared = self.rules.declared.get(id)?.blueprint.name.as_ref();
        self.translation.name(id).filter(|_| declared == Some(&entity.name))
    }

    /// What a translation has a name become in a form, as in a dative.
    fn name_in_form(&self, id: EntityId, form: LineId) -> Option<&str> {
        let own = self.translated_name(id)?.forms.iter().find(|(of, _)| *of == form);
        own.map(|(_, words)| words.as_str())
    }

    pub(crate) fn rename(&mut self, id: EntityId, name: &str) {
        if let Some(entity) = self.entity_mut(id) {
            name.clone_into(&mut entity.name);
        }
    }

    /// What stories call a property.
    pub fn noun(&self, id: PropertyId) -> &str {
        self.translation.noun(id).map_or(&self.rules.properties[id].noun, |noun| &noun.words)
    }

    /// Such as "1 bell" or "3 bells".
    pub fn amount_in_words(&self, good: PropertyId, amount: Value) -> String {
        self.words(&EngineLine::Amount.with([Argument::Number(amount), Argument::Noun(good)]))
    }

    /// Begins a passage, in which nobody has been named yet.
    pub fn wording(&self) -> Wording<'_> {
        Wording::new(self)
    }

    /// A phrase in words, as it would stand inside a sentence.
    pub fn words(&self, phrase: &Phrase) -> String {
        self.wording().words(phrase)
    }

    /// A phrase in words, starting with a capital.
    pub fn sentence(&self, phrase: &Phrase) -> String {
        self.wording().sentence(phrase)
    }

    /// A sentence that one says to another, who are "I" and "you" in it. Either may be nobody.
    pub fn speech(&self, phrase: &Phrase, speaker: EntityId, listener: EntityId) -> String {
        self.wording().between(speaker, listener).sentence(phrase)
    }

    /// A fact and a value for it, as an expression would write them.
    pub(crate) fn spell(&self, fact: Fact, value: Value) -> (String, String) {
        let (subject, property) =
            (self.key(fact.subject), self.rules.properties.name(fact.property));
        let name = match fact.toward.some() {
            Some(knower) if self.rules.is_a_belief(fact) => {
                format!("believes({}, {subject}.{property})", self.key(knower))
            }
            Some(toward) => format!("{property}({subject}, {})", self.key(toward)),
            None => format!("{subject}.{property}"),
        };
        let value = match self.rules.properties[fact.property].kind {
            Kind::Number => format_number(value),
            Kind::Words(words) => self.rules.calendar.spell(words, value),
            Kind::Flag => (value != 0).to_string(),
            Kind::Entity(_) => {
                EntityId::from_value(value).some().map_or("nobody", |id| self.key(id)).to_owned()
            }
        };
        (name, value)
    }
}

//! An entity's pronoun, and what it has said before.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::{Argument, Blueprint, EntityId, Id, Phrase, Rules, Tick};
use crate::world::{Entity, World};

/// Most entities have none of this. No rule can read it, so it cannot change the story.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Voice {
    /// One that the game gave. The storyworld's own are read from the rules, and so follow updates.
    pronoun: Option<String>,
    /// By the line's key. The narrator's lines are kept with the world's own entity.
    said: BTreeMap<Box<str>, Said>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Said {
    times: u32,
    tick: Tick,
}

impl Voice {
    /// What a newcomer needs to keep of its blueprint.
    pub(in crate::world) fn of(
        rules: &Rules,
        id: EntityId,
        blueprint: &Blueprint,
    ) -> Option<Box<Self>> {
        let stereotype = blueprint.stereotype.map(|id| &rules.stereotypes[id].blueprint);
        let authored = rules.declared.get(id).map(|it| it.authored()).or(stereotype);
        let is_own = blueprint.pronoun.is_some()
            && blueprint.pronoun.as_ref() != authored.and_then(|it| it.pronoun.as_ref());
        is_own.then(|| Box::new(Self { pronoun: blueprint.pronoun.clone(), ..Self::default() }))
    }
}

impl World {
    /// `she`, `he`, `they`, `it`, or one of the storyworld's own.
    pub fn pronoun(&self, id: EntityId) -> &str {
        let translated = self.translated_name(id).and_then(|name| name.pronoun.as_deref());
        let own = || match self.known(id) {
            Some(entity) => self.given_pronoun(entity),
            None => self.departed(id)?.pronoun.as_deref(),
        };
        let is_person = id == EntityId::SOMEONE || self.is_or_was_character(id);
        let unknown =
            || self.translation.pronoun_of_someone.as_deref().filter(|_| id == EntityId::SOMEONE);
        translated.or_else(own).or_else(unknown).unwrap_or(if is_person { "they" } else { "it" })
    }

    pub(in crate::world) fn given_pronoun<'a>(&'a self, entity: &'a Entity) -> Option<&'a str> {
        let rules = &*self.rules;
        let declared = || rules.declared.get(self.original_of(entity.id)).map(|it| &it.blueprint);
        // A character who fills a declared one's post in another settlement is someone else.
        let is_it = |it: &&Blueprint| {
            rules.declared.get(entity.id).is_some() || it.name.as_ref() == Some(&entity.name)
        };
        (entity.voice.as_ref().and_then(|voice| voice.pronoun.as_deref()))
            .or_else(|| declared().filter(is_it)?.pronoun.as_deref())
            .or_else(|| rules.stereotypes.get(entity.stereotype?)?.blueprint.pronoun.as_deref())
            .or_else(|| rules.grammar.pronoun_of_name(&entity.name))
    }

    /// Nothing gives it back to the storyworld.
    pub(crate) fn set_pronoun(&mut self, id: EntityId, pronoun: Option<String>) {
        if let Some(entity) = self.entity_mut(id) {
            entity.voice.get_or_insert_default().pronoun = pronoun;
        }
    }

    /// Settles which variants a phrase has, and moves its lines on to their next ones. Each speaker
    /// has its own turns, and the narrator is [`EntityId::WORLD`].
    pub(crate) fn utter(&mut self, speaker: EntityId, phrase: &mut Phrase) {
        if phrase.saying == 0 && self.rules.line_varies(phrase.line) {
            let key = self.rules.line_key(phrase).into();
            phrase.saying = self.note_said(speaker, key);
        }
        for argument in &mut phrase.arguments {
            if let Argument::Phrase(inner) = argument {
                self.utter(speaker, inner);
            }
        }
    }

    /// Gives how often it has now been said.
    pub(crate) fn note_said(&mut self, speaker: EntityId, key: Box<str>) -> u32 {
        let Some(entity) = self.entities.get_mut(speaker.index()).filter(|it| it.id == speaker)
        else {
            return 0;
        };
        let said = entity.voice.get_or_insert_default().said.entry(key).or_default();
        *said = Said { times: said.times.saturating_add(1), tick: self.tick };
        said.times
    }

    /// How often something has been said, and when last.
    pub(crate) fn last_said(&self, speaker: EntityId, key: &str) -> Option<(u32, Tick)> {
        let said = self.known(speaker)?.voice.as_ref()?.said.get(key)?;
        Some((said.times, said.tick))
    }
}

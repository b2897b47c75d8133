//! Which of a choice's cases fit its argument, as in `{actor: she=... | named=... | other=...}`.

use unicode_normalization::UnicodeNormalization;

use super::english;
use crate::rules::{Argument, EngineLine, EntityId, Language};
use crate::world::World;

/// All that a case can ask about, at one spot in a line.
pub(super) struct Cases<'a> {
    pub world: &'a World,
    pub speaker: EntityId,
    pub listener: EntityId,
    pub named: &'a [EntityId],
    /// The line's own.
    pub arguments: &'a [Argument],
    pub language: &'a Language,
}

impl Cases<'_> {
    pub fn fits(&self, argument: &Argument, key: &str) -> bool {
        let world = self.world;
        match (argument, key) {
            _ if argument.fits(key, self.language) => true,
            (_, "unclear") => self.is_unclear(argument),
            (_, "vowel") => {
                let words = self.alone(argument);
                match self.language.is_english() {
                    true => english::starts_with_vowel(&words),
                    false => {
                        words.to_lowercase().nfd().next().is_some_and(|c| "aeiouæœø".contains(c))
                    }
                }
            }
            (Argument::Entity(id), "proper") if world.key(*id).is_empty() => true,
            (&Argument::Entity(id), "proper")
                if world.rules.grammar.counted_types.iter().any(|&of| world.is(id, of)) =>
            {
                english::has_article(&world.name(id).to_lowercase())
            }
            (Argument::Phrase(it), "proper") => {
                it.is(EngineLine::Something) || it.is(EngineLine::Somewhere)
            }
            (_, "proper") => {
                let words = self.alone(argument);
                words.starts_with(char::is_uppercase) || english::has_article(&words)
            }
            (&Argument::Entity(id), "speaker") => self.is_talking(id) && id == self.speaker,
            (&Argument::Entity(id), "listener") => self.is_talking(id) && id == self.listener,
            (&Argument::Entity(id), "named") => self.named.contains(&id),
            (&Argument::Entity(id), "someone") => {
                id != EntityId::NOBODY && world.key(id).is_empty()
            }
            (&Argument::Entity(id), _) => world.pronoun(id) == key,
            (&Argument::Noun(id), _) => {
                world.translation.noun(id).and_then(|it| it.pronoun.as_deref()).unwrap_or("it")
                    == key
            }
            _ => false,
        }
    }

    /// The name or words that an argument starts with. A phrase has none.
    fn alone(&self, argument: &Argument) -> String {
        match argument {
            Argument::Entity(id) => self.world.name(*id).to_owned(),
            Argument::Noun(id) => self.world.noun(*id).to_owned(),
            Argument::Words(words) => words.clone(),
            Argument::Number(_) | Argument::Phrase(_) => String::new(),
        }
    }

    /// Whether it mentions someone who comes up elsewhere too, and whose pronoun is also another's.
    fn is_unclear(&self, argument: &Argument) -> bool {
        let (mut within, mut elsewhere) = (Vec::new(), self.named.to_vec());
        argument.add_entities(&mut within);
        let others = self.arguments.iter().filter(|other| !std::ptr::eq(*other, argument));
        others.for_each(|other| other.add_entities(&mut elsewhere));
        let is_third =
            |id: &&EntityId| self.world.is_or_was_character(**id) && !self.is_talking(**id);
        within.iter().filter(is_third).filter(|id| elsewhere.contains(id)).any(|id| {
            let mut all = within.iter().chain(&elsewhere).filter(is_third);
            all.any(|other| other != id && self.world.pronoun(*other) == self.world.pronoun(*id))
        })
    }

    fn is_talking(&self, id: EntityId) -> bool {
        id != EntityId::NOBODY && (id == self.speaker || id == self.listener)
    }
}

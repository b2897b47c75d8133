//! Who or what some words name.

use super::slips::sounds_like;
use crate::rules::{EntityId, TypeId, plain_words};
use crate::world::World;

/// How well words name something, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Whole,
    /// All but the first word, as "diary" is of "Mira's diary".
    Ending,
    /// Some of the words, as "Baron" is of "Baron Edmund".
    Part,
    Slip,
}

/// The words that one entity goes by.
pub struct Name {
    pub entity: EntityId,
    name: Vec<String>,
    id: Vec<String>,
    is_character: bool,
    is_local: bool,
}

impl Name {
    pub fn of(world: &World, entity: EntityId, hearer: EntityId) -> Self {
        Self {
            entity,
            name: plain_words(world.name(entity)),
            id: plain_words(world.key(entity)),
            is_character: world.is(entity, TypeId::CHARACTER),
            is_local: world.settlement_of(entity) == world.settlement_of(hearer),
        }
    }

    pub fn most_words(&self) -> usize {
        // A recogniser may write one word as two.
        self.name.len().max(self.id.len()) + 1
    }

    /// `is_padding` knows the words, such as "the", that name nothing alone.
    pub fn likeness(&self, said: &[&str], is_padding: &dyn Fn(&str) -> bool) -> Option<Likeness> {
        if self.name == said || self.id == said {
            return Some(Likeness::Whole);
        }
        if self.name.get(1..).is_some_and(|ending| ending == said) {
            return Some(Likeness::Ending);
        }
        if said.iter().all(|word| is_padding(word)) {
            return None;
        }
        if self.has_part(said, &|said, word| said == word) {
            return Some(Likeness::Part);
        }
        let is_split = said.len() == 2
            && !is_padding(said[0])
            && self.has_part(&[&said.concat()], &sounds_like);
        (is_split || self.has_part(said, &sounds_like)).then_some(Likeness::Slip)
    }

    fn has_part(&self, said: &[&str], same: &dyn Fn(&str, &str) -> bool) -> bool {
        // "Mira's room" is a room, so "Mira" is no name for it.
        let is_head = |words: &Vec<String>| {
            said.last().zip(words.last()).is_some_and(|(said, head)| same(said, head))
        };
        let mut own = self.name.iter().chain(&self.id);
        (self.is_character || [&self.name, &self.id].into_iter().any(is_head))
            && said.iter().all(|said| own.any(|word| same(said, word)))
    }
}

/// The one that the words name best. Those of the hearer's settlement come first. Words that fit
/// two only in part name neither.
pub fn best_named(
    names: &[Name],
    said: &[&str],
    is_padding: &dyn Fn(&str) -> bool,
) -> Option<(EntityId, Likeness)> {
    let mut fitting: Vec<_> = names
        .iter()
        .filter(|name| said.len() <= name.most_words())
        .filter_map(|name| Some(((name.likeness(said, is_padding)?, !name.is_local), name.entity)))
        .collect();
    fitting.sort_by_key(|(rank, _)| *rank);
    let (rank @ (likeness, _), entity) = *fitting.first()?;
    let is_tied = fitting.get(1).is_some_and(|(next, _)| *next == rank);
    (!is_tied || likeness <= Likeness::Ending).then_some((entity, likeness))
}

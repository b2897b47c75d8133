//! Finds a wording in an utterance.

use rustc_hash::FxHashMap;

use super::names::{Likeness, Name, best_named};
use super::slips::is_slip_for;
use super::utterance::Utterance;
use crate::rules::{EntityId, TypeId, Word};
use crate::world::World;

/// What a word that is found adds to a score. A slip, and each word left over, takes one away.
const FOUND: i32 = 4;
/// Padding this short, such as "the", may be missing from a phrase.
const LONGEST_DROPPED: usize = 3;
const LONGEST_NAME: usize = 12;

/// A wording, or the start of one, as it was found.
#[derive(Clone, Debug, Default)]
pub struct Found {
    /// Each role's position, and who fills it. Nobody stands for "who".
    pub roles: Vec<(usize, EntityId)>,
    /// The position after its last word.
    pub end: usize,
    pub slips: usize,
    words: usize,
    /// The words of its clause that follow it.
    left_over: usize,
}

impl Found {
    pub fn score(&self) -> i32 {
        FOUND * self.words as i32 - (self.slips + self.left_over) as i32
    }

    /// Whether enough was found to outweigh what was not. "Hurry" must stand alone, while "go to
    /// the shop" may go on with "for some milk".
    pub fn is_convincing(&self) -> bool {
        self.left_over == 0 || self.left_over + 2 * self.slips <= 2 * (self.words - 1)
    }

    pub fn is_all_of(&self, words_said: usize) -> bool {
        self.words == words_said
    }

    pub fn role(&self, position: usize) -> Option<EntityId> {
        self.roles.iter().find(|(role, _)| *role == position).map(|(_, entity)| *entity)
    }

    fn and(&self, from: usize, end: usize, is_slip: bool) -> Self {
        let (words, slips) = (self.words + end - from, self.slips + usize::from(is_slip));
        Self { end, words, slips, ..self.clone() }
    }
}

/// Words that name someone: where they end, who it is, and how well they fit.
pub type Mention = (usize, EntityId, Likeness);

pub struct Search<'a> {
    world: &'a World,
    said: &'a Utterance<'a>,
    hearer: EntityId,
    speaker: Option<EntityId>,
    names: FxHashMap<TypeId, Vec<Name>>,
    mentions: FxHashMap<(TypeId, usize), Vec<Mention>>,
}

impl<'a> Search<'a> {
    pub fn new(
        world: &'a World,
        said: &'a Utterance<'a>,
        hearer: EntityId,
        speaker: Option<EntityId>,
    ) -> Self {
        let (names, mentions) = Default::default();
        Self { world, said, hearer, speaker, names, mentions }
    }

    /// Every place where the wording stands, with nothing but padding before it and within it.
    /// `roles` has the type of each role.
    pub fn find(&mut self, wording: &[Word], roles: &[TypeId]) -> Vec<Found> {
        let said = self.said;
        let starts = (0..said.words.len()).filter(|&at| said.may_begin(at));
        let mut begun: Vec<_> = starts.map(|end| Found { end, ..Found::default() }).collect();
        for (position, word) in wording.iter().enumerate() {
            let mut longer = Vec::new();
            for found in &begun {
                for &at in said.past_padding(found.end) {
                    self.extend(found, at, word, roles, &mut longer);
                }
                if (1..wording.len() - 1).contains(&position) && self.may_be_dropped(word) {
                    longer.push(found.and(found.end, found.end, true));
                }
            }
            // Keeping only the best way to each position bounds the work.
            longer.sort_by_key(|found| (found.end, -found.score()));
            longer.dedup_by_key(|found| found.end);
            begun = longer;
        }
        begun.retain(|found| found.words > 0);
        let ended = |found: Found| Some(Found { left_over: said.words_left(found.end)?, ..found });
        begun.into_iter().filter_map(ended).collect()
    }

    /// The names that begin at a position, but for those of the two who talk.
    pub fn others_named(&mut self, of: TypeId, at: usize) -> impl Iterator<Item = Mention> + use<> {
        let left_out = [EntityId::NOBODY, self.hearer, self.speaker.unwrap_or_default()];
        self.mentions(of, at).into_iter().filter(move |(_, entity, _)| !left_out.contains(entity))
    }

    fn may_be_dropped(&self, word: &Word) -> bool {
        let is_small = |it: &str| it.chars().count() <= LONGEST_DROPPED && self.said.is_padding(it);
        matches!(word, Word::Plain(choices) if is_small(&choices[0]))
    }

    fn extend(
        &mut self,
        found: &Found,
        at: usize,
        word: &Word,
        roles: &[TypeId],
        into: &mut Vec<Found>,
    ) {
        let Some(&said) = self.said.texts.get(at) else { return };
        match word {
            Word::Plain(choices) => {
                let is_exact = choices.iter().any(|choice| choice == said);
                // "Doesn't" is no slip for "does".
                let is_denial = self.said.ends_of(&self.said.book.negation, at).next().is_some();
                if is_exact
                    || (!is_denial && choices.iter().any(|choice| is_slip_for(said, choice)))
                {
                    into.push(found.and(at, at + 1, !is_exact));
                }
            }
            Word::Role(role) => {
                for (end, entity, how) in self.mentions(roles[*role], at) {
                    let mut longer = found.and(at, end, how == Likeness::Slip);
                    longer.roles.push((*role, entity));
                    into.push(longer);
                }
            }
        }
    }

    fn mentions(&mut self, of: TypeId, at: usize) -> Vec<Mention> {
        let Self { world, said, hearer, speaker, .. } = *self;
        let look_up = || {
            let name = |&entity: &EntityId| Name::of(world, entity, hearer);
            let names =
                self.names.entry(of).or_insert_with(|| world.all(of).iter().map(name).collect());
            let mut mentions = Vec::new();
            for end in at + 1..=said.words.len().min(at + LONGEST_NAME) {
                let named = best_named(names, &said.texts[at..end], &|word| said.is_padding(word));
                mentions.extend(named.map(|(entity, how)| (end, entity, how)));
            }
            let book = said.book;
            let others = book.names.iter().map(|(entity, list)| (list, Some(*entity)));
            for (list, entity) in others.chain([(&book.me, speaker), (&book.you, Some(hearer))]) {
                if let Some(entity) = entity.filter(|&entity| world.is(entity, of)) {
                    mentions
                        .extend(said.ends_of(list, at).map(|end| (end, entity, Likeness::Whole)));
                }
            }
            mentions.extend(
                said.ends_of(&book.who, at).map(|end| (end, EntityId::NOBODY, Likeness::Whole)),
            );
            mentions
        };
        self.mentions.entry((of, at)).or_insert_with(look_up).clone()
    }
}

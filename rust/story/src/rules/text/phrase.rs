//! A line with what goes into its holes. Words are made of it only when they are asked for.

use serde::{Deserialize, Serialize};

use super::engine_lines::EngineLine;
use super::language::Language;
use super::part::{Branch, Order, Part};
use crate::rules::{EntityId, Kind, LineId, PropertyId, Value, Words, format_time, parse_number};

/// A line, with what goes into its holes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phrase {
    pub(crate) line: LineId,
    /// Which saying of a line with variants this is, from 1. It is 0 until it has been said.
    pub(crate) saying: u32,
    pub(crate) arguments: Vec<Argument>,
}

/// What goes into a hole. It is never read as a template itself.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Argument {
    Number(Value),
    Entity(EntityId),
    Words(String),
    Noun(PropertyId),
    Phrase(#[serde(deserialize_with = "super::nesting::limited")] Phrase),
}

impl From<EntityId> for Argument {
    fn from(entity: EntityId) -> Self {
        Self::Entity(entity)
    }
}

impl From<Phrase> for Argument {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}

impl Argument {
    pub(crate) fn of(kind: Kind, value: Value) -> Self {
        match kind {
            Kind::Number => Self::Number(value),
            Kind::Flag => if value == 0 { EngineLine::No } else { EngineLine::Yes }.with([]).into(),
            Kind::Words(Words::Time) => Self::Words(format_time(value)),
            Kind::Words(Words::Weekday(names) | Words::Season(names)) => match names.line(value) {
                Some(line) => Phrase::new(line, Vec::new()).into(),
                None => Self::Number(value),
            },
            Kind::Entity(_) => Self::Entity(EntityId::from_value(value)),
        }
    }

    /// "Ada, Bram and Gil", in the story's language. Nothing comes of an empty list.
    pub fn list(items: &[Self]) -> Option<Self> {
        /// By halves, so that a long list does not nest deeply.
        fn with_commas(items: &[Argument]) -> Argument {
            if let [only] = items {
                return only.clone();
            }
            let (first, second) = items.split_at(items.len() / 2);
            EngineLine::Listed.with([with_commas(first), with_commas(second)]).into()
        }
        Some(match items.split_last()? {
            (last, []) => last.clone(),
            (last, others) => EngineLine::Both.with([with_commas(others), last.clone()]).into(),
        })
    }

    /// Whether a branch's key fits, of those that need no world to tell.
    pub(crate) fn fits(&self, key: &str, language: &Language) -> bool {
        match (self, key) {
            (_, "other") => true,
            (Self::Number(value), _) => {
                language.plural_category(*value) == key || parse_number(key) == Ok(*value)
            }
            (Self::Phrase(phrase), "yes") => phrase.is(EngineLine::Yes),
            (Self::Phrase(phrase), "no") => phrase.is(EngineLine::No),
            (Self::Entity(id), "nobody") => *id == EntityId::NOBODY,
            (Self::Entity(id), "someone") => *id == EntityId::SOMEONE,
            _ => false,
        }
    }

    /// Adds the entities that it mentions, at any depth.
    pub(crate) fn add_entities(&self, found: &mut Vec<EntityId>) {
        match self {
            Self::Entity(id) => found.push(*id),
            Self::Phrase(inner) => inner.arguments.iter().for_each(|it| it.add_entities(found)),
            Self::Number(_) | Self::Words(_) | Self::Noun(_) => {}
        }
    }
}

impl LineId {
    /// Has no words but its arguments. A saved phrase whose line is gone becomes one of these.
    pub(crate) const VERBATIM: Self = Self(u32::MAX);
}

impl Phrase {
    pub(crate) fn new(line: LineId, arguments: Vec<Argument>) -> Self {
        Self { line, saying: 0, arguments }
    }

    pub(crate) fn is(&self, line: EngineLine) -> bool {
        self.line == line.id()
    }

    pub(crate) fn is_verbatim(&self) -> bool {
        self.line == LineId::VERBATIM
    }

    /// The same in plain words with no line, from the parts of the one that it had.
    pub(crate) fn spelt_out(mut self, parts: &[Part], language: &Language) -> Self {
        let mut spelt = Vec::new();
        self.spell_out(parts, language, &mut spelt);
        Self::new(LineId::VERBATIM, spelt)
    }

    fn spell_out(&mut self, parts: &[Part], language: &Language, spelt: &mut Vec<Argument>) {
        for part in parts {
            let branch = match part {
                Part::Words(words) => {
                    spelt.push(Argument::Words(words.clone()));
                    None
                }
                Part::Hole(index, _) => {
                    spelt.extend(self.take(*index));
                    None
                }
                Part::Form(name, holes) => {
                    spelt.extend(holes.first().and_then(|(index, _)| self.take(*index)));
                    if ["their", "theirs", "possessive"].contains(&name.as_str()) {
                        spelt.push(Argument::Words("'s".into()));
                    }
                    None
                }
                Part::Choice((index, _), branches) => self.arguments.get(*index).and_then(|it| {
                    let fits =
                        |branch: &&Branch| branch.keys.iter().any(|key| it.fits(key, language));
                    branches.iter().find(fits)
                }),
                Part::Variants(order, branches) => {
                    let turn = self.saying.saturating_sub(1) as usize;
                    match order {
                        Order::Once => branches.get(turn),
                        Order::Sequence => branches.get(turn).or(branches.last()),
                        Order::Cycle | Order::Shuffle => branches.get(turn % branches.len().max(1)),
                    }
                }
                Part::List(branches) => {
                    let mut items = Vec::new();
                    for branch in branches {
                        let mut item = Vec::new();
                        self.spell_out(&branch.parts, language, &mut item);
                        item.retain(|it| *it != Argument::Entity(EntityId::NOBODY));
                        if !item.is_empty() {
                            items.push(Self::new(LineId::VERBATIM, item).into());
                        }
                    }
                    spelt.extend(Argument::list(&items));
                    None
                }
            };
            if let Some(branch) = branch {
                self.spell_out(&branch.parts, language, spelt);
            }
        }
    }

    fn take(&mut self, index: usize) -> Option<Argument> {
        Some(match self.arguments.get_mut(index)? {
            // Phrases nest, so repeating one at every level could fill all memory.
            phrase @ Argument::Phrase(_) => std::mem::replace(phrase, Argument::Words("".into())),
            other => other.clone(),
        })
    }

    /// The account of an action, less any word of whose errand it was.
    pub(crate) fn without_patron(self) -> Self {
        match &self.arguments[..] {
            [_, Argument::Phrase(account)] if self.is(EngineLine::OnBehalf) => account.clone(),
            _ => self,
        }
    }
}

//! The part of the world that is no secret from anyone.

use crate::rules::{EntityId, Fact, Phrase, Rules, Tick, TypeId, Value};
use crate::world::{Changes, World};

/// The rules, the time, and what things are and are called. It holds no fact: a mind reads those
/// through the [`super::BeliefView`] that it makes of this.
#[derive(Clone, Copy)]
pub struct PublicWorld<'a>(pub(super) &'a World);

impl World {
    /// What a mind is given in place of the truth.
    pub fn public(&self) -> PublicWorld<'_> {
        PublicWorld(self)
    }
}

impl<'a> PublicWorld<'a> {
    pub(crate) fn rules(self) -> &'a Rules {
        self.0.rules()
    }

    pub(crate) fn tick(self) -> Tick {
        self.0.tick()
    }

    pub(crate) fn is(self, entity: EntityId, of: TypeId) -> bool {
        self.0.is(entity, of)
    }

    pub(crate) fn all(self, of: TypeId) -> &'a [EntityId] {
        self.0.all(of)
    }

    /// Whether the game keeps an entity out of quests.
    pub(crate) fn is_off_limits(self, entity: EntityId) -> bool {
        self.0.is_off_limits(entity)
    }

    /// The fact whose limits some changes would break, and why.
    pub(crate) fn broken_limit(self, changes: Changes) -> Option<(Fact, Phrase)> {
        changes.within_limits(self.0).err()
    }

    /// What a character has reserved, in words.
    pub(crate) fn reserved_by(self, who: EntityId) -> Vec<String> {
        let Some(all) = self.0.reservations.of(who) else { return Vec::new() };
        let things = all.things.iter().map(|(thing, _)| self.name(*thing).to_owned());
        let goods = all.goods.iter().filter_map(|&(good, amount)| {
            let goods = self.words(&self.rules().goods_phrase(&[(good.property, amount)])?);
            Some(format!("{goods} at {}", self.name(good.subject)))
        });
        things.chain(goods).collect()
    }

    pub(crate) fn key(self, entity: EntityId) -> &'a str {
        self.0.key(entity)
    }

    pub(crate) fn name(self, entity: EntityId) -> &'a str {
        self.0.name(entity)
    }

    pub(crate) fn words(self, phrase: &Phrase) -> String {
        self.0.words(phrase)
    }

    /// A fact's name, and a value for it, in words.
    pub(crate) fn spell(self, fact: Fact, value: Value) -> (String, String) {
        self.0.spell(fact, value)
    }
}

//! The only window through which a mind sees the world.

use super::Beliefs;
use crate::rules::{
    ActionId, Clause, EntityId, Fact, Point, PropertyId, Rules, Tick, TypeId, Value, View,
};
use crate::world::{Site, World};

/// Public facts and a character's own are read as they are. Other private facts are read as last
/// learnt, or else as assumed.
#[derive(Clone, Copy)]
pub(crate) struct Outlook<'a> {
    world: &'a World,
    pub me: EntityId,
    beliefs: &'a Beliefs,
}

impl<'a> Outlook<'a> {
    pub fn new(world: &'a World, me: EntityId, beliefs: &'a Beliefs) -> Self {
        Self { world, me, beliefs }
    }

    /// The rules, borrowed for as long as the world is.
    pub fn rulebook(&self) -> &'a Rules {
        self.world.rules()
    }

    pub fn exists(&self, entity: EntityId) -> bool {
        self.world.entity(entity).is_some()
    }

    pub fn is_alive(&self, entity: EntityId) -> bool {
        self.fact(Fact::of(entity, PropertyId::ALIVE)) != 0
    }

    pub fn site(&self, entity: EntityId) -> Site {
        self.world.site(entity)
    }

    pub fn walking_time(&self, from: Point, to: Point) -> Value {
        self.world.walking_time(self.me, from, to)
    }

    /// Neighbours and acquaintances of a type. One may be listed twice.
    pub fn around(&self, of: TypeId) -> Vec<EntityId> {
        let mut found = self.world.around(of, self.world.position(self.me));
        if found.len() < self.world.all(of).len() {
            let relations = self.world.entity(self.me).into_iter().flat_map(|me| me.relations());
            found.extend(relations.map(|(_, other, _)| other));
        }
        found
    }

    /// Only for public links.
    pub fn linked(&self, link: PropertyId, to: EntityId) -> &'a [EntityId] {
        self.world.linked(link, to)
    }

    pub fn avoids(&self, action: ActionId, target: EntityId) -> bool {
        self.beliefs.avoids(action, target, self.tick())
    }

    /// Whether a walk to an entity, or to where it stands, has lately failed.
    pub fn is_cut_off(&self, entity: EntityId) -> bool {
        self.avoids(ActionId::GO, entity) || self.avoids(ActionId::GO, self.site(entity).place)
    }

    /// The first gate that stops `actor` from acting for `patron`. Players pass them all.
    pub fn shut_gate<'c>(
        &self,
        gates: &'c [Clause],
        [actor, patron]: [EntityId; 2],
    ) -> Option<&'c Clause> {
        let is_shut = |gate: &&Clause| !gate.expr.holds(self, &[actor.value(), patron.value()]);
        gates.iter().find(is_shut).filter(|_| !self.is(actor, TypeId::PLAYER))
    }
}

impl View for Outlook<'_> {
    fn rules(&self) -> &Rules {
        self.world.rules()
    }

    fn tick(&self) -> Tick {
        self.world.tick()
    }

    fn fact(&self, fact: Fact) -> Value {
        match self.rules().properties[fact.property].assumed {
            Some(assumed) if fact.subject != self.me => {
                self.beliefs.of(fact, self.tick()).unwrap_or(assumed)
            }
            _ => self.world.fact(fact),
        }
    }

    fn is(&self, entity: EntityId, of: TypeId) -> bool {
        self.world.is(entity, of)
    }

    fn distance(&self, from: EntityId, to: EntityId) -> Value {
        self.world.truth(self.me).distance(from, to)
    }

    fn whim(&self, about: Value) -> Value {
        self.world.truth(self.me).whim(about)
    }
}

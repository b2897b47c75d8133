//! The only window through which a mind sees the world. Nothing else in `mind` names the truth.

mod knowledge;
mod public;
mod ways;

pub(crate) use knowledge::KnowledgeCopy;
pub use public::PublicWorld;
pub(crate) use ways::Approach;

use super::{Beliefs, Memories};
use crate::rules::{
    ActionId, Assignment, Clause, EntityId, Expr, Fact, ONE, Point, PropertyId, Query, Rules, Tick,
    Tie, TypeId, Value, View,
};
use crate::world::{Access, Site, World};

/// Public facts and a character's own are read as they are. Other private facts are read as last
/// learnt, or else as assumed. Noise may lie over either.
#[derive(Clone, Copy)]
pub(crate) struct BeliefView<'a> {
    world: &'a World,
    pub me: EntityId,
    beliefs: &'a Beliefs,
    memories: Option<&'a Memories>,
    /// Someone who shares all that they are privy to, as a quest's giver does. Usually nobody.
    pub confidant: EntityId,
    /// The priority of what it is planning for. Without one, it pays no heed to reservations.
    pub urgency: Option<Value>,
    /// What it takes the clock to show.
    now: Tick,
}

/// What a look around finds.
pub(crate) struct Around {
    pub found: Vec<EntityId>,
    /// How many of them were found by being near.
    pub nearest: usize,
}

impl<'a> BeliefView<'a> {
    pub fn new(PublicWorld(world): PublicWorld<'a>, me: EntityId, beliefs: &'a Beliefs) -> Self {
        let (confidant, now) = (EntityId::NOBODY, world.tick());
        Self { world, me, beliefs, memories: None, confidant, urgency: None, now }
    }

    /// As if nothing but the clock had moved on.
    pub fn at(self, now: Tick) -> Self {
        Self { now, ..self }
    }

    pub fn with_memories(self, memories: &'a Memories) -> Self {
        Self { memories: Some(memories), ..self }
    }

    pub fn with_urgency(self, urgency: Value) -> Self {
        Self { urgency: Some(urgency), ..self }
    }

    /// Whether a need of some priority can have an entity that only so many may reserve.
    pub fn access(&self, thing: (EntityId, u32), urgency: Option<Value>) -> Access {
        let access = |urgency| self.world.reservations.access(self.me, thing, urgency);
        match urgency {
            None => Access::Free,
            // What it has been told to do, by a script or a task, it waits its turn for.
            Some(Value::MAX) => access(Value::MAX).min(Access::Contested),
            Some(urgency) => access(urgency),
        }
    }

    /// How much of a good it must leave for others' plans.
    pub fn withheld(&self, good: Fact) -> Value {
        let urgency = self.urgency.filter(|_| self.rules().reserves_goods);
        urgency.map_or(0, |it| self.world.reservations.withheld(self.me, good, it))
    }

    /// The others who have reserved an entity, or else one of the goods that lie in it.
    pub fn reservers(
        &self,
        subject: EntityId,
        good: Option<Fact>,
    ) -> impl Iterator<Item = EntityId> {
        let rivals = self.world.reservations.rivals(self.me, subject);
        rivals
            .filter(move |(_, it)| good.map_or(it.holds(subject), |good| it.amount_of(good) > 0))
            .map(|(who, _)| who)
    }

    /// Whether something that a plan might use has become free, or come into the world, since a tick.
    pub fn has_opened_since(&self, tick: Tick) -> bool {
        self.world.reservations.has_opened_since(tick)
    }

    /// The seconds until it can do an action again.
    pub fn cooldown_left(&self, action: ActionId) -> Value {
        let ticks = self.beliefs.ready_at(action, self.tick()).map_or(0, |it| it - self.tick());
        Value::try_from(ticks.saturating_mul(ONE as u64) / self.rules().clock.ticks_per_second)
            .unwrap_or(Value::MAX)
    }

    /// The rules, borrowed for as long as the world is.
    pub fn rulebook(&self) -> &'a Rules {
        self.world.rules()
    }

    /// Something hidden that has been taken away is still thought to be there. What a plan is yet
    /// to make counts too, though it is not alive until then.
    pub fn exists(&self, entity: EntityId) -> bool {
        match self.world.entity(entity) {
            Some(_) => self.world.is_onstage(entity) || self.is_hidden(entity),
            None => self.world.unborn_type(entity).is_some(),
        }
    }

    pub fn is_alive(&self, entity: EntityId) -> bool {
        self.fact(Fact::of(entity, PropertyId::ALIVE)) != 0
    }

    /// Whether a fact is someone else's private one.
    #[inline]
    pub fn is_private(&self, fact: Fact) -> bool {
        let property = &self.rules().properties[fact.property];
        let is_privy = |who: EntityId| {
            let knows =
                |it: &Expr| it.holds(&self.world.truth(who), &[who.value(), fact.subject.value()]);
            fact.subject == who || property.known_to.as_ref().is_some_and(knows)
        };
        property.assumed.is_some()
            && !is_privy(self.me)
            && !self.confidant.some().is_some_and(is_privy)
    }

    /// A character with no speed gets about only by actions that change its place.
    pub fn can_walk(&self) -> bool {
        self.fact(Fact::of(self.me, PropertyId::SPEED)) > 0
    }

    /// Whether an entity's whereabouts are known only by seeing or being told.
    pub fn is_hidden(&self, entity: EntityId) -> bool {
        self.is_private(Fact::of(entity, PropertyId::PLACE))
            && !self.is(entity, TypeId::PLACE)
            && !entity.is_unborn()
            && !self.is_passage(entity)
    }

    /// Where the character would go to meet an entity.
    pub fn site(&self, entity: EntityId) -> Site {
        let entity = self.world.birthplace(entity);
        let fact = Fact::of(entity, PropertyId::PLACE);
        if let Some(ends) = self.world.ends_of(entity) {
            return Site::at(self.near_end(ends));
        }
        if !self.is_hidden(entity) && self.beliefs.illusion(fact).is_none() {
            return self.world.site(entity);
        }
        let place = EntityId::from_value(self.fact(fact));
        let spot =
            || self.beliefs.of(fact, self.tick()).and_then(|it| it.point.as_deref()).copied();
        let point = place.some().map(|place| self.world.position(place)).or_else(spot);
        Site { place, point: point.unwrap_or_else(|| self.world.usual_point(entity)) }
    }

    pub fn position(&self, entity: EntityId) -> Point {
        let entity = self.world.birthplace(entity);
        if self.is_hidden(entity) { self.site(entity).point } else { self.world.position(entity) }
    }

    pub fn distance_from(&self, point: Point, entity: EntityId) -> Value {
        self.world.distance(point, self.position(entity))
    }

    /// What the character expects an action to do.
    pub fn effects_of(&self, id: ActionId) -> &'a [Assignment] {
        let action = &self.rulebook().actions[id];
        let mistaken =
            action.misconception.as_ref().filter(|_| self.beliefs.misconceived.contains(&id));
        let usual = if action.expected.is_empty() { &action.effects } else { &action.expected };
        mistaken.map_or(usual, |mistaken| &mistaken.effects)
    }

    /// Neighbours and acquaintances of a type. One may be listed twice.
    pub fn around(&self, of: TypeId) -> Around {
        let mut found = self.world.around(of, self.world.vantage(self.me));
        let nearest = found.len();
        if nearest < self.count(of) {
            let relations = self.world.entity(self.me).into_iter().flat_map(|me| me.relations());
            found.extend(relations.map(|(_, other, _)| other));
        }
        Around { found, nearest }
    }

    /// All of a type in the character's settlement.
    pub fn in_settlement(&self, of: TypeId) -> &'a [EntityId] {
        self.world.in_settlement(of, self.world.vantage(self.me))
    }

    pub fn count(&self, of: TypeId) -> usize {
        self.world.all(of).len()
    }

    /// How many have an indexed flag set, and who does as far as the character knows.
    pub fn flagged(&self, flag: PropertyId) -> (usize, impl Iterator<Item = EntityId>) {
        let set = EntityId::from_value(1);
        (self.world.linked(flag, set).len(), self.linked(flag, set))
    }

    /// Only for public links.
    pub fn linked(&self, link: PropertyId, to: EntityId) -> impl Iterator<Item = EntityId> {
        let imagined = self
            .beliefs
            .illusions
            .iter()
            .filter(move |(fact, value, _)| fact.property == link && *value == to.value());
        imagined.map(|(fact, ..)| fact.subject).chain(self.world.linked(link, to).iter().copied())
    }

    pub fn avoids(&self, action: ActionId, target: EntityId) -> bool {
        self.beliefs.avoids(action, target, self.tick())
    }

    /// Whether a friend can be sent to do an action, and none has lately failed at it.
    pub fn would_delegate(&self, action: ActionId) -> bool {
        self.rules().actions[action].delegable
            && !self.beliefs.avoids_delegating(action, self.tick())
    }

    /// Whether a walk to an entity, or to where it stands, has lately failed.
    pub fn is_cut_off(&self, entity: EntityId) -> bool {
        self.beliefs.has_had_trouble_with(ActionId::GO)
            && (self.avoids(ActionId::GO, entity)
                || self.avoids(ActionId::GO, self.site(entity).place))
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

impl View for BeliefView<'_> {
    fn rules(&self) -> &Rules {
        self.world.rules()
    }

    fn tick(&self) -> Tick {
        self.now
    }

    #[inline]
    fn fact(&self, fact: Fact) -> Value {
        if self.rules().is_a_belief(fact) {
            return self.supposed_belief(fact);
        }
        match self.rules().properties[fact.property].assumed.filter(|_| self.is_private(fact)) {
            None if self.beliefs.illusions.is_empty() => self.world.fact(fact),
            None => self.beliefs.illusion(fact).unwrap_or_else(|| self.world.fact(fact)),
            Some(assumed) => match self.beliefs.of(fact, self.tick()) {
                Some(belief) => belief.value,
                None if fact.property == PropertyId::PLACE => {
                    self.world.link(fact.subject, PropertyId::HOME).value()
                }
                None => assumed,
            },
        }
    }

    fn is(&self, entity: EntityId, of: TypeId) -> bool {
        self.world.is(entity, of)
    }

    fn distance(&self, from: EntityId, to: EntityId) -> Value {
        self.distance_from(self.position(from), to)
    }

    fn candidates(&self, of: TypeId, tie: Option<(Tie, EntityId)>) -> Vec<EntityId> {
        self.world.candidates(of, tie, self.beliefs.illusions.iter().map(|(fact, ..)| *fact))
    }

    fn local(&self, declared: EntityId) -> EntityId {
        self.world.truth(self.me).local(declared)
    }

    fn recall(&self, query: &Query, arguments: &[Value]) -> Value {
        self.answer(query, arguments)
    }

    fn whim(&self, about: Value) -> Value {
        self.world.truth(self.me).whim(about)
    }
}

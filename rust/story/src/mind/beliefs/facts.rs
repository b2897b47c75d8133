//! What a character has learnt of private facts, and of what does not work.

use serde::{Deserialize, Serialize};

use crate::mind::PublicWorld;
use crate::rules::{ActionId, EntityId, Fact, ONE, Point, PropertyId, Rules, Tick, TypeId, Value};
use crate::world::{EventId, Source};

/// How many beliefs in passing a character holds. The rest last until they fade.
const MOST_IN_PASSING: usize = 96;
/// The confidence of a belief that rests on an assumption.
pub(crate) const GUESSWORK: Value = 300;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Beliefs {
    pub facts: Vec<Belief>,
    /// Public facts that noise has it get wrong, each with the number of the noise to blame.
    pub illusions: Vec<(Fact, Value, usize)>,
    /// The actions whose effects it has wrong.
    pub misconceived: Vec<ActionId>,
    setbacks: Vec<Setback>,
    /// When it can next do each action that has a cooldown.
    ready_at: Vec<(ActionId, Tick)>,
}

/// What a character takes one private fact to be.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Belief {
    /// Which fact.
    pub fact: Fact,
    /// What it is taken to be.
    pub value: Value,
    /// How it was learnt.
    pub source: Source,
    /// When it was so.
    pub tick: Tick,
    /// From 0 to 1, in thousandths.
    pub confidence: Value,
    /// The event through which it was learnt, if any.
    pub cause: Option<EventId>,
    /// For someone seen on the road, the spot.
    pub(crate) point: Option<Box<Point>>,
    /// When it is too stale to act on, and the assumption takes over again.
    pub(crate) until: Tick,
}

impl Belief {
    /// A belief that is certain, as of now.
    pub(crate) fn new(rules: &Rules, fact: Fact, value: Value, source: Source, tick: Tick) -> Self {
        let until = tick.saturating_add(rules.clock.hours(rules.properties[fact.property].fades));
        Self { fact, value, source, tick, confidence: ONE, cause: None, point: None, until }
    }

    /// Whether it is only hearsay, or where someone happened to be, of which a crowd gives no end.
    fn is_in_passing(&self, world: PublicWorld) -> bool {
        matches!(self.source, Source::Told(_)) && self.confidence < ONE
            || self.fact.property == PropertyId::PLACE
                && world.is(self.fact.subject, TypeId::CHARACTER)
    }

    /// Its confidence, less the part of its life that has passed.
    fn weight(&self, now: Tick) -> i128 {
        let (left, life) = (self.until.saturating_sub(now), (self.until - self.tick).max(1));
        i128::from(self.confidence) * i128::from(left) / i128::from(life)
    }
}

/// An action that failed with one target, so that nobody tries the same locked door forever.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Setback {
    action: ActionId,
    target: EntityId,
    until: Tick,
}

impl Beliefs {
    pub fn of(&self, fact: Fact, now: Tick) -> Option<&Belief> {
        self.facts.iter().find(|belief| belief.fact == fact && belief.until > now)
    }

    pub fn illusion(&self, fact: Fact) -> Option<Value> {
        self.illusions.iter().rfind(|(other, ..)| *other == fact).map(|(_, value, _)| *value)
    }

    /// Whether a belief would be taken up. What a character finds for itself always is, and
    /// hearsay must be fresher or surer than what it replaces.
    pub fn would_take(&self, new: &Belief, now: Tick) -> bool {
        let old = || self.of(new.fact, now).map_or(0, |old| old.weight(now));
        !matches!(new.source, Source::Told(_)) || new.weight(now) > old()
    }

    pub fn learn(&mut self, new: Belief, world: PublicWorld) {
        if !self.would_take(&new, world.tick()) {
            return;
        }
        let replaced = self.facts.iter().position(|old| old.fact == new.fact);
        if let Some(old) = replaced.or_else(|| self.crowded_out_by(&new, world)) {
            self.facts[old] = new;
        } else {
            // Doubling would leave a large cast with much room that it never fills.
            self.facts.reserve_exact(if self.facts.len() == self.facts.capacity() { 4 } else { 0 });
            self.facts.push(new);
        }
    }

    fn crowded_out_by(&self, new: &Belief, world: PublicWorld) -> Option<usize> {
        (self.facts.len() >= MOST_IN_PASSING && new.is_in_passing(world)).then_some(())?;
        let passing = (0..self.facts.len()).filter(|&at| self.facts[at].is_in_passing(world));
        (passing.clone().count() >= MOST_IN_PASSING).then_some(())?;
        passing.min_by_key(|&at| self.facts[at].until)
    }

    /// What two characters know between them: of two beliefs, the later.
    pub fn pooled_with(&self, other: &Self, world: PublicWorld) -> Self {
        let (illusions, misconceived) = (self.illusions.clone(), self.misconceived.clone());
        let mut pooled = Self { illusions, misconceived, ..Self::default() };
        let mut all: Vec<_> = self.facts.iter().chain(&other.facts).collect();
        all.sort_by_key(|belief| belief.tick);
        for belief in all.into_iter().filter(|belief| belief.until > world.tick()) {
            pooled.learn(Belief { source: Source::Inferred, ..belief.clone() }, world);
        }
        pooled
    }

    pub fn avoids(&self, action: ActionId, target: EntityId, now: Tick) -> bool {
        self.setbacks.iter().any(|s| (s.action, s.target) == (action, target) && s.until > now)
    }

    pub fn has_had_trouble_with(&self, action: ActionId) -> bool {
        self.setbacks.iter().any(|setback| setback.action == action)
    }

    pub fn avoid(&mut self, action: ActionId, target: EntityId, until: Tick) {
        match self.setbacks.iter_mut().find(|it| (it.action, it.target) == (action, target)) {
            Some(known) => known.until = known.until.max(until),
            None => self.setbacks.push(Setback { action, target, until }),
        }
    }

    pub fn cool_down(&mut self, action: ActionId, until: Tick) {
        self.ready_at.retain(|(other, _)| *other != action);
        self.ready_at.push((action, until));
    }

    /// When an action's cooldown ends, if that is still to come.
    pub fn ready_at(&self, action: ActionId, now: Tick) -> Option<Tick> {
        self.ready_at.iter().find(|it| it.0 == action && it.1 > now).map(|(_, until)| *until)
    }

    pub fn avoids_delegating(&self, action: ActionId, now: Tick) -> bool {
        self.avoids(action, EntityId::SOMEONE, now)
    }

    pub fn avoid_delegating(&mut self, action: ActionId, until: Tick) {
        self.avoid(action, EntityId::SOMEONE, until);
    }

    pub fn forget(&mut self, fact: Fact) {
        self.facts.retain(|belief| belief.fact != fact);
    }

    /// Ends any illusion about a fact.
    pub fn dispel(&mut self, fact: Fact) {
        self.illusions.retain(|(other, ..)| *other != fact);
    }

    pub fn forget_stale(&mut self, now: Tick) {
        self.facts.retain(|belief| belief.until > now);
        self.setbacks.retain(|setback| setback.until > now);
    }
}

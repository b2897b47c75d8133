//! What each character's plan keeps from others. Everyone knows of it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, Fact, ONE, Tick, Value};

/// A need takes something from another plan only if its priority is higher by this much, so that
/// two do not take it from each other in turn.
const MARGIN: Value = ONE;

/// All that one character has reserved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Reservation {
    pub priority: Value,
    /// Each entity, and how many may reserve it at once.
    pub things: Vec<(EntityId, u32)>,
    pub goods: Vec<(Fact, Value)>,
    /// What the step under way is using, which no need can take.
    pub in_use: Vec<EntityId>,
}

/// Whether a plan may count on something. The least is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Free,
    /// By taking it from a less urgent plan.
    Contested,
    Taken,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Reservations {
    by_holder: BTreeMap<EntityId, Reservation>,
    /// When something last became free, or came into the world, that a plan might use.
    last_opening: Option<Tick>,
    /// Each reserved entity or store of goods, with a holder.
    #[serde(skip)]
    holders: BTreeSet<(EntityId, EntityId)>,
}

impl Reservation {
    pub fn is_empty(&self) -> bool {
        self.things.is_empty() && self.goods.is_empty()
    }

    pub fn holds(&self, thing: EntityId) -> bool {
        self.things.iter().any(|(other, _)| *other == thing)
    }

    pub fn amount_of(&self, good: Fact) -> Value {
        self.goods.iter().find(|(other, _)| *other == good).map_or(0, |(_, amount)| *amount)
    }

    /// Whether a need of some priority may take an entity, or goods that lie in it.
    pub fn yields(&self, subject: EntityId, urgency: Value) -> bool {
        self.priority.checked_add(MARGIN).is_some_and(|least| least <= urgency)
            && !self.in_use.contains(&subject)
    }

    fn subjects(&self) -> impl Iterator<Item = EntityId> {
        let stores = self.goods.iter().map(|(good, _)| good.subject);
        self.things.iter().map(|(thing, _)| *thing).chain(stores)
    }
}

impl Reservations {
    pub(super) fn reindex(&mut self) {
        let all = self.by_holder.iter();
        self.holders = all.flat_map(|(&who, it)| it.subjects().map(move |it| (it, who))).collect();
    }

    pub fn iter(&self) -> impl Iterator<Item = (EntityId, &Reservation)> {
        self.by_holder.iter().map(|(who, reservation)| (*who, reservation))
    }

    pub fn of(&self, who: EntityId) -> Option<&Reservation> {
        self.by_holder.get(&who)
    }

    /// Replaces all that a character has reserved.
    pub fn set(&mut self, who: EntityId, new: Reservation, now: Tick) {
        let old = self.by_holder.remove(&who).unwrap_or_default();
        old.subjects().for_each(|subject| _ = self.holders.remove(&(subject, who)));
        self.holders.extend(new.subjects().map(|subject| (subject, who)));
        if old.subjects().any(|subject| !self.holders.contains(&(subject, who))) {
            self.note_opening(now);
        }
        self.by_holder.extend((!new.is_empty()).then_some((who, new)));
    }

    /// The reservations of all but one character that concern an entity, in order of id.
    pub fn rivals(
        &self,
        who: EntityId,
        subject: EntityId,
    ) -> impl Iterator<Item = (EntityId, &Reservation)> {
        let pairs = self.holders.range((subject, EntityId::NOBODY)..);
        let holders = pairs.take_while(move |(other, _)| *other == subject).map(|(_, it)| *it);
        holders.filter(move |&it| it != who).filter_map(|it| Some((it, self.by_holder.get(&it)?)))
    }

    pub fn access(&self, who: EntityId, (thing, room): (EntityId, u32), urgency: Value) -> Access {
        let rivals = || self.rivals(who, thing).filter(|(_, it)| it.holds(thing));
        if rivals().count() < room as usize {
            Access::Free
        } else if rivals().filter(|(_, it)| !it.yields(thing, urgency)).count() < room as usize {
            Access::Contested
        } else {
            Access::Taken
        }
    }

    /// How much of a good a need of some priority must leave for others.
    pub fn withheld(&self, who: EntityId, good: Fact, urgency: Value) -> Value {
        let firm =
            self.rivals(who, good.subject).filter(|(_, it)| !it.yields(good.subject, urgency));
        firm.map(|(_, it)| it.amount_of(good)).fold(0, Value::saturating_add)
    }

    pub fn note_opening(&mut self, now: Tick) {
        self.last_opening = Some(now);
    }

    pub fn has_opened_since(&self, tick: Tick) -> bool {
        self.last_opening >= Some(tick)
    }
}

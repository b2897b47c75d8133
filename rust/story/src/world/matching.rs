//! Finds the matches of a pattern that one entity is part of. Each further role is reached through
//! a link or a relation where a condition offers one, so the work does not grow with the cast.

use wagtongue_plan::Binary;

use super::World;
use crate::rules::{EntityId, Expr, Fact, FactExpr, Kind, Pattern, Pool, Shape, Slots, Value};

/// The most candidates that are tried around one entity, for roles that no condition ties to it.
const MOST_TRIES: u64 = 4096;

/// A role, and an entity to try in it.
pub(crate) type Seed = (usize, EntityId);

pub(crate) struct Matcher<'a> {
    world: &'a World,
    pattern: &'a Pattern,
    cast: Slots,
    pub found: Vec<Slots>,
    pub tries: u64,
}

impl World {
    pub(crate) fn matches<'a>(&'a self, pattern: &'a Pattern, (slot, entity): Seed) -> Matcher<'a> {
        let cast = pattern.roles.iter().map(|_| 0).collect();
        let mut matcher = Matcher { world: self, pattern, cast, found: Vec::new(), tries: 0 };
        matcher.try_in(slot, entity, 0);
        matcher
    }

    /// Where to look for the matches that a changed fact may have made.
    pub(crate) fn seeds(&self, pattern: &Pattern, changed: Fact) -> Vec<Seed> {
        let mut seeds = Vec::new();
        for (condition, _) in &pattern.conditions {
            condition.each_fact(|FactExpr { property, ends }| {
                if *property == changed.property {
                    let traced = self.trace(&ends[0], changed.subject);
                    let traced = traced.or_else(|| self.trace(&ends[1], changed.toward));
                    let is_elsewhere =
                        matches!(ends[0], Expr::Constant(id) if id != changed.subject.value());
                    let everyone = || self.every_seed(pattern).filter(|_| !is_elsewhere).collect();
                    seeds.extend(traced.unwrap_or_else(everyone));
                }
            });
        }
        seeds
    }

    pub(crate) fn every_seed(&self, pattern: &Pattern) -> impl Iterator<Item = Seed> {
        self.all(pattern.roles[0].of).iter().map(|&entity| (0, entity))
    }

    /// Follows `role.link.link` back from the entity that it leads to.
    fn trace(&self, path: &Expr, end: EntityId) -> Option<Vec<Seed>> {
        match path {
            Expr::Slot(slot) => Some(vec![(*slot, end)]),
            Expr::Fact(FactExpr { property, ends }) => {
                let earlier =
                    self.linked(*property, end).iter().map(|&it| self.trace(&ends[0], it));
                earlier.collect::<Option<Vec<_>>>().map(|seeds| seeds.concat())
            }
            _ => None,
        }
    }
}

impl Matcher<'_> {
    /// `filled` has a bit for each role that is already cast.
    fn try_in(&mut self, slot: usize, entity: EntityId, filled: u16) {
        let (world, roles) = (self.world, &self.pattern.roles);
        self.tries += 1;
        let may_double = |slot: usize| matches!(roles[slot].pool, Pool::Exactly(_));
        let is_taken = (0..roles.len()).any(|other| {
            filled & 1 << other != 0
                && self.cast[other] == entity.value()
                && !(may_double(slot) || may_double(other))
        });
        if is_taken || !world.is_onstage(entity) || !world.is(entity, roles[slot].of) {
            return;
        }
        self.cast[slot] = entity.value();
        let now_filled = filled | 1 << slot;
        let is_due = |read: u16| read & !now_filled == 0 && (filled == 0 || read & !filled != 0);
        let mut due = self.pattern.conditions.iter().filter(|(_, read)| is_due(*read));
        if !due.all(|(condition, _)| self.value(condition) != 0) {
            return;
        }
        let open = || (0..roles.len()).filter(|slot| now_filled & 1 << slot == 0);
        let Some(first_open) = open().next() else { return self.found.push(self.cast.clone()) };
        let led = open().find_map(|slot| Some((slot, self.leads(slot, now_filled)?)));
        let is_tied = led.is_some();
        let (next, candidates) =
            led.unwrap_or_else(|| (first_open, world.neighbours(entity, roles[first_open].of)));
        for candidate in candidates {
            if is_tied || self.tries < MOST_TRIES {
                self.try_in(next, candidate, now_filled);
            }
        }
    }

    fn value(&self, expr: &Expr) -> Value {
        expr.value(&self.world.truth(EntityId::WORLD), &self.cast)
    }

    /// Every entity that could fill a role, if some condition ties it to those already cast.
    fn leads(&mut self, slot: usize, filled: u16) -> Option<Vec<EntityId>> {
        self.cast[slot] = EntityId::NOBODY.value();
        let ties = self.pattern.conditions.iter().filter(|(_, read)| read & !filled == 1 << slot);
        ties.filter_map(|(tie, _)| self.by_link(tie, slot).or_else(|| self.by_relation(tie, slot)))
            .min_by_key(Vec::len)
    }

    fn known(&self, expr: &Expr, slot: usize) -> Option<EntityId> {
        (expr.slots_read() & 1 << slot == 0).then(|| EntityId::from_value(self.value(expr)))
    }

    fn by_link(&self, condition: &Expr, slot: usize) -> Option<Vec<EntityId>> {
        let Expr::Binary(Binary::Equal, sides) = condition else { return None };
        [[0, 1], [1, 0]].into_iter().find_map(|[near, far]| {
            let far = self.known(&sides[far], slot)?;
            let is_link = |fact: &FactExpr| {
                matches!(self.world.rules().properties[fact.property].kind, Kind::Entity(_))
            };
            match &sides[near] {
                Expr::Slot(_) => Some(vec![far]),
                Expr::Fact(fact) if is_link(fact) && far != EntityId::NOBODY => Some(
                    self.world.trace(&sides[near], far)?.into_iter().map(|(_, id)| id).collect(),
                ),
                _ => None,
            }
        })
    }

    /// A condition that strangers fail is met only along a relation that is on record.
    fn by_relation(&self, condition: &Expr, slot: usize) -> Option<Vec<EntityId>> {
        let (role, mut mentions, mut relation) = (Expr::Slot(slot), 0, None);
        condition.walk(&mut |part| mentions += usize::from(*part == role));
        condition.each_fact(|fact| {
            let is_relation = self.world.rules().properties[fact.property].shape == Shape::Relation;
            relation = relation.or((is_relation && fact.ends.contains(&role)).then_some(fact));
        });
        let FactExpr { property, ends } =
            relation.filter(|_| mentions == 1 && self.value(condition) == 0)?;
        if ends[0] == role {
            return Some(self.world.linked(*property, self.known(&ends[1], slot)?).to_vec());
        }
        let holder = self.world.entity(self.known(&ends[0], slot)?);
        let held = holder.into_iter().flat_map(|holder| holder.relations());
        Some(held.filter(|(other, ..)| other == property).map(|(_, toward, _)| toward).collect())
    }
}

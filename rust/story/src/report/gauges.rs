//! Takes a storyworld's own measures.

use std::collections::BTreeSet;

use super::statistics::{gini, mean};
use crate::rules::{EntityId, EventGauge, Kind, ONE, Slots, StateGauge, Summary, TypeId, Value};
use crate::world::{Event, World};

/// Pairs are measured among this many, so that a large cast does not take its square.
const MOST_PAIRED: usize = 100;

pub(super) fn real(value: Value) -> f64 {
    value as f64 / ONE as f64
}

/// Every entity of a type, players aside.
pub(super) fn cast(world: &World, of: TypeId) -> impl Iterator<Item = EntityId> + Clone {
    world
        .all(of)
        .iter()
        .copied()
        .filter(move |&id| of == TypeId::PLAYER || !world.is(id, TypeId::PLAYER))
}

pub(super) fn pairs(
    world: &World,
    [one, other]: [TypeId; 2],
) -> impl Iterator<Item = [EntityId; 2]> {
    let with_others = move |a| cast(world, other).take(MOST_PAIRED).map(move |b| [a, b]);
    cast(world, one).take(MOST_PAIRED).flat_map(with_others).filter(|[a, b]| a != b)
}

impl StateGauge {
    pub(super) fn read(&self, world: &World) -> Option<f64> {
        let casts: Vec<_> = match self.toward {
            Some(toward) => pairs(world, [self.each, toward]).collect(),
            None => cast(world, self.each).map(|id| [id, EntityId::NOBODY]).collect(),
        };
        let values = casts.into_iter().filter_map(|cast| {
            let (truth, slots) = (world.truth(cast[0]), cast.map(EntityId::value));
            self.among.as_ref().is_none_or(|among| among.holds(&truth, &slots)).then_some(())?;
            let value = self.value.0.value(&truth, &slots);
            Some(if self.value.1 == Kind::Flag { value as f64 } else { real(value) })
        });
        match self.take {
            Summary::Sum => Some(values.fold(0.0, |sum, value| sum + value)),
            Summary::Mean => mean(values),
            Summary::Least => values.reduce(f64::min),
            Summary::Most => values.reduce(f64::max),
            Summary::Spread => Some(gini(values.collect())),
        }
    }
}

/// The running count of one measure of events.
#[derive(Clone, Default)]
pub(super) struct Counter {
    /// Each whole day's count.
    days: Vec<f64>,
    today: f64,
    /// Who has had such an event today.
    seen: BTreeSet<EntityId>,
}

impl Counter {
    pub fn note(&mut self, gauge: &EventGauge, world: &World, event: &Event) {
        let roles = gauge.roles.iter().map(|name| event.role_named(name, world.rules()));
        let slots: Slots =
            [event.actor, event.target].into_iter().chain(roles).map(EntityId::value).collect();
        let counts = gauge.on == event.kind
            && (gauge.to.is_empty() || gauge.to.contains(&event.topic))
            && !gauge.except.contains(&event.topic)
            && gauge.when.as_ref().is_none_or(|when| when.holds(&world.truth(event.actor), &slots));
        match gauge.days_without {
            Some(_) if counts => self.seen.extend([event.actor, EntityId::WORLD]),
            None if counts => self.today += 1.0,
            _ => {}
        }
    }

    pub fn end_day(&mut self, gauge: &EventGauge, world: &World) {
        let everyone = gauge.days_without.into_iter().flat_map(|each| cast(world, each));
        let is_present = |id: &EntityId| world.is_alive(*id) && world.is_onstage(*id);
        let without = everyone.filter(|id| is_present(id) && !self.seen.contains(id)).count();
        self.days.push(std::mem::take(&mut self.today) + without as f64);
        self.seen.clear();
    }

    pub fn total(&self, last_days: Option<u64>) -> f64 {
        let counted = last_days.map_or(usize::MAX, |days| days as usize);
        self.today + self.days.iter().rev().take(counted).sum::<f64>()
    }
}

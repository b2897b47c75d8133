//! How things stand among the living: their wealth and their feelings.

use std::collections::BTreeMap;

use super::gauges::{cast, pairs, real};
use super::statistics::gini;
use crate::rules::{EntityId, Fact, Kind, Shape, TypeId, format_number};
use crate::world::World;

pub(super) fn survivors(world: &World) -> impl Iterator<Item = EntityId> {
    cast(world, TypeId::CHARACTER).filter(|&who| world.is_alive(who))
}

/// How unequally each good is shared among the living.
pub(super) fn wealth(world: &World) -> impl Iterator<Item = (String, f64)> {
    let properties = &world.rules().properties;
    let goods = properties
        .iter()
        .filter(|(id, row)| world.rules().is_good(*id) && row.owner == TypeId::CHARACTER);
    goods.map(|(good, _)| {
        let amounts = survivors(world).map(|who| real(world.fact(Fact::of(who, good))));
        (format!("spread.{}", properties.name(good)), gini(amounts.collect()))
    })
}

/// For each feeling between the living that has moved at all, how many lie nearest each tenth of its range.
pub(super) fn relations(world: &World) -> impl Iterator<Item = (String, BTreeMap<String, f64>)> {
    let properties = &world.rules().properties;
    let feelings = properties.iter().filter(|(_, row)| {
        (&row.shape, row.kind, row.owner) == (&Shape::Relation, Kind::Number, TypeId::CHARACTER)
            && row.clamps
            && row.min < row.max
    });
    feelings.filter_map(|(property, row)| {
        let living = pairs(world, [TypeId::CHARACTER; 2])
            .filter(|pair| pair.iter().all(|&it| world.is_alive(it)));
        let values: Vec<_> = living
            .map(|[subject, toward]| world.fact(Fact { subject, property, toward }))
            .collect();
        let range = row.max - row.min;
        let label = |tenth| format_number(row.min + range * tenth / 10);
        let mut counts: BTreeMap<_, _> = (0..=10).map(|tenth| (label(tenth), 0.0)).collect();
        for value in &values {
            *counts.entry(label(((value - row.min) * 10 + range / 2) / range)).or_default() += 1.0;
        }
        values
            .iter()
            .any(|value| *value != row.default)
            .then(|| (format!("relation.{}", properties.name(property)), counts))
    })
}

//! Who is there, and what they think of each other.

use std::cmp::Reverse;

use godot::prelude::*;
use wagtongue_story::{EntityId, PropertyId, Shape, Simulation, TypeId};

use super::rows;
use crate::script::{packed, values};

/// More than this make a graph that nobody can read.
const MOST_IN_GRAPH: usize = 20;

/// Those whose name or id holds some text.
pub(super) fn cast(simulation: &Simulation, search: &str) -> VarDictionary {
    let (world, search) = (simulation.world(), search.trim().to_lowercase());
    let all = world.all(TypeId::CHARACTER);
    let fits =
        |id| [world.name(id), world.key(id)].iter().any(|it| it.to_lowercase().contains(&search));
    let listed = all.iter().filter(|&&id| fits(id)).map(|&id| {
        let doing = doing(simulation, id);
        vdict! { "id" => world.key(id), "name" => world.name(id), "doing" => doing.as_str() }
    });
    vdict! { "total" => all.len() as i64, "listed" => &rows(listed) }
}

pub(super) fn doing(simulation: &Simulation, who: EntityId) -> String {
    match simulation.step_of(who) {
        Some(step) if step.is_paused() => {
            format!("{} (paused)", simulation.world().words(&step.label))
        }
        Some(step) => simulation.world().words(&step.label),
        None if !simulation.world().is_alive(who) => "dead".into(),
        None if simulation.is_held(who) => "held by the game".into(),
        None if simulation.is_paused(who) => "paused by the game".into(),
        None => String::new(),
    }
}

/// One relation among a character, those whom it feels most about, and its neighbours.
pub(super) fn relations(simulation: &Simulation, who: EntityId, name: &str) -> VarDictionary {
    let (world, properties) = (simulation.world(), &simulation.rules().properties);
    let all = || properties.iter().filter(|(_, it)| it.shape == Shape::Relation).map(|(id, _)| id);
    let Some(relation) = all().find(|&id| properties.name(id) == name).or_else(|| all().next())
    else {
        return VarDictionary::new();
    };
    let circle = circle(simulation, who, relation);
    let mut ties = Array::<VarDictionary>::new();
    for (from, &id) in circle.iter().enumerate() {
        for (other, value) in feelings(simulation, id, relation) {
            if let Some(to) = circle.iter().position(|&it| it == other) {
                let value = values::to_float(value);
                ties.push(&vdict! { "from" => from as i64, "to" => to as i64, "value" => value });
            }
        }
    }
    let property = &properties[relation];
    vdict! {
        "relation" => properties.name(relation),
        "choices" => &packed(all().map(|id| properties.name(id))),
        "usual" => values::to_float(property.default),
        "ids" => &packed(circle.iter().map(|&id| world.key(id))),
        "names" => &packed(circle.iter().map(|&id| world.name(id))),
        "ties" => &ties,
    }
}

/// In order of id, so that nobody moves about the graph as feelings change.
fn circle(simulation: &Simulation, who: EntityId, relation: PropertyId) -> Vec<EntityId> {
    let (world, usual) = (simulation.world(), simulation.rules().properties[relation].default);
    let mut known: Vec<_> = feelings(simulation, who, relation).collect();
    known.sort_by_key(|(_, value)| Reverse(value.abs_diff(usual)));
    let neighbours = world.residents(TypeId::CHARACTER, world.settlement_of(who)).iter().copied();
    let mut circle = Vec::new();
    for id in [who].into_iter().chain(known.into_iter().map(|(id, _)| id)).chain(neighbours) {
        if circle.len() < MOST_IN_GRAPH && world.entity(id).is_some() && !circle.contains(&id) {
            circle.push(id);
        }
    }
    circle.sort();
    circle
}

fn feelings(
    simulation: &Simulation,
    who: EntityId,
    relation: PropertyId,
) -> impl Iterator<Item = (EntityId, i64)> {
    let all = simulation.world().entity(who).into_iter().flat_map(|it| it.relations());
    all.filter(move |(of, ..)| *of == relation).map(|(_, toward, value)| (toward, value))
}

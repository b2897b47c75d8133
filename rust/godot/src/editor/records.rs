//! What the editor's tools are told, as dictionaries.

use godot::prelude::*;
use wagtongue_story::{
    Element, EntityId, Feed, Kind, Rejection, Rules, Shift, Simulation, Strand, Topic, TypeId, Way,
    World,
};

use crate::script::{names, packed, values};

pub fn element(tag: &Element, depth: i64) -> VarDictionary {
    let mut attributes = VarDictionary::new();
    tag.attributes.iter().for_each(|(name, value)| attributes.set(&name[..], &value[..]));
    let shown = tag.children.iter().filter(|_| depth > 0);
    let children: Array<VarDictionary> = shown.map(|child| element(child, depth - 1)).collect();
    vdict! {
        "name" => &tag.name[..],
        "address" => tag.address(),
        "attributes" => &attributes,
        "text" => tag.unindented_text(),
        "note" => tag.note(),
        "children" => &children,
    }
}

pub fn graph(rules: &Rules) -> VarDictionary {
    let line = rules.supply_line();
    let ports = |ports: &[Shift]| -> Array<VarDictionary> {
        ports.iter().map(|&shift| port(rules, shift)).collect()
    };
    let node = |Strand { topic, needs, gives, calls_for }: &Strand| {
        let (kind, name) = match *topic {
            Topic::Action(id) => ("action", rules.actions.name(id)),
            Topic::Goal(id) => ("goal", rules.goals.name(id)),
            _ => ("", ""),
        };
        let calls_for = packed(calls_for.iter().map(|&id| rules.actions.name(id)));
        vdict! { "kind" => kind, "name" => name, "needs" => &ports(needs), "gives" => &ports(gives), "calls_for" => &calls_for }
    };
    let feed = |&Feed { from, to }: &Feed| {
        vdict! { "from" => from.0 as i64, "gives" => from.1 as i64, "to" => to.0 as i64, "needs" => to.1 as i64 }
    };
    let nodes: Array<VarDictionary> = line.strands.iter().map(node).collect();
    let feeds: Array<VarDictionary> = line.feeds.iter().map(feed).collect();
    vdict! { "nodes" => &nodes, "feeds" => &feeds }
}

fn port(rules: &Rules, Shift { property, way, is_own }: Shift) -> VarDictionary {
    let name = rules.properties.name(property);
    let words = match (rules.properties[property].kind, way) {
        (Kind::Flag, Way::Down) => format!("not {name}"),
        (Kind::Flag, _) | (_, Way::Any) => name.to_owned(),
        (_, Way::Up) => format!("more {name}"),
        (_, Way::Down) => format!("less {name}"),
    };
    let is_anothers =
        !is_own && rules.family(rules.properties[property].owner) == TypeId::CHARACTER;
    let words = if is_anothers { format!("other: {words}") } else { words };
    vdict! { "property" => name, "words" => words }
}

/// An hour below zero is the one at which the story starts.
pub fn trial(simulation: &Simulation, who: EntityId, goal: &str, hour: f64) -> VarDictionary {
    let hour = values::from_float(hour).ok().filter(|hour| *hour >= 0);
    let trial = match simulation.trial(who, goal, hour) {
        Ok(trial) => trial,
        Err(why) => return failure([why.to_string()]),
    };
    let explanation = trial.explanation;
    let reason = |rejection: &Rejection| reason(simulation.world(), rejection);
    let passed_over = explanation.rejected_actions.iter();
    let passed_over: Array<VarDictionary> =
        passed_over.map(|it| vdict! { "name" => &it.name[..], "why" => reason(it) }).collect();
    vdict! {
        "problems" => &PackedStringArray::new(),
        "who" => simulation.world().name(who),
        "summary" => explanation.summary,
        "methods" => &packed(explanation.methods),
        "plan" => &packed(explanation.plan),
        "is_partial" => explanation.is_partial,
        "obstacle" => explanation.rejected_goals.first().map(reason).unwrap_or_default(),
        "reluctance" => trial.reluctance.as_ref().map(reason).unwrap_or_default(),
        "passed_over" => &passed_over,
        "nodes" => trial.nodes as i64,
    }
}

fn reason(world: &World, rejection: &Rejection) -> String {
    let readings = rejection.values.iter().map(|(spelt, it)| names::reading(world, spelt, it));
    let (why, readings) = (names::prose(world, &rejection.text), readings.collect::<Vec<_>>());
    if readings.is_empty() { why } else { format!("{why} ({})", readings.join(", ")) }
}

pub fn failure(problems: impl IntoIterator<Item = String>) -> VarDictionary {
    vdict! { "problems" => &packed(problems) }
}

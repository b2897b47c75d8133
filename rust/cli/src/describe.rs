//! What was understood of a file, as JSON.

use serde_json::{Map, Value as Json, json};
use wagtongue_story::{
    EntityId, Fact, Group, Kind, ONE, Property, Shape, Simulation, TypeId, Value, World,
};

pub fn storyworld(simulation: &Simulation) -> Json {
    let (rules, world) = (simulation.rules(), simulation.world());
    let type_names =
        |types: &[TypeId]| types.iter().map(|&of| rules.types.name(of)).collect::<Json>();
    let all = |of| world.all(of).iter().map(|&id| entity(simulation, id)).collect::<Json>();
    let types = rules
        .types
        .iter()
        .map(|(id, row)| (rules.types.name(id), json!(row.parent.map(|of| rules.types.name(of)))));
    let properties =
        rules.properties.iter().map(|(id, row)| (rules.properties.name(id), property(world, row)));
    let goals = rules
        .goals
        .iter()
        .map(|(id, goal)| (rules.goals.name(id), json!({ "by": type_names(&goal.by) })));
    let quests = rules
        .quests
        .iter()
        .map(|(id, quest)| (rules.quests.name(id), json!({ "kind": quest.kind })));
    let actions = rules.actions.iter().map(|(id, action)| {
        let roles: Json = action.roles().map(|(name, of)| (name, rules.types.name(of))).collect();
        (
            rules.actions.name(id),
            json!({
                "by": type_names(&action.by),
                "roles": roles,
                "delegable": action.delegable,
                "refines": action.refines.map(|base| rules.actions.name(base)),
                "steps": action.steps().map(|step| rules.actions.name(step)).collect::<Json>(),
                "changes": action.changes().map(|it| rules.properties.name(it)).collect::<Json>(),
            }),
        )
    });
    json!({
           "name": rules.name,
           "ticks_per_second": rules.clock.ticks_per_second,
           "ticks_per_day": rules.clock.ticks_per_day,
           "types": types.collect::<Json>(),
           "properties": properties.collect::<Json>(),
           "actions": actions.collect::<Json>(),
           "goals": goals.collect::<Json>(),
           "patterns": rules.patterns.iter().map(|it| it.name.as_str()).collect::<Json>(),
           "quests": quests.collect::<Json>(),
           "replies": rules.replies.names().collect::<Json>(),
           "upkeep": rules.upkeep.names().collect::<Json>(),
           "news": rules.news.names().collect::<Json>(),
           "lies": rules.lies.names().collect::<Json>(),
           "tasks": rules.tasks.names().collect::<Json>(),
    "advice": rules.advice.iter().map(|(id, advice)| (rules.advice.name(id), advice.phrases().collect::<Json>())).collect::<Json>(),
    "endings": rules.endings.names().collect::<Json>(),
           "lines": rules.translatable().into_iter().collect::<Json>(),
           "stereotypes": rules.stereotypes.names().collect::<Json>(),
           "characters": all(TypeId::CHARACTER),
           "places": all(TypeId::PLACE),
           "objects": all(TypeId::OBJECT),
       })
}

fn property(world: &World, property: &Property) -> Json {
    let declared_as = match (&property.shape, property.group, property.kind) {
        (Shape::Relation, ..) => "relation",
        (Shape::Tally { .. }, ..) => "tally",
        (_, Group::Trait, _) => "trait",
        (_, Group::Good, _) => "good",
        (_, Group::Gene, _) => "gene",
        (.., Kind::Number | Kind::Words(_)) => "number",
        (.., Kind::Flag) => "flag",
        (.., Kind::Entity(_)) => "link",
    };
    let limit = |limit| {
        (property.kind == Kind::Number && ![Value::MIN, Value::MAX].contains(&limit))
            .then(|| number(limit))
    };
    json!({
        "kind": declared_as,
        "of": world.rules().types.name(property.owner),
        "default": value(world, property.kind, property.default),
        "min": limit(property.min),
        "max": limit(property.max),
        "private": property.assumed.is_some(),
    })
}

pub fn entity(simulation: &Simulation, id: EntityId) -> Json {
    let (rules, world) = (simulation.rules(), simulation.world());
    let Some(entity) = world.entity(id) else { return Json::Null };
    let mut facts = Map::new();
    for (property, row) in
        rules.properties.iter().filter(|(_, row)| entity.types.contains(&row.owner))
    {
        let relations = entity.relations().filter(|(relation, ..)| *relation == property);
        facts.insert(
            rules.properties.name(property).into(),
            match row.shape {
                Shape::Relation => relations
                    .map(|(_, toward, amount)| (world.key(toward), value(world, row.kind, amount)))
                    .collect(),
                _ => value(world, row.kind, world.fact(Fact::of(id, property))),
            },
        );
        if let Shape::Tally { link, list: Some(list) } = &row.shape {
            facts.insert(
                list.clone(),
                world.linked(*link, id).iter().map(|&held| world.key(held)).collect(),
            );
        }
    }
    let mut json = json!({
        "id": entity.key,
        "name": entity.name,
        "types": entity.types.iter().map(|&of| rules.types.name(of)).collect::<Json>(),
        "stereotype": entity.stereotype.map(|stereotype| rules.stereotypes.name(stereotype)),
        "position": world.position(id).coordinates().map(number),
        "facts": facts,
    });
    if let Some(mind) = simulation.mind(id) {
        json["goals"] = mind.goals().iter().map(|&goal| rules.goals.name(goal)).collect();
        json["actions"] = mind.actions().iter().map(|&action| rules.actions.name(action)).collect();
    }
    json
}

fn value(world: &World, kind: Kind, value: Value) -> Json {
    match kind {
        Kind::Flag => json!(value != 0),
        Kind::Number | Kind::Words(_) => number(value),
        Kind::Entity(_) => json!(EntityId::from_value(value).some().map(|id| world.key(id))),
    }
}

fn number(value: Value) -> Json {
    if value % ONE == 0 { json!(value / ONE) } else { json!(value as f64 / ONE as f64) }
}

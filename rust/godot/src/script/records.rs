//! The simulation's records as dictionaries.

use godot::prelude::*;
use wagtongue_story::{Contents, EntityId, Event, Link, Message, World};

use super::{rumours, values};

/// The same fields as a line of `wagtongue run --format jsonl`.
pub fn event(world: &World, event: &Event) -> VarDictionary {
    let record = world.record(event);
    let causes: VarArray = record.causes.iter().map(|&id| (id as i64).to_variant()).collect();
    let mut fields = vdict! {
        "id" => record.id as i64,
        "tick" => record.tick as i64,
        "day" => record.day as i64,
        "time" => record.time.as_str(),
        "kind" => record.kind,
        "causes" => &causes,
        "text" => record.text.as_str(),
        "key" => record.key.as_str(),
        "quiet" => record.quiet,
    };
    if record.amount != 0 {
        fields.set("amount", values::to_float(record.amount));
    }
    if let Some(claim) = &record.claim {
        fields.set("claim", &rumours::claim(claim));
    }
    if let Some(bound_action) = event.bound_action.as_ref().filter(|_| !record.roles.is_empty()) {
        fields.set("roles", &roles(world, bound_action.roles(world.rules())));
    }
    record.date.into_iter().for_each(|date| fields.set("date", date as i64));
    for (field, name) in &record.names {
        fields.set(*field, name.as_str());
    }
    fields
}

/// An event in a chain of causes.
pub fn link(world: &World, link: &Link) -> VarDictionary {
    let mut fields = event(world, &link.event);
    fields.set("depth", link.depth as i64);
    fields
}

pub fn message(world: &World, message: &Message) -> VarDictionary {
    let contents = match &message.contents {
        Contents::Custom(words) => words.as_str(),
        other => other
            .bound_action()
            .map_or("", |bound_action| world.rules().actions.name(bound_action.action)),
    };
    vdict! {
        "sender" => world.key(message.sender),
        "receiver" => world.key(message.receiver),
        "kind" => message.contents.kind(),
        "contents" => contents,
        "place" => world.key(message.place),
        "tick" => message.tick as i64,
    }
}

pub fn roles<'a>(world: &World, cast: impl Iterator<Item = (&'a str, EntityId)>) -> VarDictionary {
    let mut roles = VarDictionary::new();
    for (role, id) in cast {
        roles.set(role, world.key(id));
    }
    roles
}

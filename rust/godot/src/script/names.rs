//! Puts names in the place of the ids with which the story spells a fact.

use wagtongue_story::{EntityId, Kind, PropertyId, World};

/// `farmer3.home` and `hut` as "Corvin's home = the hut". Anything else is left as it is.
pub fn reading(world: &World, spelt: &str, value: &str) -> String {
    let Some((words, property)) = fact(world, spelt) else { return format!("{spelt} = {value}") };
    let is_link = matches!(world.rules().properties[property].kind, Kind::Entity(_));
    let linked = world.find(value).filter(|_| is_link);
    format!("{words} = {}", linked.map_or(value, |id| world.name(id)))
}

/// The same for a belief, which is either `fact = value` or a sentence.
pub fn belief(world: &World, text: &str) -> String {
    text.split_once(" = ").map_or(text.into(), |(spelt, value)| reading(world, spelt, value))
}

/// The same for each fact that stands alone in backticks. An author's expression stays as written.
pub fn prose(world: &World, text: &str) -> String {
    let stretches = text.split('`').enumerate().map(|(index, stretch)| match index % 2 {
        0 => stretch.to_owned(),
        _ => fact(world, stretch).map_or_else(|| format!("`{stretch}`"), |(words, _)| words),
    });
    stretches.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn fact(world: &World, spelt: &str) -> Option<(String, PropertyId)> {
    let (subject, name, toward) = match spelt.strip_suffix(')').and_then(|it| it.split_once('(')) {
        Some((name, pair)) => pair.split_once(", ").map(|(from, to)| (from, name, Some(to)))?,
        None => spelt.rsplit_once('.').map(|(subject, name)| (subject, name, None))?,
    };
    let (subject, property) = (world.find(subject)?, world.rules().properties.find(name)?);
    let words = match toward {
        Some(other) => {
            format!("{}'s {name} toward {}", world.name(subject), world.name(world.find(other)?))
        }
        None if subject == EntityId::WORLD => format!("the world's {name}"),
        None => format!("{}'s {name}", world.name(subject)),
    };
    Some((words, property))
}

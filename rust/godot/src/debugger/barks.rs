//! How each bark stands with the watched character.

use std::cmp::Reverse;

use godot::prelude::*;
use wagtongue_story::{EntityId, Simulation};

use super::rows;

/// The latest said come first.
pub(super) fn barks(simulation: &Simulation, who: EntityId) -> VarDictionary {
    let clock = &simulation.rules().clock;
    let mut standings = simulation.bark_standings(who);
    standings.sort_by_key(|standing| Reverse(standing.latest));
    let each = standings.iter().map(|it| {
        let latest =
            it.latest.map(|tick| format!("Day {}, {}", clock.day(tick), clock.time_of_day(tick)));
        vdict! {
            "name" => it.name.as_str(),
            "prompt" => it.prompt.as_str(),
            "specificity" => it.specificity as i64,
            "times" => i64::from(it.times),
            "latest" => latest.unwrap_or_default().as_str(),
            "obstacle" => it.obstacle.unwrap_or_default(),
        }
    });
    vdict! { "barks" => &rows(each), "count" => standings.len() as i64 }
}

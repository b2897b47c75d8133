//! What characters believe, and how word has travelled.

use godot::prelude::*;
use wagtongue_story::{EntityId, EventId, Simulation, Source, TypeId, World};

use super::rows;
use crate::script::{names, values};

pub(super) fn beliefs(simulation: &Simulation, who: EntityId) -> VarDictionary {
    let mut all = simulation.beliefs_beside_truth(who);
    all.sort_by_key(|belief| belief.is_true);
    let listed = all.iter().map(|belief| {
        let source = belief.source.map(|source| how(simulation.world(), source));
        vdict! {
            "held" => names::belief(simulation.world(), &belief.held),
            "truth" => names::belief(simulation.world(), &belief.truth),
            "is_true" => belief.is_true,
            "source" => source.as_deref().unwrap_or("misperceived"),
            "confidence" => values::to_float(belief.confidence),
            "cause" => belief.cause.unwrap_or(EventId::NONE).0 as i64,
        }
    });
    vdict! { "beliefs" => &rows(listed) }
}

/// The rumours in a character's settlement, and the path of one of them: by default, the newest.
pub(super) fn rumours(
    simulation: &Simulation,
    who: EntityId,
    about: Option<EventId>,
) -> VarDictionary {
    let (world, clock) = (simulation.world(), &simulation.rules().clock);
    let when = |tick| format!("{}, {}", clock.day(tick), clock.time_of_day(tick));
    let all =
        simulation.rumours_among(world.residents(TypeId::CHARACTER, world.settlement_of(who)));
    let listed = all.iter().map(|(claim, holders)| {
        vdict! {
            "about" => claim.about.0 as i64,
            "text" => world.claim_record(claim).text.as_str(),
            "when" => when(claim.tick).as_str(),
            "holders" => *holders as i64,
        }
    });
    let known = || all.iter().map(|(claim, _)| claim.about);
    let about = known().find(|&it| Some(it) == about).or(known().next()).unwrap_or(EventId::NONE);
    let path = simulation.rumour_path(about).into_iter().map(|hop| {
        vdict! {
            "depth" => hop.depth as i64,
            "name" => world.name(hop.holder),
            "source" => how(world, hop.memory.source).as_str(),
            "text" => world.claim_record(&hop.memory.claim).text.as_str(),
            "is_true" => hop.memory.claim.is_true(),
            "is_believed" => hop.is_believed,
            "when" => when(hop.memory.tick).as_str(),
            "cause" => hop.memory.cause.0 as i64,
        }
    });
    vdict! { "rumours" => &rows(listed), "about" => about.0 as i64, "path" => &rows(path) }
}

fn how(world: &World, source: Source) -> String {
    match source {
        Source::Told(teller) => format!("told by {}", world.name(teller)),
        other => other.name().replace('_', " "),
    }
}

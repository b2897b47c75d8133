//! What has happened, and why.

use godot::prelude::*;
use wagtongue_story::{EntityId, Event, EventKind, Simulation};

use super::question::Question;
use super::rows;
use crate::script::packed;

/// Bounds the work of one answer in a story that keeps every event.
const MOST_SIFTED: usize = 200_000;
/// Searching the text means putting each event into words, which costs more.
const MOST_WORDED: usize = 5_000;
const DEEPEST_CAUSE: usize = 10;

/// The latest events that pass the question's filters, newest first, and the causes of one.
pub(super) fn events(simulation: &Simulation, who: EntityId, question: &Question) -> VarDictionary {
    let (world, clock) = (simulation.world(), &simulation.rules().clock);
    let (kind, words) = (question.text("kind"), question.text("words").trim().to_lowercase());
    let (everyone, routine) = (question.flag("everyone"), question.flag("routine"));
    let passes = |event: &Event| {
        (everyone || [event.actor, event.target, event.patron()].contains(&who))
            && (if kind.is_empty() { routine || !event.quiet } else { event.kind.name() == kind })
    };
    let row = |event: &Event, text: &str, depth: usize| {
        let when = format!("{}, {}", clock.day(event.tick), clock.time_of_day(event.tick));
        vdict! {
            "id" => event.id.0 as i64,
            "when" => when.as_str(),
            "kind" => event.kind.name(),
            "text" => text,
            "quiet" => event.quiet,
            "depth" => depth as i64,
        }
    };
    let sifted = simulation.kept_events().rev().take(MOST_SIFTED).filter(passes);
    let worded = sifted.take(MOST_WORDED).map(|event| (world.sentence(&event.phrase), event));
    let found = worded.filter(|(text, _)| text.to_lowercase().contains(&words));
    let mut page = vdict! {
        "events" => &rows(found.map(|(text, event)| row(&event, &text, 0))),
        "kinds" => &packed(EventKind::names()),
    };
    match question.event("why").map(|id| simulation.why(id, None, DEEPEST_CAUSE)) {
        Some(Ok(chain)) => {
            let links =
                chain.iter().map(|it| row(&it.event, &world.sentence(&it.event.phrase), it.depth));
            page.set("why", &rows(links));
        }
        Some(Err(why)) => page.set("lost", why.to_string().as_str()),
        None => {}
    }
    page
}

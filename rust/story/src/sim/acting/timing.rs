//! How long a step takes, and whether one with `until` is late for its hour or early for the next
//! day's.
//!
//! The clock alone cannot tell: 22:00 is late for work until 18, and early for sleep until 6. What
//! tells is whether the hour has gone by since the character set about the matter.

use super::routine;
use super::work::ticks_left;
use crate::rules::{Duration, Tick, Value};
use crate::sim::story::Story;
use crate::world::{BoundAction, World};

pub(super) fn duration(story: &Story, bound_action: &BoundAction, is_planned: bool) -> Tick {
    let (who, clock) = (bound_action.actor(), story.rules().clock);
    if let Some(ticks) = routine::ticks_left(story, bound_action).filter(|_| is_planned) {
        return ticks;
    }
    let truth = story.world.truth(who);
    match &story.rules().actions[bound_action.action].duration {
        _ if bound_action.is_closing || missed_end(story, bound_action, is_planned).is_some() => 0,
        Duration::Seconds(seconds) => {
            let ticks = clock.seconds(seconds.value(&truth, &bound_action.slots));
            bound_action
                .progress(&truth)
                .map_or(ticks, |work| ticks_left(&story.world, work, ticks))
        }
        Duration::UntilHour(hour) => {
            clock.until(hour.value(&truth, &bound_action.slots), story.world.tick())
        }
    }
}

/// The hour at which an action ends, if it has `until`.
pub(super) fn closing_hour(world: &World, bound_action: &BoundAction) -> Option<Value> {
    match &world.rules().actions[bound_action.action].duration {
        Duration::UntilHour(hour) if !bound_action.is_closing => {
            Some(hour.value(&world.truth(bound_action.actor()), &bound_action.slots))
        }
        _ => None,
    }
}

/// When an action should have ended, if it is late. After half a day, it is early instead.
fn missed_end(story: &Story, bound_action: &BoundAction, is_planned: bool) -> Option<Tick> {
    let (clock, now) = (story.rules().clock, story.world.tick());
    let ahead = clock.until(closing_hour(&story.world, bound_action)?, now);
    let ago = (clock.ticks_per_day - ahead) % clock.ticks_per_day;
    let since = story.minds.get(bound_action.actor())?.outset(is_planned)?;
    now.checked_sub(ago).filter(|&end| end > since && ago < clock.ticks_per_day / 2)
}

/// After a step with `until`, the next one counts from its hour.
pub(super) fn note_hour_kept(story: &mut Story, bound_action: &BoundAction, is_planned: bool) {
    if closing_hour(&story.world, bound_action).is_some() {
        let since = missed_end(story, bound_action, is_planned).unwrap_or(story.world.tick());
        if let Some(mind) = story.minds.get_mut(bound_action.actor()) {
            mind.move_outset(is_planned, since);
        }
    }
}

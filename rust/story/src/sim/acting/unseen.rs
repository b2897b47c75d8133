//! Actions that nobody may be watching.

use super::check::Obstacle;
use crate::mind::Mind;
use crate::rules::{EngineLine, EntityId, Fact, PropertyId};
use crate::sim::story::Story;
use crate::world::BoundAction;

fn watcher(story: &Story, bound_action: &BoundAction) -> Option<EntityId> {
    story.rules().actions[bound_action.action].is_unseen.then_some(())?;
    let mut onlookers = story.senses.onlookers(&story.world, bound_action.actor()).into_iter();
    onlookers.find(|&who| !bound_action.has_part_for(who, story.rules()))
}

pub(super) fn check_unseen(story: &Story, bound_action: &BoundAction) -> Result<(), Obstacle> {
    let Some(watcher) = watcher(story, bound_action) else { return Ok(()) };
    let lessons = vec![Fact::of(watcher, PropertyId::PLACE)];
    Err(Obstacle { lessons, ..Obstacle::passing(EngineLine::WhyWatched.with([watcher.into()])) })
}

/// Has a character wait a moment for those who are leaving to be gone. Gives whether it does.
pub(super) fn wait_to_be_unseen(story: &mut Story, bound_action: &BoundAction) -> bool {
    let who = bound_action.actor();
    let waits = watcher(story, bound_action).is_some()
        && story.minds.get_mut(who).is_some_and(Mind::begin_walk);
    if waits {
        story.steps.agenda.wake(who, story.world.tick() + 2 * story.rules().clock.ticks_per_second);
    }
    waits
}

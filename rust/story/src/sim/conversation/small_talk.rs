//! Gossip in the middle of long steps.

use super::Gossip;
use crate::rules::{EntityId, ONE, TypeId, Value};
use crate::sim::story::Story;

/// Those who have been at one thing for this many hours talk, and again as often.
const BETWEEN_CHATS: Value = ONE / 2;

/// Each tick looks at a different share of the cast.
pub fn chat_at_work(story: &mut Story, gossip: &mut Gossip) {
    if story.rules().news.count() <= 1 {
        return;
    }
    let (now, period) = (story.world.tick(), story.rules().clock.hours(BETWEEN_CHATS));
    let cast = story.world.all(TypeId::CHARACTER).iter();
    let due = cast.skip((now % period) as usize).step_by(period as usize).copied().filter(|&who| {
        story.steps.of(who).is_some_and(|step| {
            step.destination.is_none() && !step.is_paused() && step.began + period <= now
        })
    });
    for who in due.filter(|&who| !is_silent(story, who)).collect::<Vec<_>>() {
        gossip.mingle(story, who);
        story.settle(None);
    }
}

/// Whether a character is doing something during which it neither gossips nor listens.
pub(super) fn is_silent(story: &Story, who: EntityId) -> bool {
    story.steps.of(who).is_some_and(|step| story.rules().actions[step.bound_action.action].silent)
}

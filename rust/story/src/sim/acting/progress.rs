//! Moves a plan on, and marks its goal when that is achieved.

use crate::mind::{BoundGoal, Conclusion, Intention};
use crate::rules::{Argument, EngineLine, EntityId, EventKind, GoalId, Phrase, Topic};
use crate::sim::notice::StepOutcome;
use crate::sim::story::Story;
use crate::world::{BoundAction, Causes, Event, EventId};

/// Moves the plan on after one of its steps succeeded.
pub(super) fn advance_plan(story: &mut Story, done: &BoundAction, event: EventId) {
    let who = done.actor();
    let Some(rest) = story.minds.get_mut(who).and_then(|mind| mind.tick_off(done, event)) else {
        return;
    };
    if rest.is_order() && rest.plan.is_empty() {
        story.end_order(who, 0, StepOutcome::Succeeded);
    }
    let unfinished = conclude(story, who, rest);
    story.resume(who, unfinished);
    if let Some(mind) = story.minds.get_mut(who) {
        mind.note_commitment(story.world.public());
    }
}

/// Marks an achievement, or gives the intention back if there is more to do.
pub(super) fn conclude(
    story: &mut Story,
    who: EntityId,
    intention: Intention,
) -> Option<Intention> {
    match story.minds.get_mut(who)?.conclude(story.world.public(), intention) {
        Conclusion::Unfinished(intention) => return Some(intention),
        Conclusion::Achieved(bound_goal, causes) => achieve(story, who, &bound_goal, causes),
        Conclusion::Over => {}
    }
    None
}

pub fn achieve(story: &mut Story, who: EntityId, bound_goal: &BoundGoal, causes: Causes) {
    let Some(mind) = story.minds.get_mut(who) else { return };
    mind.note_achieved(story.world.public(), bound_goal);
    let phrase = EngineLine::Achieved
        .with([who.into(), bound_goal.label(&mind.view(story.world.public())).into()]);
    let achieved = Event::new(
        EventKind::Achieved,
        Topic::Goal(bound_goal.goal),
        [who, EntityId::NOBODY],
        phrase,
    );
    story.happen(achieved.because(causes).quietly());
}

/// That a character has given a goal up, and perhaps why.
pub fn giving_up(who: EntityId, goal: GoalId, label: Phrase, why: Option<Argument>) -> Event {
    let phrase = match why {
        Some(why) => EngineLine::GaveUpBecause.with([who.into(), label.into(), why]),
        None => EngineLine::GaveUp.with([who.into(), label.into()]),
    };
    Event::new(EventKind::GaveUp, Topic::Goal(goal), [who, EntityId::NOBODY], phrase)
}

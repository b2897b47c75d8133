//! Changes what a character can want and do.

use crate::rules::{ActionId, EntityId, GoalId};
use crate::sim::arguments::character_mut;
use crate::sim::notice::Rejected;
use crate::sim::story::Story;

/// Replaces a character's goals, and drops a plan for one that it has lost.
pub fn set_goals(story: &mut Story, who: EntityId, goals: Vec<GoalId>) -> Result<(), Rejected> {
    if character_mut(story, who)?.set_goals(goals) {
        story.drop_plan(who);
    }
    story.rouse(who);
    Ok(())
}

/// Replaces a character's actions, and drops a plan that uses one that it has lost.
pub fn set_actions(
    story: &mut Story,
    who: EntityId,
    actions: Vec<ActionId>,
) -> Result<(), Rejected> {
    if character_mut(story, who)?.set_actions(actions) {
        story.drop_plan(who);
    }
    story.rouse(who);
    Ok(())
}

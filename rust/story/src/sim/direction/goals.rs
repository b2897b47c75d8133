//! Changes what a character wants and can do.

use crate::rules::{ActionId, EntityId, GoalId};
use crate::sim::arguments::{character, character_mut};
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

/// Has a character put one goal before all others.
pub fn urge(
    story: &mut Story,
    who: EntityId,
    goal: GoalId,
    roles: Vec<(String, EntityId)>,
) -> Result<(), Rejected> {
    if !character(story, who)?.is_urged_to(goal, &roles) {
        stop_urging(story, who)?;
        character_mut(story, who)?.urge(goal, roles);
        story.drop_plan(who);
    }
    story.rouse(who);
    Ok(())
}

/// Gives whether the character had been urged to anything.
pub fn stop_urging(story: &mut Story, who: EntityId) -> Result<bool, Rejected> {
    let mind = character_mut(story, who)?;
    let Some(goal) = mind.stop_urging() else { return Ok(false) };
    if mind.bound_goal().is_some_and(|pursued| pursued.goal == goal) {
        story.drop_plan(who);
    }
    story.rouse(who);
    Ok(true)
}

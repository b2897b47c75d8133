//! A goal that the game has a character put first.

use crate::rules::{EntityId, GoalId};
use crate::sim::arguments::{character, character_mut};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;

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

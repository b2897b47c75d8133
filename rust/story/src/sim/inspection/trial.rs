//! Plans without running the story, for an author who asks "what would he do?".

use crate::mind::{Explanation, Rejection, Thought};
use crate::rules::{EntityId, Value};
use crate::sim::arguments::character;
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::sim::thinking;
use crate::sim::thinking::Budget;

/// What came of making a character plan for a goal.
#[derive(Clone, Debug)]
pub struct Trial {
    /// Its plan and the actions that it passes over or, under `rejected_goals`, why it has none.
    pub explanation: Explanation,
    /// Why it would not take the goal up by itself just now.
    pub reluctance: Option<Rejection>,
    /// The search nodes that were expanded.
    pub nodes: u64,
}

pub fn trial(
    story: &Story,
    budget: Budget,
    who: EntityId,
    goal: &str,
    hour: Option<Value>,
) -> Result<Trial, Rejected> {
    let goal = story.rules().goals.lookup("goal", goal)?;
    let own = character(story, who)?;
    let (mut world, clock) = (story.world.clone(), &story.rules().clock);
    if let Some(hour) = hour {
        (0..clock.until(hour, world.tick())).for_each(|_| world.advance_clock());
    }
    let reluctance = own.with_only(goal, false).explain(world.public()).rejected_goals.pop();
    let mut mind = own.with_only(goal, true);
    let thought = thinking::think_through(&mut mind, &world, story.senses.noises, budget);
    mind.set_intention(thought.choice);
    Ok(Trial {
        explanation: mind.explain(world.public()),
        reluctance: reluctance.filter(|rejection| rejection.reason == "unwanted"),
        nodes: thought.nodes,
    })
}

/// What a character would decide if it were free now.
pub fn afterthought(story: &Story, budget: Budget, who: EntityId) -> Option<Thought> {
    let mut mind = story.minds.get(who)?.afresh();
    Some(thinking::think_through(&mut mind, &story.world, story.senses.noises, budget))
}

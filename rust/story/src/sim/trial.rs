//! Plans for one goal without running the story, for an author who asks "what would he do?".

use super::{Rejected, Simulation};
use crate::mind::{Explanation, Mind, Planning, Rejection, Thought};
use crate::rules::{EntityId, GoalId, Value};
use crate::world::World;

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

impl Simulation {
    /// Has a character plan for a goal, wanted or not. With an `hour`, the clock is put on to it
    /// and nothing else moves. The simulation itself is left as it is.
    pub fn trial(&self, who: EntityId, goal: &str, hour: Option<Value>) -> Result<Trial, Rejected> {
        let goal = self.rules().goals.lookup("goal", goal)?;
        let mut mind =
            self.with_only(self.mind(who).ok_or_else(|| self.not_a_character(who))?, goal);
        let (mut world, clock) = (self.world.clone(), &self.rules().clock);
        if let Some(hour) = hour {
            (0..clock.until(hour, world.tick())).for_each(|_| world.advance_clock());
        }
        let reluctance = mind.explain(&world).rejected_goals.pop();
        mind.urged = Some(goal);
        let thought = self.think_through(&mut mind, &world);
        mind.intention = thought.choice;
        Ok(Trial {
            explanation: mind.explain(&world),
            reluctance: reluctance.filter(|rejection| rejection.reason == "unwanted"),
            nodes: thought.nodes,
        })
    }

    /// A copy of a mind, with one goal and nothing under way.
    pub(super) fn with_only(&self, mind: &Mind, goal: GoalId) -> Mind {
        let mut mind = mind.clone();
        (mind.goals, mind.intention, mind.networks) = (vec![goal], None, Vec::new());
        mind.urged_binding = None;
        mind
    }

    /// Has a copy of a mind think until it has a plan, or knows that it has none.
    pub(super) fn think_through(&self, mind: &mut Mind, world: &World) -> Thought {
        mind.planning = Planning::default();
        mind.think(world, self.noises, Thought::unhurried(self.budget().nodes_per_search))
    }
}

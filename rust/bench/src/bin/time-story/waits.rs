//! How long characters stand between taking up one goal and their first step toward it.

use std::collections::BTreeMap;

use wagtongue_story::{EntityId, EventKind, GoalId, Notice, Simulation, Tick, TypeId};

/// The goal outranks all others, so whoever has it takes it up at the start. A mind may not say so
/// until it has a plan, which would hide the time that the search took.
pub struct Waits {
    goal: Option<GoalId>,
    holders: BTreeMap<EntityId, Holder>,
    longest: Tick,
}

struct Holder {
    is_pursuing: bool,
    waits_since: Option<Tick>,
    /// When it last achieved the goal. If it wants it again, it has wanted it since.
    achieved: Option<Tick>,
}

impl Waits {
    pub fn at_start(story: &Simulation) -> Self {
        let (rules, world) = (story.rules(), story.world());
        let goal = rules.goals.find("measured");
        let types = goal.iter().flat_map(|&goal| &rules.goals[goal].by);
        let players = world.all(TypeId::PLAYER);
        let holders = types.flat_map(|&of| world.all(of)).filter(|who| !players.contains(who));
        let fresh =
            |&who| (who, Holder { is_pursuing: false, waits_since: Some(0), achieved: None });
        Self { goal, holders: holders.map(fresh).collect(), longest: 0 }
    }

    pub fn note(&mut self, notice: &Notice, now: Tick) {
        let (who, goal, is_chosen) = match notice {
            Notice::GoalChosen(who, bound_goal) => (who, bound_goal.goal, true),
            Notice::PlanFailed { who, bound_goal, .. } => (who, bound_goal.goal, false),
            Notice::StepBegan(step) => return self.step_began(step.id.actor, now),
            Notice::Happened(event) if event.kind == EventKind::Achieved => {
                let pursuer = self.holders.get_mut(&event.actor).filter(|it| it.is_pursuing);
                return pursuer.into_iter().for_each(|holder| holder.achieved = Some(now));
            }
            _ => return,
        };
        let Some(holder) = self.holders.get_mut(who) else { return };
        if Some(goal) == self.goal {
            holder.is_pursuing = is_chosen;
            holder.waits_since.get_or_insert(holder.achieved.take().unwrap_or(now));
        } else if is_chosen {
            holder.is_pursuing = false;
        }
    }

    fn step_began(&mut self, who: EntityId, now: Tick) {
        let pursuer = self.holders.get_mut(&who).filter(|holder| holder.is_pursuing);
        if let Some(since) = pursuer.and_then(|holder| holder.waits_since.take()) {
            self.longest = self.longest.max(now - since);
        }
    }

    /// Anyone who has yet to take a step has waited until `end`.
    pub fn longest(&self, end: Tick) -> Tick {
        let unserved = self.holders.values().filter_map(|holder| holder.waits_since);
        unserved.map(|since| end - since).fold(self.longest, Tick::max)
    }
}

//! Hands a goal to the planner that serves it.

use wagtongue_plan::{Outcome, goap, graphplan};

use super::ground::{Extent, ground};
use super::network::{Network, Progress};
use super::{Aim, Intention, Mind, Thought};
use crate::rules::{GoalId, Planner, Rules, Value};
use crate::world::{Deed, World};

/// How many routes Graphplan offers for the character's costs to choose among.
const ROUTES: usize = 8;

impl Mind {
    /// The planner that was chosen for this character and goal, for the goal, or for the character.
    /// Without one, a goal's task is used if it has one.
    pub fn planner_for(&self, rules: &Rules, goal: GoalId) -> Planner {
        let rule = &rules.goals[goal];
        let own = self
            .planners
            .iter()
            .rfind(|(only, _)| *only == Some(goal))
            .map(|(_, planner)| *planner);
        let general =
            self.planners.iter().rfind(|(only, _)| only.is_none()).map(|(_, planner)| *planner);
        match own.or(rule.planner).or(general).or(self.default_planner) {
            _ if rule.is_only_a_task() => Planner::Htn,
            None | Some(Planner::Htn) if rule.task.is_some() => Planner::Htn,
            Some(Planner::Graphplan) => Planner::Graphplan,
            _ => Planner::Goap,
        }
    }

    /// Searches for a plan. The error says whether the search only ran out of nodes.
    pub(super) fn plan(
        &self,
        world: &World,
        aim: &Aim,
        budget: u32,
        may_send: bool,
        thought: &mut Thought,
    ) -> Result<Vec<Deed>, bool> {
        let uses_graph = self.planner_for(world.rules(), aim.goal) == Planner::Graphplan;
        let extent = if uses_graph { Extent::EveryRoute } else { Extent::CheapestPlan };
        let (task, deeds) =
            ground(self.outlook(world), &self.actions, aim, may_send && !uses_graph, extent);
        // A world's default planner may meet a goal that takes arithmetic, which GOAP then serves.
        let routes = uses_graph.then(|| graphplan(&task, budget, ROUTES).ok()).flatten();
        let (outcome, nodes) =
            routes.map(|routes| (routes.outcome, routes.nodes)).unwrap_or_else(|| {
                let search = goap(&task, budget);
                (search.outcome, search.nodes)
            });
        thought.searches += 1;
        thought.nodes += u64::from(nodes);
        match outcome {
            Outcome::Found(plan) if !plan.steps.is_empty() => {
                Ok(plan.steps.into_iter().map(|step| deeds[step].clone()).collect())
            }
            outcome => Err(outcome == Outcome::BudgetSpent),
        }
    }

    /// Begins or carries on a goal's task. Gives whether the character is now occupied with it,
    /// or else the aim, if every method has failed.
    pub(super) fn work_on_task(
        &mut self,
        world: &World,
        (priority, goal): (Value, GoalId),
        budget: u32,
        thought: &mut Thought,
    ) -> Result<bool, Aim> {
        let under_way = self
            .networks
            .iter()
            .position(|network| network.aim.goal == goal)
            .map(|index| self.networks.remove(index));
        let begin = || {
            let aim = self.aims(world, goal).into_iter().next()?;
            Some(Network::begin(aim, world.rules().goals[goal].task?, &self.outlook(world)))
        };
        let Some(mut network) = under_way.or_else(begin) else { return Ok(false) };
        let is_met = network.aim.is_met(&self.outlook(world));
        match if is_met { Progress::Done } else { network.advance(self, world, budget, thought) } {
            Progress::Failed(_) => return Err(network.aim),
            // A task that was done before it began is no achievement.
            Progress::Done => {
                thought
                    .achieved
                    .extend((!network.causes.is_empty()).then_some((network.aim, network.causes)));
                return Ok(false);
            }
            Progress::Waiting => {}
            Progress::Next(deeds) => {
                let intention = Intention::new(Some(network.aim.clone()), deeds, priority);
                thought.choice = Some(Intention {
                    is_subtask: true,
                    causes: network.causes.clone(),
                    ..intention
                });
            }
        }
        self.networks.push(network);
        Ok(true)
    }

    /// The task that an intention is part of.
    pub(crate) fn network_of(&mut self, intention: &Intention) -> Option<&mut Network> {
        let goal = intention.aim.as_ref().filter(|_| intention.is_subtask)?.goal;
        self.networks.iter_mut().find(|network| network.aim.goal == goal)
    }
}

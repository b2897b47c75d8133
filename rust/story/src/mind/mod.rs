//! One character: what it believes, wants, plans, agrees to and tells. A mind changes nothing outside
//! itself, so minds can think in any order.

mod agree;
mod belief_view;
mod beliefs;
mod casting;
mod errand;
mod explain;
mod given;
mod illusions;
mod intention;
mod memory;
mod network;
mod noise;
mod orientation;
mod planning;
mod quest_task;
mod reasons;
mod tell;
mod thought;
mod update;
mod want;

use serde::{Deserialize, Serialize};

pub(crate) use belief_view::BeliefView;
pub use beliefs::Belief;
pub(crate) use beliefs::Beliefs;
pub(crate) use casting::{Casting, WIDENING, WIDEST};
pub(crate) use errand::{Errand, Sent};
pub(crate) use explain::{Cause, Help, Prospect};
pub use explain::{Explanation, Rejection};
pub(crate) use given::Given;
pub use intention::{BoundGoal, Intention};
pub use memory::Memory;
pub(crate) use network::Dropped;
pub use noise::Noises;
pub(crate) use planning::{Extent, Frozen, Planning, Replayable, Upset};
pub(crate) use quest_task::{QuestRemainder, QuestTask};
pub use reasons::BeliefReason;
pub(crate) use tell::{Occasion, Telling};
pub(crate) use thought::Thought;
pub(crate) use want::priority;

use crate::rules::{
    ActionId, Blueprint, EntityId, Fact, GoalId, Planner, Rules, Tick, TypeId, Value, View,
};
use crate::source::Problems;
use crate::world::{EventId, Stream, World};

/// What goes on in one character's head.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    pub(crate) me: EntityId,
    /// The goals that it can adopt, in order of id.
    pub goals: Vec<GoalId>,
    /// The actions that it can take, in order of id.
    pub actions: Vec<ActionId>,
    /// The goal that it is pursuing, and how.
    pub intention: Option<Intention>,
    pub(crate) beliefs: Beliefs,
    pub(crate) memories: memory::Memories,
    /// When noise last had its way.
    wandered: Option<Tick>,
    /// What it is doing for someone else.
    pub(crate) errand: Option<Errand>,
    /// What someone else is doing for it.
    pub(crate) sent: Option<Sent>,
    /// A goal that the game has told it to put first.
    pub(crate) urged: Option<GoalId>,
    /// Whom and what that goal concerns, by role, where the game has said.
    pub(crate) urged_roles: Vec<(String, EntityId)>,
    /// That goal as first taken up, so that a setback does not start its `now(...)` afresh.
    pub(crate) urged_binding: Option<Box<BoundGoal>>,
    pub(crate) given: Vec<Given>,
    /// The tasks that it is part way through.
    pub(crate) networks: Vec<network::Network>,
    /// Its own choices of planner, each for one goal or for all.
    planners: Vec<(Option<GoalId>, Planner)>,
    /// The world's choice.
    pub(crate) default_planner: Option<Planner>,
    /// Goals that a player has taken on for it.
    pub(crate) entrusted: Vec<GoalId>,
    resting: Vec<want::Rest>,
    pub(crate) planning: planning::Planning,
    /// Illusions that are still being drawn. It is empty just after the last has been.
    drawings: Option<Vec<illusions::Drawing>>,
    /// Goals that were lately achieved, and until when they are left alone.
    content: Vec<(GoalId, Tick)>,
    pub(crate) stream: Stream,
}

impl Mind {
    pub(crate) fn new(rules: &Rules, me: EntityId, blueprint: &Blueprint, stream: Stream) -> Self {
        let is_among = |by: &[TypeId]| by.iter().any(|of| blueprint.types.contains(of));
        let goals = rules.goals.iter().filter(|(_, goal)| is_among(&goal.by)).map(|(id, _)| id);
        let actions = rules
            .actions
            .iter()
            .filter(|(_, action)| is_among(&action.by) || action.granted.contains(&me))
            .map(|(id, _)| id);
        let mut actions = blueprint.actions.clone().unwrap_or_else(|| actions.collect());
        actions.retain(|action| !action.is_built_in());
        Self {
            me,
            goals: blueprint.goals.clone().unwrap_or_else(|| goals.collect()),
            actions,
            intention: None,
            beliefs: Beliefs::default(),
            memories: memory::Memories::default(),
            wandered: None,
            errand: None,
            sent: None,
            urged: None,
            urged_roles: Vec::new(),
            urged_binding: None,
            given: Vec::new(),
            networks: Vec::new(),
            planners: blueprint
                .planners
                .iter()
                .map(|(goal, planner, _)| (*goal, *planner))
                .collect(),
            default_planner: None,
            entrusted: Vec::new(),
            resting: Vec::new(),
            planning: planning::Planning::default(),
            drawings: None,
            content: Vec::new(),
            stream,
        }
    }

    /// Checks that Graphplan can serve each goal for which the character itself chooses it.
    pub(crate) fn check_planners(
        &self,
        rules: &Rules,
        blueprint: &Blueprint,
    ) -> Result<(), Problems> {
        let mut problems = Problems::default();
        let named = blueprint.planners.iter().filter_map(|(goal, ..)| goal.as_ref());
        for &goal in self
            .goals
            .iter()
            .chain(named)
            .filter(|&&goal| self.planner_for(rules, goal) == Planner::Graphplan)
        {
            let chosen =
                blueprint.planners.iter().rfind(|(only, ..)| only.is_none_or(|only| only == goal));
            if let Some(((.., at), why)) = chosen.zip(rules.check_graphplan(goal).err()) {
                problems.add(at.clone(), why);
            }
        }
        problems.or(())
    }

    /// The world as this character takes it to be.
    pub(crate) fn view<'a>(&'a self, world: &'a World) -> BeliefView<'a> {
        BeliefView::new(world, self.me, &self.beliefs)
    }

    /// Every account of a past event that it holds, believed or not, in the order learnt.
    pub fn memories(&self) -> &[Memory] {
        &self.memories.0
    }

    /// What it takes a fact to be.
    pub fn believed(&self, world: &World, fact: Fact) -> Value {
        self.view(world).fact(fact)
    }

    /// The events that its beliefs and plans name.
    pub(crate) fn events_relied_on(&self) -> impl Iterator<Item = EventId> {
        let stories = self.memories().iter().flat_map(|memory| [memory.cause, memory.claim.about]);
        let plans = self
            .intention
            .iter()
            .chain(self.sent.iter().map(|sent| &sent.rest))
            .flat_map(|intention| intention.causes.clone());
        let tasks = self.networks.iter().flat_map(|network| network.causes.clone());
        stories
            .chain(tasks)
            .chain(self.beliefs.facts.iter().filter_map(|belief| belief.cause))
            .chain(plans)
            .chain(self.errand.iter().map(|errand| errand.cause))
    }

    /// Lets every goal be tried again at once, as after news that may have made one possible.
    pub(crate) fn take_heart(&mut self, now: Tick) {
        self.resting.iter_mut().for_each(|rest| rest.end(now));
        self.planning.take_heart();
    }
}

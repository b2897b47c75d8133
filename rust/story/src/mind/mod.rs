//! One character: what it believes, wants, plans, agrees to and tells. A mind changes nothing outside
//! itself, so minds can think in any order. It is given a [`PublicWorld`], and never the truth.

mod beliefs;
mod explain;
mod goals;
mod planning;
mod social;
mod update;
mod view;

use serde::{Deserialize, Serialize};

pub use beliefs::{Belief, Memory};
pub(crate) use beliefs::{Beliefs, Drawing, GUESSWORK, Memories, NoiseState};
pub use explain::{BeliefReason, Explanation, Rejection};
pub(crate) use explain::{Cause, Help, Prospect};
pub use goals::{BoundGoal, Intention, Order};
pub(crate) use goals::{Conclusion, Distraction, Given, Wait};
pub(crate) use planning::casting::{Casting, WIDENING, WIDEST};
pub(crate) use planning::network::Dropped;
pub(crate) use planning::{
    Extent, Frozen, Planning, QuestRemainder, QuestTask, Replayable, Thought, Upset,
};
pub(crate) use social::{Occasion, Telling};
pub use view::PublicWorld;
pub(crate) use view::{Approach, BeliefView, KnowledgeCopy};

use crate::rules::{
    ActionId, Blueprint, EntityId, Fact, GoalId, Planner, Rules, Tick, TypeId, Value, View,
};
use crate::source::Problems;
use crate::world::{EventId, Stream};

/// What goes on in one character's head.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    me: EntityId,
    /// The goals that it can adopt, in order of id.
    goals: Vec<GoalId>,
    /// The actions that it can take, in order of id.
    actions: Vec<ActionId>,
    /// The goal that it is pursuing, and how.
    intention: Option<Intention>,
    beliefs: Beliefs,
    memories: Memories,
    noise: NoiseState,
    /// What it is doing for someone else.
    errand: Option<Box<social::Errand>>,
    /// What someone else is doing for it.
    sent: Option<Box<social::Sent>>,
    /// A goal that the game has told it to put first.
    urged: Option<GoalId>,
    /// Whom and what that goal concerns, by role, where the game has said.
    urged_roles: Vec<(String, EntityId)>,
    /// That goal as first taken up, so that a setback does not start its `now(...)` afresh.
    urged_binding: Option<Box<BoundGoal>>,
    given: Vec<Given>,
    orders: Vec<Order>,
    /// The tasks that it is part way through.
    networks: Vec<planning::network::Network>,
    /// Its own choices of planner, each for one goal or for all.
    planners: Vec<(Option<GoalId>, Planner)>,
    /// The world's choice.
    default_planner: Option<Planner>,
    /// Goals that a player has taken on for it.
    entrusted: Vec<GoalId>,
    resting: Vec<goals::Rest>,
    outsets: Vec<goals::Outset>,
    shift: Option<Box<goals::Shift>>,
    planning: Planning,
    /// Goals that were lately achieved, and until when they are left alone.
    content: Vec<(GoalId, Tick)>,
    stream: Stream,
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
        actions.shrink_to_fit();
        Self {
            me,
            goals: blueprint.goals.clone().unwrap_or_else(|| goals.collect()),
            actions,
            intention: None,
            beliefs: Beliefs::default(),
            memories: Memories::default(),
            noise: NoiseState::default(),
            errand: None,
            sent: None,
            urged: None,
            urged_roles: Vec::new(),
            urged_binding: None,
            given: Vec::new(),
            orders: Vec::new(),
            networks: Vec::new(),
            planners: blueprint
                .planners
                .iter()
                .map(|(goal, planner, _)| (*goal, *planner))
                .collect(),
            default_planner: None,
            entrusted: Vec::new(),
            resting: Vec::new(),
            planning: Planning::default(),
            outsets: Vec::new(),
            shift: None,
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

    pub(crate) fn me(&self) -> EntityId {
        self.me
    }

    /// The goals that it can adopt, in order of id.
    pub fn goals(&self) -> &[GoalId] {
        &self.goals
    }

    /// The actions that it can take, in order of id.
    pub fn actions(&self) -> &[ActionId] {
        &self.actions
    }

    /// The goal that it is pursuing, and how.
    pub fn intention(&self) -> Option<&Intention> {
        self.intention.as_ref()
    }

    /// The goal that it is pursuing.
    pub fn bound_goal(&self) -> Option<&BoundGoal> {
        self.intention.as_ref()?.bound_goal.as_ref()
    }

    /// Whether it has finished one part of a task, and has yet to choose the next.
    pub(crate) fn is_between_subtasks(&self) -> bool {
        self.intention.is_none() && !self.networks.is_empty()
    }

    pub(crate) fn beliefs(&self) -> &Beliefs {
        &self.beliefs
    }

    pub(crate) fn beliefs_mut(&mut self) -> &mut Beliefs {
        &mut self.beliefs
    }

    /// Its memories, to be weighed against each other.
    pub(crate) fn accounts(&self) -> &Memories {
        &self.memories
    }

    pub(crate) fn accounts_mut(&mut self) -> &mut Memories {
        &mut self.memories
    }

    pub(crate) fn noise_mut(&mut self) -> &mut NoiseState {
        &mut self.noise
    }

    /// Its own source of chance.
    pub(crate) fn stream(&mut self) -> &mut Stream {
        &mut self.stream
    }

    /// The world as this character takes it to be.
    pub(crate) fn view<'a>(&'a self, world: PublicWorld<'a>) -> BeliefView<'a> {
        BeliefView::new(world, self.me, &self.beliefs).with_memories(&self.memories)
    }

    /// Every account of a past event that it holds, believed or not, in the order learnt.
    pub fn memories(&self) -> &[Memory] {
        &self.memories.0
    }

    /// What it takes a fact to be.
    pub fn believed(&self, world: PublicWorld, fact: Fact) -> Value {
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

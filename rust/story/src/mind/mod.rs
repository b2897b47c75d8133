//! One character: what it believes, wants, plans and agrees to. A mind changes nothing outside
//! itself, so minds can think in any order.

mod agree;
mod beliefs;
mod casting;
mod errand;
mod explain;
mod formulate;
mod ground;
mod intention;
mod outlook;
mod want;

use serde::{Deserialize, Serialize};

pub(crate) use beliefs::Beliefs;
pub(crate) use casting::Casting;
pub(crate) use errand::{Errand, Sent};
pub use intention::{Aim, Intention};
pub(crate) use outlook::Outlook;
pub(crate) use want::Thought;

use crate::rules::{ActionId, Blueprint, EntityId, GoalId, Rules, Tick, TypeId};
use crate::world::{Stream, World};

/// What goes on in one character's head.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mind {
    me: EntityId,
    /// The goals that it can adopt, in order of id.
    pub goals: Vec<GoalId>,
    /// The actions that it can take, in order of id.
    pub actions: Vec<ActionId>,
    /// The goal that it is pursuing, and how.
    pub intention: Option<Intention>,
    pub(crate) beliefs: Beliefs,
    /// What it is doing for someone else.
    pub(crate) errand: Option<Errand>,
    /// What someone else is doing for it.
    pub(crate) sent: Option<Sent>,
    /// A goal that the game has told it to put first.
    pub(crate) urged: Option<GoalId>,
    /// Goals that a player has taken on for it.
    pub(crate) entrusted: Vec<GoalId>,
    resting: Vec<want::Rest>,
    pub(crate) stream: Stream,
}

impl Mind {
    pub(crate) fn new(rules: &Rules, me: EntityId, blueprint: &Blueprint, stream: Stream) -> Self {
        let is_among = |by: &[TypeId]| by.iter().any(|of| blueprint.types.contains(of));
        let goals = rules.goals.iter().filter(|(_, goal)| is_among(&goal.by)).map(|(id, _)| id);
        let actions =
            rules.actions.iter().filter(|(_, action)| is_among(&action.by)).map(|(id, _)| id);
        let mut actions = blueprint.actions.clone().unwrap_or_else(|| actions.collect());
        actions.retain(|action| !action.is_built_in());
        Self {
            me,
            goals: blueprint.goals.clone().unwrap_or_else(|| goals.collect()),
            actions,
            intention: None,
            beliefs: Beliefs::default(),
            errand: None,
            sent: None,
            urged: None,
            entrusted: Vec::new(),
            resting: Vec::new(),
            stream,
        }
    }

    /// The world as this character takes it to be.
    pub(crate) fn outlook<'a>(&'a self, world: &'a World) -> Outlook<'a> {
        Outlook::new(world, self.me, &self.beliefs)
    }

    /// Lets every goal be tried again at once, as after news that may have made one possible.
    pub(crate) fn take_heart(&mut self, now: Tick) {
        self.resting.iter_mut().for_each(|rest| rest.end(now));
    }
}

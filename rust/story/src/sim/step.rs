//! An action under way.

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, Phrase, Tick, Value};
use crate::world::{BoundAction, Causes, Site, StepId};

/// An action under way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// Its id.
    pub id: StepId,
    /// What is being done.
    pub bound_action: BoundAction,
    /// The same in words.
    pub label: Phrase,
    /// When it began, put later by any time that it has spent paused.
    pub began: Tick,
    /// When it ends by itself, unless it is claimed.
    pub ends: Tick,
    /// For a walk, where its present leg leads.
    pub destination: Option<Site>,
    /// For a leg that leads to a passage or through it, what lies beyond.
    pub crossing: Option<Crossing>,
    pub(super) chase: Option<Chase>,
    /// Whether the game has taken it over.
    pub is_claimed: bool,
    pub(super) paused_at: Option<Tick>,
    /// The character whose consent has yet to come, and the tick when silence means no.
    pub(super) awaiting: Option<(EntityId, Tick)>,
    /// Whether it comes from the actor's plan, and not from a script.
    pub(super) is_planned: bool,
    pub(super) causes: Causes,
    /// The rest of a sequence that a script began.
    pub(super) then: Vec<BoundAction>,
    /// Who sees it end, when the game has said so.
    pub(super) witnesses: Option<Vec<EntityId>>,
}

/// A walk's way through a passage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Crossing {
    /// The passage.
    pub passage: EntityId,
    /// Whether the walker is going through it, and no longer up to it.
    pub is_inside: bool,
    /// Where the whole walk leads.
    pub goal: Site,
}

/// How a walk after someone is going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Chase {
    /// When the chaser looks again.
    pub until: Tick,
    /// When it was nearest, and how near.
    pub since: Tick,
    pub least_gap: Value,
    /// How near it was at the last look.
    pub gap: Value,
    /// Whether it is backing off instead. Its gaps are then below zero, so that less is still better.
    pub is_retreat: bool,
}

impl Chase {
    /// Time spent in a passage or a pause is not held against it.
    pub fn begin_afresh(&mut self, now: Tick) {
        (self.until, self.since) = (now + 1, now);
    }
}

impl Step {
    /// Whether it is a walk after someone who may move.
    pub fn is_chase(&self) -> bool {
        self.chase.is_some()
    }

    /// Whether it stands still until its actor is resumed.
    pub fn is_paused(&self) -> bool {
        self.paused_at.is_some()
    }

    /// Whether it is neither paused nor waiting for consent.
    pub(super) fn is_under_way(&self) -> bool {
        !self.is_paused() && self.awaiting.is_none()
    }

    /// Whether it is a planner's own, and running.
    pub(super) fn follows_a_plan(&self) -> bool {
        self.is_planned && !self.is_paused()
    }
}

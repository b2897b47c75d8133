//! What characters send to one another.

use serde::{Deserialize, Serialize};

use super::BoundAction;
use crate::rules::{EntityId, Tick};

/// One attempt at one action. Ids are never used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StepId {
    /// Who is taking the step.
    pub actor: EntityId,
    /// Counts all the steps in the world, from 1.
    pub number: u64,
}

/// A message from one character to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    /// Who sent it.
    pub sender: EntityId,
    /// Whom it is for.
    pub receiver: EntityId,
    /// What it says.
    pub contents: Contents,
    /// The place that it concerns, or nobody.
    pub place: EntityId,
    /// The tick on which it is delivered.
    pub tick: Tick,
}

/// What a message says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Contents {
    /// The sender asks for consent to an action.
    Request(StepId, BoundAction),
    /// The sender agrees to the receiver's action.
    Accept(StepId, BoundAction),
    /// The sender does not.
    Refuse(StepId, BoundAction),
    /// The game's own words, which the engine only carries.
    Custom(String),
}

impl Contents {
    /// `request`, `accept`, `refuse` or `custom`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Request(..) => "request",
            Self::Accept(..) => "accept",
            Self::Refuse(..) => "refuse",
            Self::Custom(_) => "custom",
        }
    }

    /// The action that is asked or answered about.
    pub fn bound_action(&self) -> Option<&BoundAction> {
        match self {
            Self::Request(_, bound_action)
            | Self::Accept(_, bound_action)
            | Self::Refuse(_, bound_action) => Some(bound_action),
            Self::Custom(_) => None,
        }
    }
}

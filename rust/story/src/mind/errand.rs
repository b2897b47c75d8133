//! Jobs that one character does for another.

use serde::{Deserialize, Serialize};

use super::Intention;
use crate::rules::{ActionId, EntityId, PropertyId, Tick, Value};
use crate::world::{BoundAction, EventId};

/// A job for someone else. It outlasts interruptions, until the result is handed over.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Errand {
    pub patron: EntityId,
    /// Nothing once it has been done, or has failed.
    pub job: Option<BoundAction>,
    pub succeeded: bool,
    /// The patron's goods in hand: first the stake, and then whatever the job made of it.
    pub owed: Vec<(PropertyId, Value)>,
    pub priority: Value,
    /// The latest event of the errand.
    pub cause: EventId,
    /// Set when the patron could not be found.
    pub not_before: Tick,
    /// When the job, if it is still not done, is no longer worth doing.
    pub until: Tick,
}

impl Errand {
    pub fn intention(&self, me: EntityId) -> Intention {
        let next = self
            .job
            .clone()
            .unwrap_or_else(|| BoundAction::toward(ActionId::HAND_OVER, me, self.patron));
        Intention {
            causes: [self.cause].into_iter().collect(),
            ..Intention::new(None, [next], self.priority)
        }
    }

    pub fn owe(&mut self, gains: impl IntoIterator<Item = (PropertyId, Value)>) {
        for (good, gain) in gains {
            match self.owed.iter_mut().find(|(other, _)| *other == good) {
                Some((_, owed)) => *owed = owed.saturating_add(gain),
                None => self.owed.push((good, gain)),
            }
        }
    }
}

/// A plan that is put aside while a friend does one step of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sent {
    pub friend: EntityId,
    pub job: BoundAction,
    pub rest: Intention,
    /// When to stop waiting.
    pub until: Tick,
}

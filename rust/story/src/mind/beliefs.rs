//! What a character has learnt of private facts, and of what does not work.

use serde::{Deserialize, Serialize};

use crate::rules::{ActionId, EntityId, Fact, Tick, Value};

const MOST_BELIEFS: usize = 64;
const MOST_SETBACKS: usize = 32;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Beliefs {
    /// Oldest first.
    facts: Vec<Belief>,
    setbacks: Vec<Setback>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Belief {
    fact: Fact,
    value: Value,
    /// When it is too stale to act on, and the assumption takes over again.
    until: Tick,
}

/// An action that failed with one target, so that nobody tries the same locked door forever.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Setback {
    action: ActionId,
    target: EntityId,
    until: Tick,
}

impl Beliefs {
    pub fn of(&self, fact: Fact, now: Tick) -> Option<Value> {
        self.facts
            .iter()
            .find(|belief| belief.fact == fact && belief.until > now)
            .map(|belief| belief.value)
    }

    pub fn learn(&mut self, fact: Fact, value: Value, until: Tick) {
        self.facts.retain(|belief| belief.fact != fact);
        push_capped(&mut self.facts, Belief { fact, value, until }, MOST_BELIEFS);
    }

    pub fn avoids(&self, action: ActionId, target: EntityId, now: Tick) -> bool {
        self.setbacks.iter().any(|s| (s.action, s.target) == (action, target) && s.until > now)
    }

    pub fn avoid(&mut self, action: ActionId, target: EntityId, until: Tick) {
        push_capped(&mut self.setbacks, Setback { action, target, until }, MOST_SETBACKS);
    }

    pub fn forget_stale(&mut self, now: Tick) {
        self.facts.retain(|belief| belief.until > now);
        self.setbacks.retain(|setback| setback.until > now);
    }
}

fn push_capped<T>(list: &mut Vec<T>, item: T, most: usize) {
    if list.len() == most {
        list.remove(0);
    }
    list.push(item);
}

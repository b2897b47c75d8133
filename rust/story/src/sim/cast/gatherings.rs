//! Who has agreed to do something with whom.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, Tick};
use crate::world::{BoundAction, StepId};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Gatherings {
    by_host: BTreeMap<EntityId, Gathering>,
    /// The host of each guest.
    hosts: BTreeMap<EntityId, EntityId>,
}

/// An action that others have been asked to join. Its actor is their host.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gathering {
    pub bound_action: BoundAction,
    pub guests: Vec<Guest>,
    /// The host's step, once the host has got there.
    pub step: Option<StepId>,
    /// When the host stops waiting.
    pub until: Tick,
    /// Whether all have come.
    pub has_begun: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Guest {
    pub id: EntityId,
    /// A player is asked only when the host has got there.
    pub was_asked: bool,
    pub walks: u8,
    /// Its own part, which lasts as long as the host's step.
    pub step: Option<StepId>,
}

impl Gatherings {
    pub fn hosts(&self) -> Vec<EntityId> {
        self.by_host.keys().copied().collect()
    }

    pub fn held_by(&self, host: EntityId) -> Option<&Gathering> {
        self.by_host.get(&host)
    }

    /// The gathering that a character is a guest at.
    pub fn attended_by(&self, who: EntityId) -> Option<&Gathering> {
        let gathering = self.by_host.get(self.hosts.get(&who)?)?;
        gathering.guests.iter().any(|guest| guest.id == who).then_some(gathering)
    }

    /// Whether a step is a guest's part in its host's action.
    pub fn is_guests(&self, step: StepId) -> bool {
        self.attended_by(step.actor)
            .is_some_and(|it| it.guests.iter().any(|it| it.step == Some(step)))
    }

    /// For time in which no guest could come any nearer.
    pub fn wait_longer(&mut self, ticks: Tick) {
        self.by_host.values_mut().for_each(|it| it.until = it.until.saturating_add(ticks));
    }

    pub fn insert(&mut self, gathering: Gathering) {
        let host = gathering.bound_action.actor();
        self.hosts.extend(gathering.guests.iter().map(|guest| (guest.id, host)));
        self.by_host.insert(host, gathering);
    }

    pub fn remove(&mut self, host: EntityId) -> Option<Gathering> {
        let gathering = self.by_host.remove(&host)?;
        gathering.guests.iter().for_each(|guest| _ = self.hosts.remove(&guest.id));
        Some(gathering)
    }
}

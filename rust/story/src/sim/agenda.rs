//! When each character next needs attention.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, Tick};

/// Holds at most one alarm for each character.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Agenda {
    in_order: BTreeSet<(Tick, EntityId)>,
    alarms: BTreeMap<EntityId, Tick>,
}

impl Agenda {
    pub fn wake(&mut self, who: EntityId, tick: Tick) {
        self.cancel(who);
        self.alarms.insert(who, tick);
        self.in_order.insert((tick, who));
    }

    pub fn cancel(&mut self, who: EntityId) {
        if let Some(tick) = self.alarms.remove(&who) {
            self.in_order.remove(&(tick, who));
        }
    }

    pub fn take_due(&mut self, now: Tick) -> Vec<EntityId> {
        let due = self.in_order.iter().take_while(|(tick, _)| *tick <= now);
        let due: Vec<_> = due.map(|(_, who)| *who).collect();
        due.iter().for_each(|&who| self.cancel(who));
        due
    }
}

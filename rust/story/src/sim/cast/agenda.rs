//! When each character next needs attention.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::rules::{EntityId, Tick, TypeId};
use crate::world::World;

/// Holds at most one alarm for each character.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Agenda {
    in_order: BTreeSet<(Tick, EntityId)>,
    alarms: BTreeMap<EntityId, Tick>,
}

impl Agenda {
    pub fn wake(&mut self, who: EntityId, tick: Tick) {
        if let Some(earlier) = self.alarms.insert(who, tick) {
            self.in_order.remove(&(earlier, who));
        }
        self.in_order.insert((tick, who));
    }

    /// Those whose alarms an earlier tick had no room for.
    pub fn overdue(&self, now: Tick) -> impl Iterator<Item = EntityId> {
        self.in_order.iter().take_while(move |(alarm, _)| *alarm < now).map(|&(_, who)| who)
    }

    pub fn cancel(&mut self, who: EntityId) {
        if let Some(tick) = self.alarms.remove(&who) {
            self.in_order.remove(&(tick, who));
        }
    }

    /// Takes the alarms that are due by a tick, the oldest first. When a crowd is due at once, as at dawn,
    /// some are left for later. A player never is.
    pub fn take_due(&mut self, world: &World, by: Tick, most: usize) -> Vec<(Tick, EntityId)> {
        let is_due = |(alarm, _): &(Tick, EntityId)| *alarm <= by;
        let mut due: Vec<_> = self.in_order.iter().copied().take_while(is_due).take(most).collect();
        let last = due.last().copied();
        let players = world.all(TypeId::PLAYER).iter();
        let players = players.filter_map(|who| Some((*self.alarms.get(who)?, *who)));
        due.extend(players.filter(|alarm| is_due(alarm) && Some(*alarm) > last));
        due.iter().for_each(|&(_, who)| self.cancel(who));
        due
    }
}

//! When each character next needs attention.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Simulation;
use crate::rules::{EntityId, Tick, TypeId};

/// How many alarms a tick answers, for every thousand characters or fewer.
const ALARMS_A_TICK: u32 = 48;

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

    /// Those whose alarms an earlier tick had no room for.
    pub fn overdue(&self, now: Tick) -> impl Iterator<Item = EntityId> {
        self.in_order.iter().take_while(move |(alarm, _)| *alarm < now).map(|&(_, who)| who)
    }

    pub fn cancel(&mut self, who: EntityId) {
        if let Some(tick) = self.alarms.remove(&who) {
            self.in_order.remove(&(tick, who));
        }
    }
}

impl Simulation {
    /// Takes the alarms that are due, the oldest first. When a crowd is due at once, as at dawn,
    /// some are left for the next ticks. A player never is.
    pub(super) fn wake_those_due(&mut self) -> Vec<(Tick, EntityId)> {
        let is_due = |(alarm, _): &(Tick, EntityId)| *alarm <= self.world.tick();
        let Agenda { in_order, alarms } = &self.agenda;
        let most = self.scaled_to_cast(ALARMS_A_TICK) as usize;
        let mut due: Vec<_> = in_order.iter().copied().take_while(is_due).take(most).collect();
        let last = due.last().copied();
        let players = self.world.all(TypeId::PLAYER).iter();
        let players = players.filter_map(|who| Some((*alarms.get(who)?, *who)));
        due.extend(players.filter(|alarm| is_due(alarm) && Some(*alarm) > last));
        due.iter().for_each(|&(_, who)| self.agenda.cancel(who));
        due
    }
}

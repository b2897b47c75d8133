//! Tells of goals that have no plan. Finding a root cause takes as long as a tick's thinking, so a
//! game gets only some in its events, and the rest when it asks.

use serde::{Deserialize, Serialize};
use wagtongue_plan::NODE;

use super::{Notice, Simulation};
use crate::mind::Aim;
use crate::rules::{Argument, EntityId, EventKind, Stock, Tick, Topic, TypeId};
use crate::world::Event;

/// A cast of up to this many gets a cause in any tick, and a larger one every so many seconds.
const SMALL_CAST: usize = 100;
const SECONDS_APART: Tick = 10;
const NODES_A_CAUSE: u64 = 200;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stalls {
    next_cause: Tick,
    #[serde(skip)]
    names_every_cause: bool,
}

impl Simulation {
    /// Has every `stuck` event name its cause, however long that takes. Only their words change.
    pub fn name_every_cause(&mut self) {
        self.stalls.names_every_cause = true;
    }

    pub(super) fn announce_stall(&mut self, who: EntityId, aim: Aim, budget_spent: bool) {
        let now = self.world.tick();
        let is_due = self.stalls.next_cause <= now && !self.thinking.is_busy;
        if is_due {
            let is_small = self.world.all(TypeId::CHARACTER).len() <= SMALL_CAST;
            let second = self.rules().clock.ticks_per_second;
            self.stalls.next_cause = now + if is_small { 1 } else { SECONDS_APART * second };
            self.thinking.charge_work(NODES_A_CAUSE * NODE);
        }
        let mind = self.mind(who).filter(|_| is_due || self.stalls.names_every_cause);
        let why =
            mind.map_or("`explain()` can say why".into(), |it| it.why_stuck(&self.world, aim.goal));
        let what = aim.label(&self.world.truth(who));
        let phrase = Stock::Stuck.with([who.into(), what.into(), Argument::Words(why)]);
        let parties = [who, EntityId::NOBODY];
        self.happen(Event::new(EventKind::Stuck, Topic::Goal(aim.goal), parties, phrase).quietly());
        self.notices.push(Notice::PlanFailed { who, aim, budget_spent });
    }
}

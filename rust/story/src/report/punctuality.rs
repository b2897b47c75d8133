//! How often people are where their timetables say, on time.

use std::collections::BTreeSet;

use super::gauges::cast;
use super::statistics::ratio;
use crate::rules::{ONE, Row, Rules, Tick, TypeId, Value};
use crate::world::World;

/// Five minutes late is on time.
const GRACE: Value = ONE / 12;

pub(super) struct Punctuality {
    /// The ticks of a day at which some row has just begun.
    roll_calls: BTreeSet<Tick>,
    expected: f64,
    present: f64,
}

fn roll_call(rules: &Rules, row: &Row) -> Tick {
    rules.clock.until(row.from + GRACE, 0)
}

impl Punctuality {
    pub fn new(rules: &Rules) -> Self {
        let rows = rules.timetables.iter().flat_map(|timetable| &timetable.rows);
        let roll_calls = rows.map(|row| roll_call(rules, row)).collect();
        Self { roll_calls, expected: 0.0, present: 0.0 }
    }

    /// Whoever is elsewhere counts as late, even with good cause.
    pub fn watch(&mut self, world: &World) {
        let (rules, now) = (world.rules(), world.tick() % world.rules().clock.ticks_per_day);
        if !self.roll_calls.contains(&now) {
            return;
        }
        for who in cast(world, TypeId::CHARACTER).filter(|&who| world.is_alive(who)) {
            let truth = world.truth(who);
            let row = rules.row_due(&truth, who, None).filter(|row| roll_call(rules, row) == now);
            if let Some(place) = row.and_then(|row| row.place.as_ref()) {
                let place = place.entity(&truth, &[who.value(); 2]);
                self.expected += 1.0;
                self.present += f64::from(world.is_in_reach(who, place));
            }
        }
    }

    pub fn share(&self) -> Option<f64> {
        ratio(self.present, self.expected)
    }
}

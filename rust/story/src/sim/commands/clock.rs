//! The game's hand on the clock.

use crate::rules::{ONE, Tick, Value, format_number};
use crate::sim::Simulation;
use crate::sim::notice::Rejected;

impl Simulation {
    /// The ticks until the clock next shows an hour, or shows it on a given day of the story.
    pub fn ticks_until(&self, hour: Value, day: Option<u64>) -> Result<Tick, Rejected> {
        let (clock, now) = (self.rules().clock, self.world().tick());
        if !(0..=24 * ONE).contains(&hour) {
            return Err(format!("an hour is from 0 to 24, not {}", format_number(hour)).into());
        }
        let Some(day) = day else { return Ok(clock.until(hour, now)) };
        let dawn = day.saturating_sub(1).saturating_mul(clock.ticks_per_day);
        dawn.saturating_add(clock.until(hour, 0)).checked_sub(now).ok_or_else(|| {
            let (today, time) = (clock.day(now), clock.time_of_day(now));
            format!("time cannot go back, and it is {time} on day {today}").into()
        })
    }

    /// Puts the clock forward. Upkeep runs on the way, but nobody acts, so all stay where they are
    /// and the steps under way end as soon as ticks run again.
    pub fn put_clock_forward(&mut self, ticks: Tick) {
        for _ in 0..if self.story.ending.is_none() { ticks } else { 0 } {
            self.upkeep.run(&mut self.story);
            self.upkeep.clear(&mut self.story);
            self.story.world.advance_clock();
        }
        self.story.steps.gatherings.wait_longer(ticks);
        self.forget_departed();
    }
}

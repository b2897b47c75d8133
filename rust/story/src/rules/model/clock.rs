//! Ticks, seconds, hours and days.

use super::number::share;
use crate::rules::context::Context;
use crate::rules::{ONE, Value, format_time};
use crate::schema;
use crate::source::Element;

/// A count of fixed steps since the story began.
pub type Tick = u64;

const DAY: Value = 24 * ONE;
const QUARTER: Value = ONE / 4;

/// How a storyworld measures time. A day begins at the starting hour, so a night is not split.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    /// Ticks in a second of play.
    pub ticks_per_second: Tick,
    /// Ticks in a day of the story.
    pub ticks_per_day: Tick,
    start_hour: Value,
}

impl Default for Clock {
    fn default() -> Self {
        Self { ticks_per_second: 20, ticks_per_day: 20 * 240, start_hour: 6 * ONE }
    }
}

impl Clock {
    /// The day, counted from 1.
    pub fn day(&self, tick: Tick) -> u64 {
        tick / self.ticks_per_day + 1
    }

    /// The hour of the day, from 0 up to 24, in thousandths.
    pub fn hour(&self, tick: Tick) -> Value {
        self.reading(self.start_hour, tick % self.ticks_per_day) % DAY
    }

    /// The hours since the start, as expressions read them.
    pub(crate) fn time(&self, tick: Tick) -> Value {
        self.reading(0, tick)
    }

    /// An hour seldom begins just on a tick. The first tick after an hour or a quarter reads as
    /// that very time, so that `hour == 13` comes true on any clock.
    fn reading(&self, offset: Value, tick: Tick) -> Value {
        let now = offset.saturating_add(self.hours_since_start(tick));
        if tick == 0
            || now % QUARTER * self.ticks_per_day as Value >= DAY && self.ticks_per_day >= 96
        {
            return now;
        }
        let before = offset.saturating_add(self.hours_since_start(tick - 1));
        let mut marks = [ONE, QUARTER].into_iter().map(|step| now - now % step);
        marks.find(|mark| *mark > before).unwrap_or(now)
    }

    /// The time of day, as `06:30`.
    pub fn time_of_day(&self, tick: Tick) -> String {
        format_time(self.hour(tick))
    }

    pub(crate) fn hours_since_start(&self, tick: Tick) -> Value {
        share(DAY, tick, self.ticks_per_day)
    }

    /// The ticks in a number of seconds, given in thousandths. Parts of a tick round up.
    pub fn seconds(&self, seconds: Value) -> Tick {
        (seconds.max(0) as Tick).saturating_mul(self.ticks_per_second).div_ceil(ONE as Tick)
    }

    pub(crate) fn hours(&self, hours: Value) -> Tick {
        (hours.max(0) as Tick).saturating_mul(self.ticks_per_day).div_ceil(DAY as Tick)
    }

    /// The ticks from `tick` until the clock next shows `hour`, which is zero if it does now.
    pub fn until(&self, hour: Value, tick: Tick) -> Tick {
        let due = self.hours(self.hours_until(hour));
        (due + self.ticks_per_day - tick % self.ticks_per_day) % self.ticks_per_day
    }

    /// The hours from the start of a day until the clock shows `hour`.
    pub(crate) fn hours_until(&self, hour: Value) -> Value {
        (hour % DAY - self.start_hour).rem_euclid(DAY)
    }
}

/// Each `<clock>` changes only what it names, so that one can adjust an included storyworld's.
pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::CLOCK);
    let Clock { ticks_per_second, ticks_per_day, start_hour } = cx.rules.clock;
    let rate = cx.whole(element, "ticks-per-second", 1..=1000).unwrap_or(ticks_per_second);
    let seconds = cx.whole(element, "day-seconds", 24..=1_000_000);
    cx.rules.clock = Clock {
        ticks_per_second: rate,
        ticks_per_day: rate * seconds.unwrap_or(ticks_per_day / ticks_per_second),
        start_hour: cx.time(element, "start-hour").unwrap_or(start_hour),
    };
}

//! Turns the passing of time into ticks, runs them on the world's threads, and times them.

use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

use godot::prelude::*;
use wagtongue_story::{CATCH_UPS, Clock, Rejected, Simulation, Statistics, Thinker, Threads};

use crate::script::mistake;

/// Beyond this, a handler that calls `advance` is taken to be calling itself without end.
const DEEPEST_ADVANCE: u32 = 16;
/// A frame that is owed more than this lets the rest go, so that the game stays responsive.
const MOST_TICKS_A_FRAME: f64 = 1000.0;
/// More is taken for a slip, which would freeze the game for hours.
const MOST_TICKS_A_CALL: u64 = 100_000_000;
/// Three sixtieths of a second do not quite add up to a twentieth.
const ROUNDING: f64 = 1e-7;

pub struct Ticker {
    pub(super) seconds_per_tick: f64,
    seconds_since_tick: Cell<f64>,
    threads: RefCell<Threads>,
    last_second: Cell<Rates>,
    this_second: Cell<Rates>,
}

/// A stretch of a frame that reaches no further than the next tick.
pub(super) struct Slice {
    pub seconds: f64,
    pub ends_in_tick: bool,
    /// How many of the last tick's catch-ups may be left for later slices.
    pub catch_ups_to_come: u8,
}

/// What a whole second of the story held.
#[derive(Clone, Copy, Default)]
pub struct Rates {
    pub decisions: u64,
    pub plans: u64,
    pub nodes: u64,
    pub rumours: u64,
    /// Real time spent on all its ticks, on the longest, and on the thinking in them.
    pub ticking: Duration,
    pub longest_tick: Duration,
    pub thinking: Duration,
}

impl Ticker {
    pub(super) fn new(clock: &Clock) -> Self {
        Self {
            seconds_per_tick: 1.0 / clock.ticks_per_second as f64,
            seconds_since_tick: Cell::new(0.0),
            threads: RefCell::default(),
            last_second: Cell::default(),
            this_second: Cell::default(),
        }
    }

    /// Cuts a frame's time at each tick. Time passes only for the slices that are given.
    pub(super) fn slices(
        &self,
        seconds: f64,
        is_running: impl Fn() -> bool,
    ) -> impl Iterator<Item = Slice> {
        let tick = self.seconds_per_tick;
        let mut left = seconds.min(MOST_TICKS_A_FRAME * tick);
        std::iter::from_fn(move || {
            (left > ROUNDING && is_running()).then(|| {
                let since = self.seconds_since_tick.get();
                let seconds = left.min(tick - since);
                let ends_in_tick = since + seconds > tick - ROUNDING;
                left -= seconds;
                self.seconds_since_tick.set(if ends_in_tick { 0.0 } else { since + seconds });
                let parts = (since + seconds + ROUNDING) / tick * f64::from(1 + CATCH_UPS);
                let catch_ups_to_come = CATCH_UPS.saturating_sub(parts as u8);
                Slice { seconds, ends_in_tick, catch_ups_to_come }
            })
        })
    }

    pub(super) fn whole_tick(&self, simulation: &mut Simulation) {
        self.begin_tick(simulation);
        (0..simulation.catch_ups_left()).for_each(|_| self.catch_up(simulation));
    }

    pub(super) fn begin_tick(&self, simulation: &mut Simulation) {
        self.time(simulation, |simulation, share_out| simulation.begin_tick_with(share_out));
        if simulation.world().tick().is_multiple_of(simulation.rules().clock.ticks_per_second) {
            self.last_second.set(self.this_second.take());
        }
    }

    pub(super) fn catch_up(&self, simulation: &mut Simulation) {
        self.time(simulation, |simulation, share_out| simulation.catch_up_with(share_out));
    }

    fn time(
        &self,
        simulation: &mut Simulation,
        run: impl FnOnce(&mut Simulation, &mut dyn FnMut(&mut [Thinker])),
    ) {
        let (before, began) = (simulation.statistics(), Instant::now());
        let (threads, mut rates) = (&*self.threads.borrow(), self.this_second.get());
        run(simulation, &mut |thinkers| {
            let began = Instant::now();
            threads.think(thinkers);
            rates.thinking += began.elapsed();
        });
        rates.add(&before, &simulation.statistics(), began.elapsed());
        self.this_second.set(rates);
    }

    pub fn rates(&self) -> Rates {
        self.last_second.get()
    }

    /// Has minds think on this many threads, or on one if no more can be started.
    pub fn set_threads(&self, count: usize) {
        if self.threads.borrow().count() != count {
            let threads =
                Threads::start(count).inspect_err(|why| godot_error!("NpcPlanner.threads: {why}"));
            self.threads.replace(threads.unwrap_or_default());
        }
    }

    pub(super) fn stop_threads(&self) {
        self.threads.take();
    }
}

/// Refuses a call to `advance` that would not end. `depth` counts the handlers that it is inside.
pub(super) fn check_advance(ticks: u64, depth: u32) -> Result<(), Rejected> {
    if depth >= DEEPEST_ADVANCE {
        return Err(mistake("signal handlers keep calling it from inside one another"));
    }
    if ticks > MOST_TICKS_A_CALL {
        let limit = format!("one call runs at most {MOST_TICKS_A_CALL} ticks");
        return Err(mistake(format!("{limit}, not {ticks}")));
    }
    Ok(())
}

impl Rates {
    fn add(&mut self, before: &Statistics, after: &Statistics, took: Duration) {
        self.decisions += after.decisions - before.decisions;
        self.plans += after.plans - before.plans;
        self.nodes += after.nodes - before.nodes;
        self.rumours += after.rumours - before.rumours;
        self.ticking += took;
        self.longest_tick = self.longest_tick.max(took);
    }
}

//! Turns the passing of time into ticks.

use godot::prelude::*;
use wagtongue_story::{Rejected, Threads};

use super::Stage;
use super::walks::{Footprints, Pace};
use crate::scene::lobby;
use crate::script::mistake;

/// Beyond this, a handler that calls `advance` is taken to be calling itself without end.
const DEEPEST_ADVANCE: u32 = 16;
/// A frame that is owed more than this lets the rest go, so that the game stays responsive.
const MOST_TICKS_A_FRAME: f64 = 1000.0;
/// More is taken for a slip, which would freeze the game for hours.
const MOST_TICKS_A_CALL: u64 = 100_000_000;
/// Three sixtieths of a second do not quite add up to a twentieth.
const ROUNDING: f64 = 1e-7;

impl Stage {
    /// Lets a frame's time pass, for as long as the world keeps running.
    pub fn pass_time(&self, seconds: f64, is_running: impl Fn() -> bool) {
        self.queue.feedback.as_generation(0, || self.run_for(seconds, is_running));
    }

    fn run_for(&self, seconds: f64, is_running: impl Fn() -> bool) {
        let tick = self.seconds_per_tick();
        let mut left = seconds.min(MOST_TICKS_A_FRAME * tick);
        while left > ROUNDING && is_running() && !self.is_over() {
            let slice = left.min(tick - self.seconds_since_tick.get());
            left -= slice;
            let is_tick_due = self.seconds_since_tick.get() + slice > tick - ROUNDING;
            let footprints = self.move_bodies(slice, Pace::WithFrames, is_tick_due);
            self.seconds_since_tick.update(|since| if is_tick_due { 0.0 } else { since + slice });
            if is_tick_due {
                self.tick(&footprints);
            }
        }
    }

    pub fn advance(&self, ticks: u64) -> Result<(), Rejected> {
        if self.queue.depth() >= DEEPEST_ADVANCE {
            return Err(mistake("signal handlers keep calling it from inside one another"));
        }
        if ticks > MOST_TICKS_A_CALL && !self.is_over() {
            return Err(mistake(format!(
                "one call runs at most {MOST_TICKS_A_CALL} ticks, not {ticks}"
            )));
        }
        self.queue.feedback.as_generation(self.queue.depth(), || {
            for _ in (0..ticks).take_while(|_| !self.is_over()) {
                self.tick(&self.move_bodies(self.seconds_per_tick(), Pace::AtOnce, true));
            }
        });
        Ok(())
    }

    /// Whether time has stopped for good: the story has ended, or the world has been freed.
    pub(super) fn is_over(&self) -> bool {
        self.is_closed.get() || self.read(|simulation| simulation.ending().is_some())
    }

    fn move_bodies(&self, seconds: f64, pace: Pace, is_tick_due: bool) -> Footprints {
        lobby::admit_all();
        self.drain();
        let footprints = self.drive_walkers(seconds, pace, is_tick_due);
        self.drain();
        footprints
    }

    fn tick(&self, footprints: &Footprints) {
        if self.is_over() {
            return;
        }
        let players: Vec<_> = self.roster.borrow().players.iter().copied().collect();
        self.sync_bodies(players);
        self.drain();
        self.change(|simulation| {
            footprints.show_to(simulation);
            self.meter.tick(simulation, &self.threads.borrow());
        });
        // The simulation has just guessed that each walker went on in a straight line.
        self.change(|simulation| footprints.show_to(simulation));
        self.drain();
    }

    /// Has minds think on this many threads, or on one if no more can be started.
    pub fn set_threads(&self, count: usize) {
        if self.threads.borrow().count() != count {
            let threads =
                Threads::start(count).inspect_err(|why| godot_error!("NpcPlanner.threads: {why}"));
            self.threads.replace(threads.unwrap_or_default());
        }
    }

    fn seconds_per_tick(&self) -> f64 {
        1.0 / self.rules.clock.ticks_per_second as f64
    }
}

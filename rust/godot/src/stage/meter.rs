//! Times the ticks, and counts what happens in each second of the story.

use std::cell::Cell;
use std::time::{Duration, Instant};

use wagtongue_story::{Simulation, Statistics, Threads};

/// What the last whole second of the story held.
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

#[derive(Default)]
pub struct Meter {
    last_second: Cell<Rates>,
    so_far: Cell<Rates>,
}

impl Meter {
    pub fn rates(&self) -> Rates {
        self.last_second.get()
    }

    pub(super) fn tick(&self, simulation: &mut Simulation, threads: &Threads) {
        let (before, began, mut rates) =
            (simulation.statistics(), Instant::now(), self.so_far.get());
        simulation.tick_with(|thinkers| {
            let began = Instant::now();
            threads.think(thinkers);
            rates.thinking += began.elapsed();
        });
        rates.add(&before, &simulation.statistics(), began.elapsed());
        if simulation.world().tick().is_multiple_of(simulation.rules().clock.ticks_per_second) {
            self.last_second.set(std::mem::take(&mut rates));
        }
        self.so_far.set(rates);
    }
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

//! The options that say how a story is worked out. They never change what is told.

use std::time::{Duration, Instant};

use clap::Args;
use serde_json::json;
use wagtongue_story::{MOST_THREADS, Simulation, Threads};

use crate::Failure;
use crate::output::remark;

#[derive(Args)]
pub struct Effort {
    /// How many threads characters think on. The story is the same for any number
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = 1..=MOST_THREADS as i64)]
    threads: i64,
    /// At the end, print totals of decisions, plans and rumours as JSON on standard error
    #[arg(long)]
    statistics: bool,
}

/// Runs ticks, and times the thinking in them.
pub struct Ticker {
    threads: Threads,
    thinking: Duration,
    reports: bool,
}

impl Effort {
    pub fn ticker(&self) -> Result<Ticker, Failure> {
        let threads = Threads::start(self.threads as usize).map_err(|why| {
            Failure::BadInput(format!("--threads {}: {why}; ask for fewer", self.threads))
        })?;
        Ok(Ticker { threads, thinking: Duration::ZERO, reports: self.statistics })
    }
}

impl Ticker {
    pub fn tick(&mut self, simulation: &mut Simulation) {
        simulation.tick_with(|thinkers| {
            let began = Instant::now();
            self.threads.think(thinkers);
            self.thinking += began.elapsed();
        });
    }

    pub fn finish(self, simulation: &Simulation) {
        if self.reports {
            let mut totals = json!(simulation.statistics());
            totals["thinking_seconds"] = self.thinking.as_secs_f64().into();
            remark(totals);
        }
    }
}

//! The village without Godot, as its cast and its age grow.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::programs::Programs;
use super::table::{Row, Verdict, activity, figure, megabytes, time};
use super::usage::{Usage, figures_in};
use crate::process;

/// The cast that is left to grow old.
const AGEING_CAST: u32 = 60;

/// One day of `wagtongue run`.
#[derive(Clone)]
struct Day {
    seconds: f64,
    bytes: f64,
    thinking_seconds: f64,
    activity: String,
    digest: Vec<u8>,
}

pub struct Stories<'programs> {
    programs: &'programs Programs,
    /// By population and threads, since two rows share a day.
    days: BTreeMap<(u32, u32), Day>,
}

impl<'programs> Stories<'programs> {
    pub fn new(programs: &'programs Programs) -> Self {
        Self { programs, days: BTreeMap::new() }
    }

    pub fn tenfold(&mut self) -> Result<Vec<Row>> {
        let (small, large) = (self.day(1000, 1)?, self.day(10_000, 1)?);
        let row = |work: &str, ours, beside, verdict| {
            let activity = format!("{}, beside {}", large.activity, small.activity);
            Row { work: work.into(), ours, beside, verdict, activity }
        };
        Ok(vec![
            row(
                "A day of `run --population 10000`",
                time(large.seconds),
                format!("1,000: {}", time(small.seconds)),
                Verdict::AtMostTimes(large.seconds / small.seconds, 12.0),
            ),
            row(
                "Its peak memory",
                megabytes(large.bytes),
                format!("1,000: {}", megabytes(small.bytes)),
                Verdict::AtMostTimes(large.bytes / small.bytes, 12.0),
            ),
            row(
                "The same for each character",
                megabytes(large.bytes),
                "10,000 characters".into(),
                Verdict::AtMostKilobytes(large.bytes / 10_000.0 / 1000.0, 20.0),
            ),
        ])
    }

    pub fn threads(&mut self) -> Result<Vec<Row>> {
        let (one, two) = (self.day(10_000, 1)?, self.day(10_000, 2)?);
        ensure!(one.digest == two.digest, "two threads tell a different story from one");
        Ok(vec![Row {
            work:
                "Wall time of a day's planning for 10,000 on two threads, with the same bytes out"
                    .into(),
            ours: time(two.thinking_seconds),
            beside: format!("One thread: {}", time(one.thinking_seconds)),
            verdict: Verdict::TimesFaster(one.thinking_seconds / two.thinking_seconds, 1.6),
            activity: format!("{}, beside {}", two.activity, one.activity),
        }])
    }

    pub fn ageing(&self) -> Result<Vec<Row>> {
        let mut program = self.programs.command("weigh-story")?;
        let output =
            process::read(program.arg(AGEING_CAST.to_string()).args(["30", "270", "300"]))?;
        let [young, older, old] = &output.lines().map(figures_in).collect::<Result<Vec<_>>>()?[..]
        else {
            anyhow::bail!("expected three lines of figures, but got:\n{output}");
        };
        let mut lately = old.clone();
        for total in ["decisions", "plans", "rumours"] {
            lately[total] = (figure(old, total)? - figure(older, total)?).into();
        }
        let month = |totals: &Value| {
            let activity = activity(totals, 30.0 * figure(totals, "living")?)?;
            anyhow::Ok(format!("{activity} with {} alive", totals["living"]))
        };
        let (first, last) = (figure(young, "bytes")?, figure(old, "bytes")?);
        Ok(vec![Row {
            work: format!("Peak heap of {AGEING_CAST} villagers by day 300"),
            ours: megabytes(last),
            beside: format!("By day 30: {}", megabytes(first)),
            verdict: Verdict::AtMostTimes(last / first, 1.2),
            activity: format!("{}, beside {}", month(&lately)?, month(young)?),
        }])
    }

    fn day(&mut self, population: u32, threads: u32) -> Result<Day> {
        if let Some(day) = self.days.get(&(population, threads)) {
            return Ok(day.clone());
        }
        let mut program = self.programs.command("wagtongue")?;
        program.args(["run", "--days", "1", "--ids", "--statistics"]);
        program.args([format!("--population={population}"), format!("--threads={threads}")]);
        let Usage { seconds, bytes, output, errors } = Usage::of(&mut program)?;
        let totals = figures_in(&errors)?;
        let day = Day {
            seconds,
            bytes,
            thinking_seconds: figure(&totals, "thinking_seconds")?,
            activity: activity(&totals, population.into())?,
            digest: Sha256::digest(output).to_vec(),
        };
        self.days.insert((population, threads), day.clone());
        Ok(day)
    }
}

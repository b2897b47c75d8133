//! The village without Godot, as its cast and its age grow.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::activity::Activity;
use super::programs::Programs;
use super::table::{Row, Verdict, figure, megabytes, time};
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
    activity: Activity,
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
            let runs = vec![small.activity.clone(), large.activity.clone()];
            Row { work: work.into(), ours, beside, verdict, runs }
        };
        Ok(vec![
            row(
                "A day of 10,000 characters on the command line",
                time(large.seconds),
                format!("1,000 characters: {}", time(small.seconds)),
                Verdict::AtMostTimes(large.seconds / small.seconds, 12.0),
            ),
            row(
                "Peak memory in a day of 10,000 characters",
                megabytes(large.bytes),
                format!("1,000 characters: {}", megabytes(small.bytes)),
                Verdict::AtMostTimes(large.bytes / small.bytes, 12.0),
            ),
            row(
                "Peak memory for each of 10,000 characters",
                format!("{} in all", megabytes(large.bytes)),
                String::new(),
                Verdict::AtMostKilobytes(large.bytes / 10_000.0 / 1000.0, 20.0),
            ),
        ])
    }

    pub fn threads(&mut self) -> Result<Vec<Row>> {
        let (one, two) = (self.day(10_000, 1)?, self.day(10_000, 2)?);
        ensure!(one.digest == two.digest, "two threads tell a different story from one");
        Ok(vec![Row {
            work: "A day's planning for 10,000 characters on two threads, by the wall clock".into(),
            ours: time(two.thinking_seconds),
            beside: format!("One thread: {}", time(one.thinking_seconds)),
            verdict: Verdict::TimesFaster(one.thinking_seconds / two.thinking_seconds, 1.6),
            runs: vec![one.activity, two.activity],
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
        let month = |days: &str, totals: &Value| {
            let run =
                format!("Days {days} of {AGEING_CAST} villagers, with {} alive", totals["living"]);
            Activity::of(run, totals, 30.0 * figure(totals, "living")?)
        };
        let (first, last) = (figure(young, "bytes")?, figure(old, "bytes")?);
        Ok(vec![Row {
            work: format!("Peak heap of {AGEING_CAST} villagers by day 300"),
            ours: megabytes(last),
            beside: format!("By day 30: {}", megabytes(first)),
            verdict: Verdict::AtMostTimes(last / first, 1.2),
            runs: vec![month("1 to 30", young)?, month("271 to 300", &lately)?],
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
            activity: Activity::of(
                format!("`run --population {population} --threads {threads}`"),
                &totals,
                population.into(),
            )?,
            digest: Sha256::digest(output).to_vec(),
        };
        self.days.insert((population, threads), day.clone());
        Ok(day)
    }
}

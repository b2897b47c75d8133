//! The village without Godot, as its cast and its age grow.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::activity::Activity;
use super::programs::Programs;
use super::release;
use super::table::{Row, Verdict, figure, megabytes, number, time};
use super::usage::{Usage, figures_in};
use crate::checkout::Checkout;
use crate::process;

/// The cast that is left to grow old.
const AGEING_CAST: u32 = 60;
/// A machine's speed drifts within seconds, so a short day is played this often on each side of
/// whatever it is compared with.
const REPEATS: usize = 3;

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

    pub fn population(&mut self) -> Result<Vec<Row>> {
        let (mut rows, bytes) = (self.tenfold(1000)?, self.day(10_000, 1)?.bytes);
        rows.push(Row {
            work: "Peak memory for each of 10,000 characters".into(),
            ours: format!("{} in all", megabytes(bytes)),
            beside: String::new(),
            verdict: Verdict::AtMostKilobytes(bytes / 10_000.0 / 1000.0, 12.0),
            runs: Vec::new(),
        });
        Ok(rows)
    }

    pub fn tenfold(&mut self, population: u32) -> Result<Vec<Row>> {
        let programs = self.programs;
        let small_days = || (0..REPEATS).map(|_| Day::of_village(programs, population, 1));
        let before = small_days().collect::<Result<Vec<_>>>()?;
        let large = self.day(10 * population, 1)?;
        let small =
            Day::mean(before.into_iter().map(Ok).chain(small_days()).collect::<Result<_>>()?);
        let [few, many] = [population, 10 * population].map(|it| number(it.into()));
        let row = |work, show: fn(f64) -> String, [theirs, ours]: [f64; 2]| Row {
            work,
            ours: show(ours),
            beside: format!("{few} characters: {}", show(theirs)),
            verdict: Verdict::AtMostTimes(ours / theirs, 12.0),
            runs: vec![small.activity.clone(), large.activity.clone()],
        };
        Ok(vec![
            row(
                format!("A day of {many} characters on the command line"),
                time,
                [small.seconds, large.seconds],
            ),
            row(
                format!("Peak memory in a day of {many} characters"),
                megabytes,
                [small.bytes, large.bytes],
            ),
        ])
    }

    /// Both play the village as it was then, since its story has grown.
    pub fn beside_release(&self, checkout: &Checkout) -> Result<Vec<Row>> {
        let folder = release::folder(checkout)?;
        let released = Programs::build_in(checkout, &folder, "wagtongue-cli", "wagtongue")?;
        let village = release::village(&folder);
        let play = |programs, name: &str| Day::of(programs, Some(&village), 1000, 1, name.into());
        let (mut now, mut then) = (Vec::new(), Vec::new());
        for _ in 0..2 * REPEATS {
            now.push(play(self.programs, "The first release's village, today")?);
            then.push(play(&released, "The first release's village, then")?);
        }
        let [now, then] = [now, then].map(Day::mean);
        Ok(vec![Row {
            work: "A day of 1,000 characters on the command line".into(),
            ours: time(now.seconds),
            beside: format!("Commit {}: {}", release::COMMIT, time(then.seconds)),
            verdict: Verdict::TimesFaster(then.seconds / now.seconds, 4.0),
            runs: vec![now.activity, then.activity],
        }])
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
        let runs = vec![month("1 to 30", young)?, month("271 to 300", &lately)?];
        let row = |(what, name)| {
            let (first, last) = (figure(young, name)?, figure(old, name)?);
            Ok(Row {
                work: format!("{what} heap of {AGEING_CAST} villagers by day 300"),
                ours: megabytes(last),
                beside: format!("By day 30: {}", megabytes(first)),
                verdict: Verdict::AtMostTimes(last / first, 1.2),
                runs: runs.clone(),
            })
        };
        [("Peak", "bytes"), ("Lasting", "lasting_bytes")].into_iter().map(row).collect()
    }

    fn day(&mut self, population: u32, threads: u32) -> Result<Day> {
        if let Some(day) = self.days.get(&(population, threads)) {
            return Ok(day.clone());
        }
        let day = Day::of_village(self.programs, population, threads)?;
        self.days.insert((population, threads), day.clone());
        Ok(day)
    }
}

impl Day {
    /// Of several plays of one story.
    fn mean(mut days: Vec<Self>) -> Self {
        let mean = |of: fn(&Self) -> f64| days.iter().map(of).sum::<f64>() / days.len() as f64;
        Self { seconds: mean(|it| it.seconds), bytes: mean(|it| it.bytes), ..days.swap_remove(0) }
    }

    fn of_village(programs: &Programs, population: u32, threads: u32) -> Result<Self> {
        let name = format!("`run --population {population} --threads {threads}`");
        Self::of(programs, None, population, threads, name)
    }

    fn of(
        programs: &Programs,
        world: Option<&Path>,
        population: u32,
        threads: u32,
        name: String,
    ) -> Result<Self> {
        let mut program = programs.command("wagtongue")?;
        program.arg("run").args(world).args(["--days", "1", "--ids", "--statistics"]);
        program.args([format!("--population={population}"), format!("--threads={threads}")]);
        let Usage { seconds, bytes, output, errors } = Usage::of(&mut program)?;
        let totals = figures_in(&errors)?;
        Ok(Self {
            seconds,
            bytes,
            thinking_seconds: figure(&totals, "thinking_seconds")?,
            activity: Activity::of(name, &totals, population.into())?,
            digest: Sha256::digest(output).to_vec(),
        })
    }
}

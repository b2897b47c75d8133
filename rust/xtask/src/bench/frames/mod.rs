//! Frames in Godot, beside a hand-written state machine.

mod export;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::activity::Activity;
use super::table::{Row, Verdict, figure, time};
use super::usage::{Usage, figures_in};
use crate::checkout::Checkout;
use crate::godot::log;
use export::Export;

/// The village's day, at 60 frames a second.
const FRAMES_A_DAY: u32 = 240 * 60;
const FRAMES_AFTER_SPAWN: u32 = 600;
const THOUSAND: &str = "A day of 1,000 minds in Godot";
const SPAWNS: usize = 5;
const FEWEST_STEPS_A_DAY: f64 = 20.0;

/// Plays `godot-project/bench/frames.tscn`.
pub struct Game<'checkout> {
    checkout: &'checkout Checkout,
    export: Option<Export>,
    /// Two rows share this day.
    thousand: Option<(f64, Value)>,
}

impl<'checkout> Game<'checkout> {
    pub fn new(checkout: &'checkout Checkout) -> Self {
        Self { checkout, export: None, thousand: None }
    }

    pub fn beside_state_machines(&mut self) -> Result<Vec<Row>> {
        let ((ours, totals), (theirs, _)) = (self.thousand()?, self.mean_frame("scripted", 1000)?);
        let (_, counted) = self.play("counted", 1000, FRAMES_A_DAY)?;
        ensure!(counted["steps"] == totals["steps"], "counting the steps changed the story");
        let (mean, fewest) =
            (figure(&totals, "steps")? / 1000.0, figure(&counted, "fewest_steps")?);
        let shortfall = if fewest < FEWEST_STEPS_A_DAY { " (**under 20**)" } else { "" };
        Ok(vec![Row {
            work: format!(
                "The mean frame in {}, with 1,000 minds who take {mean:.0} steps a day and at least {fewest}{shortfall}",
                self.export()?.engine
            ),
            ours: time(ours),
            beside: format!("1,000 state machines: {}", time(theirs)),
            verdict: Verdict::AtMostTimes(ours / theirs, 1.0),
            runs: vec![Activity::of(THOUSAND, &totals, 1000.0)?],
        }])
    }

    pub fn tenfold(&mut self) -> Result<Vec<Row>> {
        let ((small, few), (large, many)) = (self.thousand()?, self.mean_frame("minds", 10_000)?);
        Ok(vec![Row {
            work: "The mean frame with 10,000 minds".into(),
            ours: time(large),
            beside: format!("1,000 minds: {}", time(small)),
            verdict: Verdict::AtMostTimes(large / small, 12.0),
            runs: vec![
                Activity::of(THOUSAND, &few, 1000.0)?,
                Activity::of("A day of 10,000 minds in Godot", &many, 10_000.0)?,
            ],
        }])
    }

    pub fn spawn(&mut self) -> Result<Vec<Row>> {
        let (mut minds, mut scripted) = (Vec::new(), Vec::new());
        for _ in 0..SPAWNS {
            minds.push(self.play("minds", 1000, FRAMES_AFTER_SPAWN)?.1);
            scripted.push(self.play("scripted", 1000, FRAMES_AFTER_SPAWN)?.1);
        }
        let (worst, usual) =
            (median(&minds, "worst_seconds")?, median(&scripted, "median_seconds")?);
        let days = 1000.0 * f64::from(FRAMES_AFTER_SPAWN) / f64::from(FRAMES_A_DAY);
        Ok(vec![Row {
            work: "The worst of the 600 frames after 1,000 minds spawn".into(),
            ours: format!(
                "{}. The spawning frame itself takes {}.",
                time(worst),
                time(median(&minds, "spawn_seconds")?)
            ),
            beside: format!(
                "The state machines' median frame: {}. Their spawning frame takes {}.",
                time(usual),
                time(median(&scripted, "spawn_seconds")?)
            ),
            verdict: Verdict::AtMostTimes(worst / usual, 5.0),
            runs: vec![Activity::of("The 600 frames after 1,000 spawn", &minds[0], days)?],
        }])
    }

    fn thousand(&mut self) -> Result<(f64, Value)> {
        let day = self.thousand.take().map_or_else(|| self.mean_frame("minds", 1000), Ok)?;
        Ok(self.thousand.insert(day).clone())
    }

    /// The processor time of a whole day, less that of starting, spawning and stopping.
    fn mean_frame(&mut self, kind: &str, count: u32) -> Result<(f64, Value)> {
        let ((overhead, _), (day, totals)) =
            (self.play(kind, count, 0)?, self.play(kind, count, FRAMES_A_DAY)?);
        Ok(((day - overhead) / f64::from(FRAMES_A_DAY), totals))
    }

    fn play(&mut self, kind: &str, count: u32, frames: u32) -> Result<(f64, Value)> {
        let mut godot = self.export()?.command();
        // A scene that fails to load would otherwise idle for ever.
        godot.args([
            "--headless",
            "--fixed-fps",
            "60",
            "--quit-after",
            &(frames + 100).to_string(),
        ]);
        let usage = Usage::of(godot.args(["--", kind, &count.to_string(), &frames.to_string()]))?;
        log::forbid(&usage.errors.lines().map(String::from).collect::<Vec<_>>(), log::is_error)?;
        Ok((usage.seconds, figures_in(&usage.output)?))
    }

    fn export(&mut self) -> Result<&Export> {
        let export = self.export.take().map_or_else(|| Export::make(self.checkout), Ok)?;
        Ok(self.export.insert(export))
    }
}

fn median(runs: &[Value], name: &str) -> Result<f64> {
    let mut figures = runs.iter().map(|run| figure(run, name)).collect::<Result<Vec<_>>>()?;
    figures.sort_by(f64::total_cmp);
    Ok(figures[figures.len() / 2])
}

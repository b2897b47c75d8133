//! Frames in Godot, beside a hand-written state machine.

mod export;

use std::ops::Range;
use std::panic::resume_unwind;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::activity::Activity;
use super::release::{self, COMMIT};
use super::table::{Row, Verdict, figure, time};
use crate::checkout::Checkout;
use export::{Crowd, Export};

/// The village's day, at 60 frames a second.
const FRAMES_A_DAY: u32 = 240 * 60;
const FRAMES_AFTER_SPAWN: u32 = 600;
const DAY: Range<u32> = 0..FRAMES_A_DAY;
/// When everyone is up and about.
const DAYLIGHT: Range<u32> = FRAMES_AFTER_SPAWN..4200;
const GUARDS: u32 = 200;
const PATROL: Range<u32> = 0..3600;
const THOUSAND: &str = "A day of 1,000 minds in Godot";
const SPAWNS: usize = 3;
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
        let ((ours, totals), (theirs, _)) =
            (self.thousand()?, self.mean_frame("scripted", 1000, DAY)?);
        let (_, counted) = self.play("counted", 1000, FRAMES_A_DAY, 0)?;
        ensure!(counted["steps"] == totals["steps"], "counting the steps changed the story");
        let (mean, fewest) =
            (figure(&totals, "steps")? / 1000.0, figure(&counted, "fewest_steps")?);
        let shortfall = if fewest < FEWEST_STEPS_A_DAY { " (**under 20**)" } else { "" };
        let (by_day, _) = self.mean_frame("minds", 1000, DAYLIGHT)?;
        let (theirs_by_day, _) = self.mean_frame("scripted", 1000, DAYLIGHT)?;
        let wait = figure(&totals, "longest_wait")?;
        Ok(vec![
            Row {
                work: format!(
                    "The mean frame in {}, with 1,000 minds who take {mean:.0} steps a day and at least {fewest}{shortfall}",
                    self.export()?.engine
                ),
                ours: time(ours),
                beside: format!("1,000 state machines: {}", time(theirs)),
                verdict: Verdict::AtMostTimes(ours / theirs, 0.3),
                runs: vec![Activity::of(THOUSAND, &totals, 1000.0)?],
            },
            Row {
                work: "The same by day alone, frames 600 to 4,200".into(),
                ours: time(by_day),
                beside: format!("1,000 state machines: {}", time(theirs_by_day)),
                verdict: Verdict::AtMostTimes(by_day / theirs_by_day, 0.4),
                runs: Vec::new(),
            },
            Row {
                work: "The longest wait to think among 1,000 minds, at 20 ticks a second".into(),
                ours: format!("{wait} ticks"),
                beside: String::new(),
                verdict: Verdict::AtMostTicks(wait, 20.0),
                runs: Vec::new(),
            },
        ])
    }

    /// Both play the village as it was then, since its story has grown.
    pub fn beside_release(&mut self) -> Result<Vec<Row>> {
        let released = Export::make_released(self.checkout)?;
        let (village, minds) =
            (release::village(&release::folder(self.checkout)?), Crowd::of("minds", 1000));
        let (export, villagers) = (self.export()?, Crowd { storyworld: Some(&village), ..minds });
        let (alone, _) = export.mean_frame(villagers, DAY)?;
        let in_turns = |export: &Export, crowd: Crowd| {
            export.mean_frame(Crowd { is_on_first_core: true, ..crowd }, DAY)
        };
        let (today, then) = std::thread::scope(|scope| {
            let then = scope.spawn(|| in_turns(&released, minds));
            (in_turns(export, villagers), then.join())
        });
        let ((ours, now), (theirs, then)) =
            (today?, then.unwrap_or_else(|why| resume_unwind(why))?);
        let (scripted, _) = self.mean_frame("scripted", 1000, DAY)?;
        let row = |ours, beside, verdict, runs| {
            let work = "The mean frame with 1,000 minds in the first release's village".into();
            Row { work, ours: time(ours), beside, verdict, runs }
        };
        let runs = vec![
            Activity::of("The first release's village in Godot, today", &now, 1000.0)?,
            Activity::of("The first release's village in Godot, then", &then, 1000.0)?,
        ];
        Ok(vec![
            row(
                ours,
                format!("Commit {COMMIT}, taking turns on one core: {}", time(theirs)),
                Verdict::AtMostTimes(ours / theirs, 1.0),
                runs,
            ),
            row(
                alone,
                format!("1,000 state machines: {}", time(scripted)),
                Verdict::AtMostTimes(alone / scripted, 0.3),
                Vec::new(),
            ),
        ])
    }

    pub fn tenfold(&mut self) -> Result<Vec<Row>> {
        let ((small, few), (large, many)) =
            (self.thousand()?, self.mean_frame("minds", 10_000, DAY)?);
        // State machines do the same all day, so a part of it will do.
        let (theirs, _) = self.mean_frame("scripted", 10_000, 0..FRAMES_A_DAY / 4)?;
        let row = |beside, verdict, runs| {
            let work = "The mean frame with 10,000 minds".into();
            Row { work, ours: time(large), beside, verdict, runs }
        };
        let runs = vec![
            Activity::of(THOUSAND, &few, 1000.0)?,
            Activity::of("A day of 10,000 minds in Godot", &many, 10_000.0)?,
        ];
        Ok(vec![
            row(
                format!("1,000 minds: {}", time(small)),
                Verdict::AtMostTimes(large / small, 12.0),
                runs,
            ),
            row(
                format!("10,000 state machines: {}", time(theirs)),
                Verdict::AtMostTimes(large / theirs, 0.3),
                Vec::new(),
            ),
        ])
    }

    pub fn spawn(&mut self) -> Result<Vec<Row>> {
        let (mut minds, mut scripted) = (Vec::new(), Vec::new());
        for _ in 0..SPAWNS {
            minds.push(self.play("minds", 1000, FRAMES_A_DAY, FRAMES_A_DAY)?.1);
            scripted.push(self.play("scripted", 1000, FRAMES_AFTER_SPAWN, FRAMES_AFTER_SPAWN)?.1);
        }
        let (worst, usual) =
            (median(&minds, "worst_seconds")?, median(&scripted, "median_seconds")?);
        let (ours, theirs) =
            (median(&minds, "spawn_seconds")?, median(&scripted, "spawn_seconds")?);
        Ok(vec![
            Row {
                work: "The worst frame of a whole day, from just after 1,000 minds spawn".into(),
                ours: time(worst),
                beside: format!("The state machines' median frame: {}", time(usual)),
                verdict: Verdict::AtMostTimes(worst / usual, 2.0),
                runs: vec![Activity::of(THOUSAND, &minds[0], 1000.0)?],
            },
            Row {
                work: "The frame in which 1,000 minds spawn".into(),
                ours: time(ours),
                beside: format!("The state machines' spawning frame: {}", time(theirs)),
                verdict: Verdict::AtMostTimes(ours / theirs, 4.0),
                runs: Vec::new(),
            },
        ])
    }

    pub fn guards(&mut self) -> Result<Vec<Row>> {
        let (ours, totals) = self.mean_frame("guards", GUARDS, PATROL)?;
        let (theirs, _) = self.mean_frame("scripted_guards", GUARDS, PATROL)?;
        ensure!(figure(&totals, "steps")? >= 2.0 * f64::from(GUARDS), "the guards did not patrol");
        let days = f64::from(GUARDS * PATROL.end) / f64::from(FRAMES_A_DAY);
        Ok(vec![Row {
            work: "The mean frame of 200 minds on a navigation mesh, with senses, animators and a script on each".into(),
            ours: time(ours),
            beside: format!("200 scripted guards: {}", time(theirs)),
            verdict: Verdict::AtMostTimes(ours / theirs, 0.7),
            runs: vec![Activity::of("200 guards", &totals, days)?],
        }])
    }

    fn thousand(&mut self) -> Result<(f64, Value)> {
        let day = self.thousand.take().map_or_else(|| self.mean_frame("minds", 1000, DAY), Ok)?;
        Ok(self.thousand.insert(day).clone())
    }

    fn mean_frame(&mut self, kind: &str, count: u32, frames: Range<u32>) -> Result<(f64, Value)> {
        self.export()?.mean_frame(Crowd::of(kind, count), frames)
    }

    fn play(&mut self, kind: &str, count: u32, frames: u32, timed: u32) -> Result<(f64, Value)> {
        self.export()?.play(Crowd::of(kind, count), frames, timed)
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

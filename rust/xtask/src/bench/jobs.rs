//! Workers who share out jobs by themselves, and a crowd that answers a threat.

use anyhow::Result;
use serde_json::Value;

use super::activity::Activity;
use super::programs::Programs;
use super::table::{Row, Verdict, figure, number, time};
use super::usage::figures_in;
use crate::process;

pub fn rows(programs: &Programs) -> Result<Vec<Row>> {
    let (forest, dense) =
        (run(programs, &["forest", "5000"])?, run(programs, &["forest", "50000"])?);
    let battle = run(programs, &["battle"])?;
    let (ours, greedy) =
        (figure(&forest, "game_seconds")?, figure(&forest, "greedy_game_seconds")?);
    let (seconds, dense_seconds) = (figure(&forest, "seconds")?, figure(&dense, "seconds")?);
    let answer = figure(&battle, "answer_ticks")?;
    Ok(vec![
        Row {
            work: "50 workers clear 500 jobs among 5,000 objects, in game time".into(),
            ours: format!("{} s", number(ours)),
            beside: format!("A greedy central assignment: {} s", number(greedy)),
            verdict: Verdict::AtMostTimes(ours / greedy, 1.25),
            runs: vec![activity("500 jobs among 5,000 objects", &forest)?],
        },
        Row {
            work: "The same among 50,000 objects, in processor time".into(),
            ours: time(dense_seconds),
            beside: format!("5,000 objects: {}", time(seconds)),
            verdict: Verdict::AtMostTimes(dense_seconds / seconds, 2.0),
            runs: vec![activity("500 jobs among 50,000 objects", &dense)?],
        },
        Row {
            work: "The slowest answer to a threat, in a fight of 50 against 50".into(),
            ours: format!("{answer} ticks"),
            beside: String::new(),
            verdict: Verdict::AtMostTicks(answer, 6.0),
            runs: vec![activity("A fight of 50 against 50", &battle)?],
        },
    ])
}

fn activity(played: &str, figures: &Value) -> Result<Activity> {
    Activity::of(played, figures, figure(figures, "days")? * figure(figures, "characters")?)
}

fn run(programs: &Programs, arguments: &[&str]) -> Result<Value> {
    figures_in(&process::read(programs.command("time-jobs")?.args(arguments))?)
}

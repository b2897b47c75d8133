//! Hard goals and big storyworlds, beside easy and small ones.

use anyhow::{Context, Result};
use serde_json::Value;

use super::activity::Activity;
use super::programs::Programs;
use super::table::{Row, Verdict, figure, number, time};
use super::usage::figures_in;
use crate::process;

const TICKS_A_DAY: f64 = 4800.0;

/// A day of a storyworld, on average, or as much of it as there was time for.
struct Day {
    storyworld: &'static str,
    /// Scaled to the whole day.
    seconds: f64,
    worst_tick: f64,
    /// In ticks, until a first step toward the storyworld's own goal.
    wait: f64,
    is_whole: bool,
    activity: Activity,
}

pub fn hard_goals(programs: &Programs) -> Result<Vec<Row>> {
    let names = ["village", "rich", "barn", "hopeless", "crafting", "crown"];
    let [village, rich, barn, hopeless, crafting, crown] = Day::of_each(programs, "play", names)?;
    let [month, hopeless_month] = Day::of_each(programs, "month", ["village", "hopeless"])?;
    let whole_day = |work: &str, day: &Day, village: &Day| Row {
        work: work.into(),
        ours: time(day.seconds),
        beside: format!("The plain village: {}", time(village.seconds)),
        verdict: Verdict::AtMostTimes(day.seconds / village.seconds, 2.0),
        runs: vec![village.activity.clone(), day.activity.clone()],
    };
    let worst_tick = |work: &str, day: &Day, ours| Row {
        work: work.into(),
        ours,
        beside: format!("The plain village: {}", time(village.worst_tick)),
        verdict: Verdict::AtMostTimes(day.worst_tick / village.worst_tick, 2.0),
        runs: vec![village.activity.clone(), day.activity.clone()],
    };
    let added = [&rich, &barn, &hopeless];
    let worst =
        added.into_iter().fold(&rich, |a, b| if b.worst_tick > a.worst_tick { b } else { a });
    // A day that was cut short proves nothing, so it counts as a day of waiting.
    let wait = |day: &Day| if day.is_whole { day.wait } else { TICKS_A_DAY };
    let in_ticks =
        |day: &Day| format!("{}{} ticks", if day.is_whole { "" } else { "at least " }, day.wait);
    Ok(vec![
        worst_tick(
            "The village's worst tick with a hard or hopeless goal added",
            worst,
            listed(&added, |day| time(day.worst_tick)),
        ),
        worst_tick(
            "The worst tick of 10 characters with 200 crafting actions",
            &crafting,
            time(crafting.worst_tick),
        ),
        Row {
            work: "The longest wait from taking up a reachable goal to its first step".into(),
            ours: listed(&[&barn, &crafting], in_ticks),
            beside: String::new(),
            verdict: Verdict::AtMostTicks(wait(&barn).max(wait(&crafting)), 20.0),
            runs: vec![barn.activity.clone(), crafting.activity.clone()],
        },
        whole_day(
            "A day of the village in which everyone also has an impossible goal",
            &crown,
            &village,
        ),
        whole_day(
            "The first day when everyone also has a hopeless goal that cannot be proved so",
            &hopeless,
            &village,
        ),
        whole_day(
            "The mean of 30 days when everyone also has a hopeless goal that cannot be proved so",
            &hopeless_month,
            &month,
        ),
    ])
}

pub fn loading(programs: &Programs) -> Result<Vec<Row>> {
    let (mut ours, mut beside, mut worst) = (vec![], vec![], 0.0_f64);
    for name in ["jobs", "chain"] {
        let figures = run(programs, &["load", name, "300"])?;
        let (small, large) = (figure(&figures, "seconds")?, figure(&figures, "tenfold_seconds")?);
        ours.push(format!("`{name}` {}", time(large)));
        beside.push(format!("`{name}` {}", time(small)));
        worst = worst.max(large / small);
    }
    Ok(vec![Row {
        work: "Loading 3,000 actions".into(),
        ours: ours.join(", "),
        beside: format!("300 actions: {}", beside.join(", ")),
        verdict: Verdict::AtMostTimes(worst, 12.0),
        runs: Vec::new(),
    }])
}

impl Day {
    fn of_each<const N: usize>(
        programs: &Programs,
        length: &str,
        storyworlds: [&'static str; N],
    ) -> Result<[Self; N]> {
        let all = run(programs, &[&[length], &storyworlds[..]].concat())?;
        let days =
            storyworlds.iter().enumerate().map(|(at, name)| Self::of(name, &all["plays"][at]));
        days.collect::<Result<Vec<_>>>()?.try_into().ok().context("a storyworld was not played")
    }

    fn of(storyworld: &'static str, figures: &Value) -> Result<Self> {
        let days = figure(figures, "days")?;
        let played = match days {
            ..1.0 => format!("`{storyworld}`, cut short at {}% of the day", number(days * 100.0)),
            1.0 => format!("A day of `{storyworld}`"),
            _ => format!("{days:.0} days of `{storyworld}`"),
        };
        let activity = Activity::of(played, figures, days * figure(figures, "characters")?)?;
        Ok(Self {
            storyworld,
            seconds: figure(figures, "seconds")? / days,
            worst_tick: figure(figures, "worst_tick_seconds")?,
            wait: figure(figures, "first_step_wait")?,
            is_whole: days >= 1.0,
            activity,
        })
    }
}

fn run(programs: &Programs, arguments: &[&str]) -> Result<Value> {
    figures_in(&process::read(programs.command("time-story")?.args(arguments))?)
}

fn listed(days: &[&Day], show: impl Fn(&Day) -> String) -> String {
    let each: Vec<_> =
        days.iter().map(|day| format!("`{}` {}", day.storyworld, show(day))).collect();
    each.join(", ")
}

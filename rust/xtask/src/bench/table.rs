//! The rows of the table, in Markdown.

use std::fmt;

use anyhow::{Context, Result};
use serde_json::Value;

pub const HEADING: &str =
    "| Work | Wagtongue | Beside | Ratio | Target | Activity |\n|---|---|---|---|---|---|";

/// The village's ticks in a second.
const TICKS_A_SECOND: f64 = 20.0;

pub struct Row {
    pub work: String,
    pub ours: String,
    pub beside: String,
    pub verdict: Verdict,
    pub activity: String,
}

/// A measured figure, and then its target.
pub enum Verdict {
    TimesFaster(f64, f64),
    AtMostTimes(f64, f64),
    AtMostKilobytes(f64, f64),
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ratio, target, is_met) = match self.verdict {
            Verdict::TimesFaster(times, target) => (
                format!("{}× faster", number(times)),
                format!("{}×", grouped(target)),
                times >= target,
            ),
            Verdict::AtMostTimes(times, target) => {
                (format!("{}×", number(times)), format!("at most {target}×"), times <= target)
            }
            Verdict::AtMostKilobytes(size, target) => {
                (format!("{} kB", number(size)), format!("at most {target} kB"), size <= target)
            }
        };
        let Self { work, ours, beside, activity, .. } = self;
        let mark = if is_met { "met" } else { "**missed**" };
        write!(f, "| {work} | {ours} | {beside} | {ratio} | {target}: {mark} | {activity} |")
    }
}

pub fn figure(figures: &Value, name: &str) -> Result<f64> {
    figures[name].as_f64().with_context(|| format!("there is no `{name}` in {figures}"))
}

/// Decisions, plans and rumours for each character and day, and the longest wait to think.
pub fn activity(totals: &Value, character_days: f64) -> Result<String> {
    let daily = |name| figure(totals, name).map(|total| format!("{:.1}", total / character_days));
    let wait = figure(totals, "longest_wait")? / TICKS_A_SECOND;
    Ok(format!(
        "{} / {} / {} / {wait:.1} s",
        daily("decisions")?,
        daily("plans")?,
        daily("rumours")?
    ))
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{} µs", number(seconds * 1e6)),
        ..1.0 => format!("{} ms", number(seconds * 1e3)),
        _ => format!("{} s", number(seconds)),
    }
}

pub fn megabytes(bytes: f64) -> String {
    format!("{} MB", number(bytes / 1e6))
}

/// Three figures at most.
pub fn number(value: f64) -> String {
    match value {
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        _ => {
            let unit = 10_f64.powf(value.log10().floor() - 2.0);
            grouped((value / unit).round() * unit)
        }
    }
}

fn grouped(value: f64) -> String {
    match value {
        1000.0..1e18 => format!("{},{:03}", grouped((value / 1000.0).floor()), value % 1000.0),
        _ => value.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn row(verdict: Verdict) -> String {
        let (work, activity) = ("Plan".into(), String::new());
        Row { work, ours: time(0.000_043_21), beside: time(3.1), verdict, activity }.to_string()
    }

    #[test]
    fn a_row_says_whether_its_target_is_met() {
        assert_eq!(
            row(Verdict::TimesFaster(71_742.6, 20_000.0)),
            "| Plan | 43.2 µs | 3.10 s | 71,700× faster | 20,000×: met |  |"
        );
        assert!(row(Verdict::TimesFaster(1.59, 1.6)).contains("1.59× faster | 1.6×: **missed**"));
        assert!(row(Verdict::AtMostTimes(12.01, 12.0)).contains("at most 12×: **missed**"));
        assert!(row(Verdict::AtMostKilobytes(19.0, 20.0)).contains("19.0 kB | at most 20 kB: met"));
    }
}

//! The rows of the table, in Markdown.

use std::fmt;

use anyhow::{Context, Result};
use serde_json::Value;

use super::activity::Activity;

const HEADING: &str = "| Work | Wagtongue takes | Compared with | Ratio | Target |
|---|---|---|---|---|";

pub struct Row {
    pub work: String,
    pub ours: String,
    pub beside: String,
    pub verdict: Verdict,
    /// The stories that were played for it.
    pub runs: Vec<Activity>,
}

/// A measured figure, and then its target.
pub enum Verdict {
    TimesFaster(f64, f64),
    AtMostTimes(f64, f64),
    AtMostKilobytes(f64, f64),
    AtMostTicks(f64, f64),
}

impl Verdict {
    fn measured(&self) -> f64 {
        let (Self::TimesFaster(it, _)
        | Self::AtMostTimes(it, _)
        | Self::AtMostKilobytes(it, _)
        | Self::AtMostTicks(it, _)) = *self;
        it
    }

    /// How far it falls short of its target. At zero or below, the target is met.
    fn shortfall(&self) -> f64 {
        match *self {
            Self::TimesFaster(times, target) => target - times,
            Self::AtMostTimes(it, target)
            | Self::AtMostKilobytes(it, target)
            | Self::AtMostTicks(it, target) => it - target,
        }
    }
}

impl Row {
    fn line(&self, range: &str) -> String {
        let (unit, target) = match self.verdict {
            Verdict::TimesFaster(_, target) => {
                ("× faster", format!("at least {}×", grouped(target)))
            }
            Verdict::AtMostTimes(_, target) => ("×", format!("at most {target}×")),
            Verdict::AtMostKilobytes(_, target) => (" kB", format!("at most {target} kB")),
            Verdict::AtMostTicks(_, target) => (" ticks", format!("at most {target} ticks")),
        };
        let Self { work, ours, beside, verdict, .. } = self;
        let ratio = format!("{}{unit}{range}", number(verdict.measured()));
        let mark = if verdict.shortfall() <= 0.0 { "met" } else { "**missed**" };
        format!("| {work} | {ours} | {beside} | {ratio} | {target}: {mark} |")
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.line(""))
    }
}

/// Shows each row from the round in which it came in the middle, or the worse of two such rounds.
pub fn of_rounds(rounds: &[Vec<Row>]) -> String {
    let mut table = HEADING.to_owned();
    for index in 0..rounds.first().map_or(0, Vec::len) {
        let mut rows: Vec<_> = rounds.iter().filter_map(|round| round.get(index)).collect();
        rows.sort_by(|one, other| one.verdict.shortfall().total_cmp(&other.verdict.shortfall()));
        let range = match rows[..] {
            [best, .., worst] => {
                let [best, worst] = [best, worst].map(|row| row.verdict.measured());
                format!(" ({} to {})", number(best.min(worst)), number(best.max(worst)))
            }
            _ => String::new(),
        };
        table += &format!("\n{}", rows[rows.len() / 2].line(&range));
    }
    table
}

pub fn figure(figures: &Value, name: &str) -> Result<f64> {
    figures[name].as_f64().with_context(|| format!("there is no `{name}` in {figures}"))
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

    fn planning(verdict: Verdict) -> Row {
        Row {
            work: "Plan".into(),
            ours: time(0.000_043_21),
            beside: time(3.1),
            verdict,
            runs: Vec::new(),
        }
    }

    fn row(verdict: Verdict) -> String {
        planning(verdict).to_string()
    }

    #[test]
    fn rounds_are_judged_by_the_median_and_show_their_range() {
        let table = |ratios: &[f64]| {
            let round = |&ratio: &f64| {
                [Verdict::TimesFaster(ratio, 2.0), Verdict::AtMostTimes(ratio, 2.0)]
                    .map(planning)
                    .into()
            };
            of_rounds(&ratios.iter().map(round).collect::<Vec<_>>())
        };
        assert!(table(&[3.0]).contains("| 3.00× faster | at least 2×: met"));
        assert!(
            table(&[9.0, 1.0, 1.5])
                .contains("| 1.50× faster (1.00 to 9.00) | at least 2×: **missed**")
        );
        assert!(table(&[9.0, 1.0, 1.5]).contains("| 1.50× (1.00 to 9.00) | at most 2×: met"));
        assert_eq!(table(&[1.0, 3.0]).matches("**missed**").count(), 2);
    }

    #[test]
    fn a_row_says_whether_its_target_is_met() {
        assert_eq!(
            row(Verdict::TimesFaster(71_742.6, 20_000.0)),
            "| Plan | 43.2 µs | 3.10 s | 71,700× faster | at least 20,000×: met |"
        );
        assert!(
            row(Verdict::TimesFaster(1.59, 1.6))
                .contains("1.59× faster | at least 1.6×: **missed**")
        );
        assert!(row(Verdict::AtMostTimes(12.01, 12.0)).contains("at most 12×: **missed**"));
        assert!(row(Verdict::AtMostKilobytes(19.0, 20.0)).contains("19.0 kB | at most 20 kB: met"));
        assert!(row(Verdict::AtMostTicks(21.0, 20.0)).contains("at most 20 ticks: **missed**"));
    }
}

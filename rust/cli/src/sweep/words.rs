//! A report as tables of words, for the terminal and for the page.

use std::collections::BTreeMap;
use std::fmt::Write;

use wagtongue_story::{Comparison, Divergence, Report, Setback, Spread, Verdict};

const FIGURES: [(&str, &str); 11] = [
    ("survivors", "alive at the end"),
    ("days", "days that a story lasts"),
    ("trades", "trades"),
    ("failed_plans", "failed plans"),
    ("idle_share", "share of time idle"),
    ("rumour_reach", "people whom a rumour reaches"),
    ("lies", "lies"),
    ("lies_exposed", "share of lies exposed"),
    ("arcs", "arcs"),
    ("quests_done", "quests done"),
    ("punctuality", "share of timetable rows kept on time"),
];

pub const TALLIES: [(&str, &str); 5] = [
    ("endings", "Endings"),
    ("arcs", "Arcs"),
    ("quests_on_offer", "Kinds of quest on offer"),
    ("quests_done", "Kinds of quest done"),
    ("quest_endings", "How quests ended"),
];

/// The terminal shows only so many setbacks.
const MOST_SETBACKS: usize = 10;

/// A heading row, and then the others.
pub type Table = Vec<Vec<String>>;

pub fn number(value: f64) -> String {
    let places = if value.abs() >= 100.0 {
        0
    } else if value.abs() >= 10.0 {
        1
    } else {
        2
    };
    let written = format!("{:.places$}", if value.abs() < 0.005 { 0.0 } else { value });
    if places == 0 { written } else { written.trim_end_matches('0').trim_end_matches('.').into() }
}

fn percent(share: f64) -> String {
    format!("{}%", number(100.0 * share))
}

fn figure_label(name: &str) -> String {
    let known =
        FIGURES.iter().find(|(known, _)| *known == name).map(|(_, label)| label.to_string());
    let spread = || Some(format!("spread of {} (Gini)", name.strip_prefix("spread.")?));
    known.or_else(spread).unwrap_or_else(|| name.replace('_', " "))
}

pub fn headline(report: &Report, days: u64) -> String {
    let count = |count: u64, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let most = if report.by_day { "" } else { "at most " };
    let (runs, days) = (count(report.runs as u64, "run"), count(days, "day"));
    format!("{runs} of {most}{days}, {} distinct", report.distinct_stories)
}

fn row<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(str::to_owned).into()
}

pub fn measures(report: &Report) -> Table {
    let line = |verdict: &Verdict| {
        let range = match (verdict.min.map(number), verdict.max.map(number)) {
            (Some(min), Some(max)) => format!("{min} to {max}"),
            (Some(min), None) => format!("at least {min}"),
            (None, Some(max)) => format!("at most {max}"),
            (None, None) => String::new(),
        };
        let mean = verdict.values.map(|it| number(it.mean)).unwrap_or_default();
        if range.is_empty() {
            return row([&verdict.label, &mean, "", "", "", ""]);
        }
        let seeds: Vec<_> = verdict.seeds_out_of_range.iter().map(u64::to_string).collect();
        let outcome = match (verdict.healthy, seeds.is_empty()) {
            (true, _) => "ok".into(),
            (false, true) => "OUT OF RANGE".into(),
            (false, false) => format!("OUT OF RANGE: see --seed {}", seeds.join(", ")),
        };
        row([
            &verdict.label,
            &mean,
            &range,
            &percent(verdict.share),
            &percent(verdict.required_share),
            &outcome,
        ])
    };
    let heading = row(["Measure", "Mean", "Healthy", "Runs", "Needed", ""]);
    [heading].into_iter().chain(report.measures.iter().map(line)).collect()
}

pub fn figures(report: &Report) -> Table {
    let order =
        |name: &str| FIGURES.iter().position(|(known, _)| *known == name).unwrap_or(usize::MAX);
    let mut figures: Vec<_> = report.figures.iter().collect();
    figures.retain(|(name, it)| {
        (it.max > 0.0 || *name == "survivors") && !(report.by_day && *name == "days")
    });
    figures.sort_by_key(|(name, _)| order(name));
    let line = |(name, it): (&String, &Spread)| {
        [figure_label(name)]
            .into_iter()
            .chain([it.mean, it.deviation, it.min, it.max].map(number))
            .collect()
    };
    [row(["For each run", "Mean", "Deviation", "Least", "Most"])]
        .into_iter()
        .chain(figures.into_iter().map(line))
        .collect()
}

pub fn setbacks(setbacks: &[Setback]) -> Table {
    let line = |it: &Setback| {
        let [count, runs, seed] = [it.count, it.runs, it.seed].map(|number| number.to_string());
        row([it.goal.as_deref().unwrap_or("(none)"), it.kind, &count, &runs, &seed, &it.cause])
    };
    let heading = row(["Goal", "Setback", "Times", "Runs", "First seed", "Cause"]);
    [heading].into_iter().chain(setbacks.iter().map(line)).collect()
}

pub fn differences(comparison: &Comparison) -> Table {
    let changed =
        comparison.differences.iter().filter(|it| it.before != it.after || it.seed_deviation > 0.0);
    let lines = changed.map(|it| {
        let numbers = [it.before, it.after, it.after - it.before, it.seed_deviation].map(number);
        [figure_label(&it.name)]
            .into_iter()
            .chain(numbers)
            .chain([format!("{:.3}", it.p)])
            .collect()
    });
    [row(["For each run", "Before", "After", "Change", "Seed's deviation", "p"])]
        .into_iter()
        .chain(lines)
        .collect()
}

pub fn divergences(comparison: &Comparison) -> Table {
    let line = |who, it: &Divergence| {
        let [setting, seed, p] =
            [it.by_setting, it.by_seed, it.p].map(|value| format!("{value:.3}"));
        row([who, &setting, &seed, &p])
    };
    vec![
        row(["Distance in who does what", "Other setting", "Other seed", "p"]),
        line("the whole cast", &comparison.whole_cast),
        line("those not changed", &comparison.everyone_else),
    ]
}

/// In order of their names where those are numbers, and otherwise the commonest first.
pub fn in_order(counts: &BTreeMap<String, f64>) -> Vec<(&str, f64)> {
    let mut counts: Vec<_> = counts.iter().map(|(name, count)| (name.as_str(), *count)).collect();
    let rank = |(name, count): &(&str, f64)| name.parse::<f64>().unwrap_or(-count);
    counts.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    counts
}

pub fn prose(report: &Report, days: u64) -> String {
    let mut text = format!("{}: {}\n", report.storyworld, headline(report, days));
    text += &aligned(&figures(report));
    let relations =
        report.tallies.keys().filter_map(|it| Some((it.as_str(), it.strip_prefix("relation.")?)));
    for (group, title) in TALLIES.into_iter().chain(relations) {
        let Some(counts) = report.tallies.get(group) else { continue };
        let counts: Vec<_> =
            in_order(counts).iter().map(|(name, count)| format!("{name} ({count})")).collect();
        _ = write!(text, "\n{title}: {}", counts.join(", "));
    }
    if !report.unused_actions.is_empty() {
        _ = write!(
            text,
            "\nActions that none of the cast did: {}",
            report.unused_actions.join(", ")
        );
    }
    text = text.trim_end().to_owned() + "\n";
    if !report.setbacks.is_empty() {
        let (shown, rest) = report.setbacks.split_at(report.setbacks.len().min(MOST_SETBACKS));
        text += &aligned(&setbacks(shown));
        if !rest.is_empty() {
            _ = writeln!(text, "And {} more: see --format json or --html.", rest.len());
        }
    }
    if let Some(comparison) = &report.comparison {
        _ = write!(text, "\nAgainst {}\n", comparison.against);
        text += &(aligned(&differences(comparison)) + &aligned(&divergences(comparison)));
    }
    if !report.measures.is_empty() {
        text += &aligned(&measures(report));
    }
    text
}

fn aligned(table: &Table) -> String {
    // The last column is not padded, as it may hold a long cause.
    let width = |column: usize| match column + 1 == table[0].len() {
        true => 0,
        false => table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0),
    };
    let line = |row: &Vec<String>| {
        let cells: Vec<_> = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!("{cell:0$}", width(column)))
            .collect();
        format!("{}\n", cells.join("  ").trim_end())
    };
    format!("\n{}", table.iter().map(line).collect::<String>())
}

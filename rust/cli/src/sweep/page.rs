//! A report as one HTML page.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use wagtongue_story::{Curve, Report};

use super::chart;
use super::words::{self, TALLIES, Table, in_order};

pub fn page(report: &Report, days: u64) -> Markup {
    let title = format!("Story health: {}", report.storyworld);
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                p {
                    (words::headline(report, days)) ". "
                    @if !report.healthy { span.bad { "A measure is out of range." } }
                    @else if !report.measures.is_empty() { span.good { "Every measure is within its range." } }
                }
                @if !report.measures.is_empty() { (table(&words::measures(report))) }
                @if !report.unused_actions.is_empty() {
                    p { "Actions that none of the cast did: " (report.unused_actions.join(", ")) }
                }
                @if let Some(comparison) = &report.comparison {
                    h2 { "Against " (comparison.against) }
                    p.note { "The rest of this page is of the first setting alone." }
                    (table(&words::divergences(comparison)))
                    (table(&words::differences(comparison)))
                }
                @if !report.setbacks.is_empty() {
                    h2 { "Stalls and failures" }
                    div.scrolls { (table(&words::setbacks(&report.setbacks))) }
                }
                h2 { "Over time" }
                p.note { "A line is the mean, and its band holds the middle eight runs in ten." }
                div.charts { (over_time(report, days)) }
                h2 { "Over all the runs" }
                div.charts { (counts(report)) }
                @if !report.examples.is_empty() {
                    h2 { "Arcs" }
                    div.card { table { @for (arc, told) in &report.examples { tr { th { (arc) } td { (told) } } } } }
                }
                h2 { "Figures" }
                (table(&words::figures(report)))
            }
        }
    }
}

fn table(rows: &Table) -> Markup {
    html! {
        div.card { table {
            tr { @for cell in &rows[0] { th { (cell) } } }
            @for row in &rows[1..] {
                tr { @for cell in row { td.good[cell == "ok"].bad[cell.starts_with("OUT OF RANGE")] { (cell) } } }
            }
        } }
    }
}

fn figure(title: &str, note: &str, chart: Markup) -> Markup {
    html! { figure { figcaption { (title) small { (note) } } (chart) } }
}

fn over_time(report: &Report, days: u64) -> Markup {
    let last_day = format!("day {days}");
    let (ends, rate) = if report.by_day {
        (["start", &last_day], "each day")
    } else {
        (["start", "end"], "so far")
    };
    let named = |names: &[(&'static str, &str)]| -> Vec<(&str, &Curve)> {
        names.iter().filter_map(|(label, name)| Some((*label, report.curves.get(*name)?))).collect()
    };
    let goods =
        report.curves.iter().filter_map(|(name, it)| Some((name.strip_prefix("spread.")?, it)));
    let mut charts = vec![
        ("Survival", "characters alive".into(), named(&[("alive", "survivors")])),
        ("Trade", format!("agreed exchanges of goods, {rate}"), named(&[("trades", "trades")])),
        (
            "Spread of wealth",
            "0 when all have the same, 1 when one has it all".into(),
            goods.collect(),
        ),
        (
            "Failed plans",
            format!("failures, refusals and goals with no plan, {rate}"),
            named(&[("failed", "failed_plans")]),
        ),
        (
            "Idle time",
            "share of the time with no step, or an idle one".into(),
            named(&[("idle", "idle_share")]),
        ),
        ("Lies", rate.into(), named(&[("told", "lies"), ("exposed", "lies_exposed")])),
    ];
    charts.retain(|(.., curves)| {
        curves.iter().flat_map(|(_, curve)| curve.iter()).any(|it| it.max > 0.0)
    });
    charts.extend(report.measures.iter().filter_map(|measure| {
        let curve = report.curves.get(&format!("measure.{}", measure.name))?;
        Some((&measure.label[..], "the storyworld's own measure".into(), vec![("", curve)]))
    }));
    html! { @for (title, note, curves) in &charts { (figure(title, note, chart::lines(curves, ends))) } }
}

fn counts(report: &Report) -> Markup {
    let repeats = (report.runs - report.distinct_stories) as f64;
    html! {
        @for (name, counts) in report.tallies.iter().filter_map(|(name, it)| Some((name.strip_prefix("relation.")?, it))) {
            (figure(name, "pairs of the living at each value, at the end", chart::columns(&in_order(counts))))
        }
        @if let Some(counts) = report.tallies.get("rumour_reach") {
            (figure("Reach of rumours", "events, by how many came to hear of them", chart::columns(&in_order(counts))))
        }
        @for (group, title) in TALLIES {
            @if let Some(counts) = report.tallies.get(group) { (figure(title, "", chart::bars(&in_order(counts)))) }
        }
        (figure("Distinct stories", "by who did what to whom, in order", chart::bars(&[("distinct", report.distinct_stories as f64), ("repeats", repeats)])))
    }
}

//! Saving and loading a crowd, beside the release that wrote format 1.

use std::fs;

use anyhow::Result;
use serde_json::Value;

use super::programs::Programs;
use super::release::{self, COMMIT};
use super::table::{Row, Verdict, figure, megabytes, time};
use super::usage::figures_in;
use crate::checkout::Checkout;
use crate::process;

const PROGRAM: &str = "time-saves";

pub fn rows(checkout: &Checkout, programs: &Programs) -> Result<Vec<Row>> {
    let (released, mut rows) = (build_release(checkout)?, Vec::new());
    for (population, cast) in [(1000, "1,000"), (10_000, "10,000")] {
        let measure = |programs: &Programs| -> Result<Value> {
            figures_in(&process::read(programs.command(PROGRAM)?.arg(population.to_string()))?)
        };
        let (now, then) = (measure(programs)?, measure(&released)?);
        let file = megabytes(figure(&now, "file_bytes")?);
        let mut add = |work, ours, beside, verdict| {
            rows.push(Row { work, ours, beside, verdict, runs: Vec::new() });
        };
        let running = figure(&now, "running_bytes")?;
        let peak = figure(&now, "save_bytes")?.max(figure(&now, "load_bytes")?);
        add(
            format!("Peak heap while saving or loading {cast} characters"),
            megabytes(peak),
            format!("The running world: {}", megabytes(running)),
            Verdict::AtMostTimes(peak / running, 2.0),
        );
        for (work, name) in [("Saving", "save_seconds"), ("Loading", "load_seconds")] {
            let (ours, theirs) = (figure(&now, name)?, figure(&then, name)?);
            let beside = format!("Commit {COMMIT}: {}", time(theirs));
            add(
                format!("{work} {cast} characters, in a file of {file}"),
                time(ours),
                beside,
                Verdict::TimesFaster(theirs / ours, 10.0),
            );
        }
        let (pause, whole) = (figure(&now, "snapshot_seconds")?, figure(&now, "save_seconds")?);
        add(
            format!("The main thread's pause for an autosave of {cast} characters"),
            time(pause),
            format!("A whole save: {}", time(whole)),
            Verdict::AtMostTimes(pause / whole, 0.1),
        );
    }
    Ok(rows)
}

/// Builds today's measuring program in a copy of the release.
fn build_release(checkout: &Checkout) -> Result<Programs> {
    let folder = release::folder(checkout)?;
    let source = format!("rust/bench/src/bin/{PROGRAM}.rs");
    fs::copy(checkout.root().join(&source), folder.join(&source))?;
    Programs::build_in(checkout, &folder, "wagtongue-bench", PROGRAM)
}

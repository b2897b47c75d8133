//! A crowd that goes in and out of doors, beside the open village.

use anyhow::{Result, ensure};

use super::activity::Activity;
use super::programs::Programs;
use super::table::{Row, Verdict, figure, time};
use super::usage::figures_in;
use crate::process;

const CAST: f64 = 1000.0;

pub fn rows(programs: &Programs) -> Result<Vec<Row>> {
    let mut program = programs.command("time-story")?;
    let figures = figures_in(&process::read(program.args(["zones", &CAST.to_string()]))?)?;
    let (zones, crossings) = (figure(&figures, "zones")?, figure(&figures, "crossings")?);
    ensure!(zones >= 200.0 && crossings >= CAST, "{crossings} came or went, in {zones} zones");
    let (open, zoned) =
        (figure(&figures["open"], "seconds")?, figure(&figures["zoned"], "seconds")?);
    Ok(vec![Row {
        work: format!("A day of 1,000 characters in {zones} zones"),
        ours: time(zoned),
        beside: format!("The open village: {}", time(open)),
        verdict: Verdict::AtMostTimes(zoned / open, 1.3),
        runs: vec![
            Activity::of("1,000 characters in the open", &figures["open"], CAST)?,
            Activity::of("1,000 characters in zones", &figures["zoned"], CAST)?,
        ],
    }])
}

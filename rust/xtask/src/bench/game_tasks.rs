//! Game-sized tasks, beside dogoap.

use anyhow::{Result, ensure};

use super::programs::Programs;
use super::table::{Row, Verdict, figure, time};
use super::usage::figures_in;
use crate::checkout::Checkout;
use crate::process;

/// Each task, its optimal cost, and how many times faster than dogoap it should be solved, analysis
/// included.
const TASKS: [(&str, Option<u64>, f64); 4] = [
    ("soldier", Some(4), 25.0),
    ("village", Some(10), 1000.0),
    ("town", Some(20), 20_000.0),
    ("unsolvable", None, 20_000.0),
];

pub fn rows(checkout: &Checkout, programs: &Programs) -> Result<Vec<Row>> {
    let peers = Programs::build_dogoap(checkout)?;
    let row = |(task, cost, target): (&str, Option<u64>, f64)| {
        let file = checkout.root().join(format!("rust/plan/tests/planning/fixtures/{task}.txt"));
        let ours = figures_in(&process::read(programs.command("time-planning")?.arg(&file))?)?;
        let theirs = figures_in(&process::read(peers.command("time-dogoap")?.arg(&file))?)?;
        ensure!(
            ours["cost"].as_u64() == cost,
            "{task}: the optimal cost is {cost:?}, but got {ours}"
        );
        let (whole, search) = (figure(&ours, "seconds")?, figure(&ours, "search_seconds")?);
        let peer = figure(&theirs, "seconds")?;
        let beside = format!("dogoap: {}", time(peer));
        Ok(match cost {
            Some(cost) => Row {
                work: format!(
                    "Analysing `{task}` and searching {} nodes for its cheapest plan, which costs {cost}",
                    ours["nodes"]
                ),
                ours: format!("{}, of which the search is {}", time(whole), time(search)),
                beside,
                verdict: Verdict::TimesFaster(peer / whole, target),
                runs: Vec::new(),
            },
            None => Row {
                work: format!("Showing that `{task}` has no plan"),
                ours: format!("{} with analysis", time(whole)),
                beside,
                verdict: Verdict::TimesFaster(peer / whole, target),
                runs: Vec::new(),
            },
        })
    };
    TASKS.into_iter().map(row).collect()
}

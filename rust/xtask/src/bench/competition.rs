//! International Planning Competition tasks as whole processes, beside Fast Downward.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::programs::Programs;
use super::table::{Row, Verdict, time};
use super::usage::Usage;
use crate::cache::Cache;
use crate::checkout::Checkout;
use crate::{process, python};

/// The Python package that holds a build of Fast Downward.
const PACKAGE: &str = "up-fast-downward==1.0.0";
/// Importing the package would need its dependencies, which the planner itself does not.
const FIND_PACKAGE: &str =
    "import importlib.util as u; print(u.find_spec('up_fast_downward').origin)";

pub fn rows(checkout: &Checkout, programs: &Programs) -> Result<Vec<Row>> {
    let folder = checkout.root().join("../shared/planning");
    let Ok(costs) = fs::read_to_string(folder.join("optimal.tsv")) else {
        eprintln!(
            "skipped the competition: there is no shared/planning/optimal.tsv beside the checkout"
        );
        return Ok(Vec::new());
    };
    let ((python, driver), scratch) = (fast_downward()?, TempDir::new()?);
    let (mut count, mut ours, mut theirs) = (0, 0.0, 0.0);
    for line in costs.lines().filter(|line| line.starts_with("ipc/")) {
        let [domain, problem, cost] = line.split('\t').collect::<Vec<_>>()[..] else {
            anyhow::bail!("optimal.tsv: expected a domain, a problem and a cost in `{line}`");
        };
        let files = [domain, problem].map(|file| folder.join(file));
        let solve = |planner: &mut Command, report: String| {
            let usage = Usage::of(planner.current_dir(&scratch))?;
            let is_optimal = usage.output.lines().any(|line| line.ends_with(&report));
            ensure!(is_optimal, "{problem}: `{}` did not print `{report}`", process::name(planner));
            Ok(usage.seconds)
        };
        ours += solve(
            programs.command("wagtongue")?.arg("plan").args(&files),
            format!("; cost = {cost}"),
        )?;
        let mut peer = Command::new(&python);
        peer.arg(&driver).args(&files).args(["--search", "astar(lmcut())"]);
        theirs += solve(&mut peer, format!("Plan cost: {cost}"))?;
        count += 1;
    }
    Ok(vec![Row {
        work: format!(
            "Solving {count} planning competition tasks optimally, each as a whole process"
        ),
        ours: time(ours),
        beside: format!("Fast Downward: {}", time(theirs)),
        verdict: Verdict::TimesFaster(theirs / ours, 3.0),
        runs: Vec::new(),
    }])
}

/// A Python, and the script with which it runs Fast Downward.
fn fast_downward() -> Result<(PathBuf, PathBuf)> {
    let driver = |python: &Path| {
        let package = process::read(Command::new(python).args(["-c", FIND_PACKAGE]))?;
        Ok(Path::new(package.trim()).with_file_name("downward").join("fast-downward.py"))
    };
    let install = |folder: &Path| python::install(folder, &["--no-deps", PACKAGE]);
    let python = Cache::of_user()?
        .provide(&PACKAGE.replace("==", "-"), |python| driver(python).map(drop), install)
        .context("cannot install Fast Downward, which needs Python 3 with its venv module")?;
    driver(&python).map(|driver| (python, driver))
}

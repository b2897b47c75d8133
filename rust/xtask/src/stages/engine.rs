//! The stages that run inside Godot. Its exit status proves little, so its output is read too.

use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::godot::{Need, log};
use crate::project::Project;
use crate::watch::{Transcript, Watch};

const TYPE_CHECK_SECONDS: u64 = 5 * 60;
/// A last resort: the runner times each test itself.
const TEST_SECONDS: u64 = 30 * 60;
/// The latest that the `gdextension-api` crate has.
const NEWEST_API: &str = "4.7";
/// The runner's first line. From there to its last, it judges errors itself.
const OPENING: &str = "Running the tests in ";

pub fn check_types(checkout: &Checkout, filter: Option<&str>) -> Result<()> {
    check_project_types(
        checkout,
        &Project::prepare(checkout, Need::TESTING, Profile::Debug)?,
        filter,
    )
}

pub fn check_project_types(
    checkout: &Checkout,
    project: &Project,
    filter: Option<&str>,
) -> Result<()> {
    let run =
        run_script(&mut project.headless_godot(), "check_types.gd", filter, TYPE_CHECK_SECONDS)?;
    log::forbid(&run.lines, log::is_complaint)?;
    run.require_success()?;
    let last_line = run.lines.last().map_or("", String::as_str);
    ensure!(last_line.ends_with(" scripts checked"), "the type check did not reach its end");
    match &project.import_error {
        Some(line) => bail!("while importing, the editor printed `{line}`"),
        None => check_oldest_api(checkout, project, filter),
    }
}

/// The Godot that runs here is newer than the oldest that is promised.
fn check_oldest_api(checkout: &Checkout, project: &Project, filter: Option<&str>) -> Result<()> {
    let apis = cargo::source_of(checkout, "gdextension-api")?.join("src");
    let mut godot = project.headless_godot();
    godot.args(["--script", "res://tests/runner/check_api.gd", "--"]);
    for version in [Need::RUNNING.version.to_string(), NEWEST_API.into()] {
        godot.arg(apis.join(version).join("extension_api.json"));
    }
    let run = Watch::for_seconds(TYPE_CHECK_SECONDS).silently().run(godot.args(filter))?;
    let faults: Vec<_> = run.lines.iter().filter_map(|line| line.strip_prefix("FAULT ")).collect();
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    run.require_success()?;
    let closing = run.lines.iter().find(|line| line.ends_with(" scripts checked"));
    let closing = closing.context("the check of the oldest API did not reach its end")?;
    println!("{closing} against Godot {}", Need::RUNNING.version);
    Ok(())
}

pub fn test(checkout: &Checkout, filter: Option<&str>) -> Result<()> {
    test_project(&Project::prepare(checkout, Need::TESTING, Profile::Debug)?, filter)
}

pub fn test_project(project: &Project, filter: Option<&str>) -> Result<()> {
    test_with(&mut project.headless_godot(), filter)
}

/// Runs the tests of the project that a command opens.
pub fn test_with(godot: &mut Command, filter: Option<&str>) -> Result<()> {
    let run = run_script(godot, "run_tests.gd", filter, TEST_SECONDS)?;
    match (judge(&run.lines), run.require_success()) {
        (Err(report), Err(exit)) => bail!("{report:#}; {exit}"),
        (report, exit) => report.and(exit),
    }
}

fn run_script(
    godot: &mut Command,
    script: &str,
    filter: Option<&str>,
    seconds: u64,
) -> Result<Transcript> {
    godot.args(["--script", &format!("res://tests/runner/{script}"), "--"]).args(filter);
    Watch::for_seconds(seconds).run(godot)
}

fn judge(lines: &[String]) -> Result<()> {
    let opening = lines.iter().position(|line| line.starts_with(OPENING));
    log::forbid(&lines[..opening.unwrap_or(lines.len())], log::is_complaint)
        .context("before the first test")?;
    let (closing, (passed, failed)) = lines
        .iter()
        .enumerate()
        .rev()
        .find_map(|(index, line)| Some((index, counts(line)?)))
        .context("the runner never printed `N passed, N failed`")?;
    ensure!(failed == 0, "{failed} of {} tests failed", passed + failed);
    ensure!(passed > 0, "no test ran");
    // Leaks are reported in many wordings, so nothing at all may follow.
    log::forbid(&lines[closing + 1..], |line| !line.is_empty()).context("after the last test")
}

fn counts(line: &str) -> Option<(u32, u32)> {
    let (passed, failed) = line.strip_suffix(" failed")?.split_once(" passed, ")?;
    Some((passed.parse().ok()?, failed.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(before: &str, after: &str) -> Result<()> {
        let output = format!("{before}\n{OPENING}res://tests\n{after}");
        judge(&output.lines().map(String::from).collect::<Vec<_>>())
    }

    #[test]
    fn errors_that_the_runner_accepted_do_not_fail_a_run() {
        verdict("Godot Engine", "ERROR: expected by a test\n2 passed, 0 failed\n").unwrap();
    }

    #[test]
    fn a_run_fails_unless_it_opens_and_closes_cleanly() {
        for (before, after, complaint) in [
            ("", "1 passed, 1 failed", "1 of 2 tests failed"),
            ("", "0 passed, 0 failed", "no test ran"),
            ("", "ok a.gd::test_a", "never printed"),
            ("", "1 passed, 0 failed\nWARNING: ObjectDB instances leaked at exit", "leaked"),
            ("ERROR: Can't open dynamic library", "1 passed, 0 failed", "dynamic library"),
        ] {
            let error = format!("{:#}", verdict(before, after).unwrap_err());
            assert!(error.contains(complaint), "{error}");
        }
    }
}

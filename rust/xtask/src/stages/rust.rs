//! The stages that check Rust code.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::cargo::{self, EXTENSION, SPEECH, SPEECH_MANIFEST};
use crate::checkout::Checkout;
use crate::process;
use crate::watch::Watch;

/// The whole workspace, in two halves. Cargo merges the features of packages that it builds
/// together, so a plain `--workspace` would compile the slow `godot` crate a second time, with
/// dependencies that differ slightly from those of the extension's own build.
const WORKSPACE: [&[&str]; 2] = [&["--workspace", "--exclude", EXTENSION], &["-p", EXTENSION]];
const TEST_SECONDS: u64 = 45 * 60;

pub fn check_format(checkout: &Checkout, package: Option<&str>) -> Result<()> {
    cargo::require_component(checkout, "fmt", "rustfmt")?;
    let format = |packages: &[&str]| {
        process::run(cargo::command(checkout).args(["fmt", "--check"]).args(packages))
    };
    match package {
        Some(SPEECH) => format(&[SPEECH_MANIFEST]),
        Some(package) => format(&["-p", package]),
        None => format(&["--all"]).and(format(&[SPEECH_MANIFEST])),
    }
}

pub fn lint(checkout: &Checkout, package: Option<&str>) -> Result<()> {
    cargo::require_component(checkout, "clippy", "clippy")?;
    let clippy = |packages: &[&str]| {
        let mut cargo = cargo::command(checkout);
        cargo.args(["clippy", "--all-targets"]).args(packages).args(["--", "--deny", "warnings"]);
        process::run(&mut cargo)
    };
    match package {
        Some(SPEECH) => clippy(&[SPEECH_MANIFEST]),
        Some(package) => clippy(&["-p", package]),
        None => WORKSPACE.into_iter().try_for_each(clippy).and(clippy(&[SPEECH_MANIFEST])),
    }
}

pub fn test(checkout: &Checkout, filter: Option<&str>) -> Result<()> {
    let mut passed = 0;
    // The ignored tests are those that read others' files, which are kept outside the project.
    // The fifty villages are a long sweep, run by name.
    let outside = ["--include-ignored", "--skip", "so_it_is_in_fifty_villages"];
    let ignored = if checkout.root().join("../shared").is_dir() { &outside[..] } else { &[] };
    for packages in WORKSPACE {
        let mut cargo = cargo::command(checkout);
        cargo.args(["test", "--no-fail-fast"]).args(packages).arg("--").args(filter).args(ignored);
        passed += count_tests(&mut cargo)?;
    }
    ensure!(passed > 0, "no Rust test ran");
    Ok(())
}

/// Runs a `cargo test`, which must succeed, and says how many passed.
pub fn count_tests(cargo: &mut Command) -> Result<u32> {
    let run = Watch::for_seconds(TEST_SECONDS).run(cargo)?;
    run.require_success()?;
    Ok(run.lines.iter().filter_map(|line| count_passed(line)).sum())
}

/// The tests of the samples write them first when asked, so the two cannot disagree.
pub fn write_sample_saves(checkout: &Checkout, replace: bool) -> Result<()> {
    let mut cargo = cargo::command(checkout);
    cargo.env("WAGTONGUE_SAMPLE_SAVES", if replace { "replace" } else { "write" });
    process::run(cargo.arg("test").args(WORKSPACE[0]).args(["--test", "story", "sample_saves"]))
}

fn count_passed(line: &str) -> Option<u32> {
    line.strip_prefix("test result: ok. ")?.split_once(" passed")?.0.parse().ok()
}

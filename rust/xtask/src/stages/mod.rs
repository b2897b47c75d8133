//! The stages of `cargo xtask test`.

mod engine;
mod gdscript;
mod package;
mod rust;

use std::fmt;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::ValueEnum;

pub use engine::{
    check_project_types, test_project as test_in_engine, test_with as test_in_engine_with,
};
pub use rust::{count_tests as count_rust_tests, write_sample_saves};

use crate::checkout::Checkout;

/// One kind of check. A full run takes them in this order.
#[derive(Clone, Copy, ValueEnum)]
pub enum Stage {
    /// Rust formatting
    Rustfmt,
    /// Rust lints, with warnings denied
    Clippy,
    /// The Rust tests
    Rust,
    /// GDScript formatting
    Gdformat,
    /// GDScript lints
    Gdlint,
    /// Godot's type check of the addon, demo and example scripts
    Types,
    /// The tests that run inside Godot
    Engine,
    /// A game made from the package, run and exported
    Package,
}

/// Runs one stage or all of them. A failure does not stop later stages, so one run shows all.
pub fn run(checkout: &Checkout, only: Option<Stage>, filter: Option<&str>) -> Result<()> {
    let stages = if only.is_some() { only.as_slice() } else { Stage::value_variants() };
    let mut failures = Vec::new();
    for stage in stages {
        eprintln!("==> {stage}");
        let started = Instant::now();
        let outcome = stage.run(checkout, filter);
        let verdict = if outcome.is_ok() { "passed" } else { "FAILED" };
        eprintln!("==> {stage} {verdict} in {:.1} s\n", started.elapsed().as_secs_f32());
        failures.extend(outcome.err().map(|error| format!("  {stage}: {error:#}")));
    }
    ensure!(failures.is_empty(), "these stages failed:\n{}", failures.join("\n"));
    Ok(())
}

impl Stage {
    fn run(self, checkout: &Checkout, filter: Option<&str>) -> Result<()> {
        match self {
            Self::Rustfmt => rust::check_format(checkout, filter),
            Self::Clippy => rust::lint(checkout, filter),
            Self::Rust => rust::test(checkout, filter),
            Self::Gdformat => gdscript::check_format(checkout, filter),
            Self::Gdlint => gdscript::lint(checkout, filter),
            Self::Types => engine::check_types(checkout, filter),
            Self::Engine => engine::test(checkout, filter),
            Self::Package => package::test(checkout, filter),
        }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

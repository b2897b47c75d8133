//! Runs libFuzzer on one of the readers, with a stable compiler.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result};

use crate::checkout::Checkout;
use crate::{cargo, process};

pub const READERS: [&str; 5] = ["expression", "xml", "pddl", "save", "forged-save"];

/// What cargo-fuzz passes, less the sanitizer, which needs a nightly compiler and unsafe code to
/// look at.
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares --cfg fuzzing";

/// An input that panics or hangs is written to where the Rust tests replay it.
pub fn run(checkout: &Checkout, reader: &str, seconds: u32) -> Result<()> {
    let folder = checkout.root().join("fuzz");
    let corpus = folder.join("corpus").join(reader);
    fs::create_dir_all(&corpus)?;
    // Naming the target keeps the flags away from build scripts.
    let host = process::read(Command::new("rustc").args(["--print", "host-tuple"]))?;
    let found = checkout.root().join("rust/story/tests/found").join(format!("{reader}-"));
    let mut cargo = cargo::command(checkout);
    cargo
        .current_dir(folder)
        .env("RUSTFLAGS", COVERAGE)
        .env("READER", reader)
        .env("CORPUS", &corpus);
    cargo.args(["run", "--profile=fuzz", "--target", host.trim(), "--"]).arg(&corpus);
    cargo.args([
        format!("-max_total_time={seconds}"),
        format!("-artifact_prefix={}", found.display()),
    ]);
    process::run(cargo.args(["-timeout=20", "-max_len=65536", "-print_final_stats=1"]))
        .context("if it wrote an input into rust/story/tests/found, mend the fault and commit both")
}

//! Builds the programs that are measured.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::release;
use crate::checkout::Checkout;
use crate::{cargo, process};

const PACKAGES: [&str; 4] = ["--package", "wagtongue-cli", "--package", "wagtongue-bench"];

pub struct Programs(Vec<PathBuf>);

impl Programs {
    pub fn build(checkout: &Checkout) -> Result<Self> {
        Self::build_with(checkout, &PACKAGES)
    }

    /// Names the same packages, so that the two builds share their libraries.
    pub fn build_only(checkout: &Checkout, program: &str) -> Result<Self> {
        Self::build_with(checkout, &[&PACKAGES[..], &["--bin", program]].concat())
    }

    pub fn build_dogoap(checkout: &Checkout) -> Result<Self> {
        Self::build_with(checkout, &["--locked", "--manifest-path", "rust/bench/dogoap/Cargo.toml"])
    }

    /// Builds one program of another copy of the project, in that copy's own build folder.
    pub fn build_in(
        checkout: &Checkout,
        copy: &Path,
        package: &str,
        program: &str,
    ) -> Result<Self> {
        let [manifest, target] = release::cargo_options(copy);
        Self::build_with(checkout, &[&manifest, &target, "--package", package, "--bin", program])
    }

    fn build_with(checkout: &Checkout, options: &[&str]) -> Result<Self> {
        let mut cargo = cargo::command(checkout);
        cargo
            .args(["build", "--release", "--message-format=json-render-diagnostics"])
            .args(options);
        let output = cargo
            .stderr(Stdio::inherit())
            .output()
            .with_context(|| process::cannot_start(&cargo))?;
        ensure!(output.status.success(), "the benchmarks do not compile");
        let program =
            |line| Some(serde_json::from_str::<Value>(line).ok()?["executable"].as_str()?.into());
        Ok(Self(String::from_utf8_lossy(&output.stdout).lines().filter_map(program).collect()))
    }

    pub fn command(&self, name: &str) -> Result<Command> {
        let path = self.0.iter().find(|path| path.file_stem().is_some_and(|stem| stem == name));
        path.map(Command::new).with_context(|| format!("Cargo built no `{name}`"))
    }
}

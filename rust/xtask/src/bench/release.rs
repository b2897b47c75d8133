//! The released commit that some rows are measured beside.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::checkout::Checkout;
use crate::process;

pub const COMMIT: &str = "2c35592";

/// The village as it then was, in its copy of the project.
pub fn village(folder: &Path) -> PathBuf {
    folder.join("addons/wagtongue/storyworlds/village/village.xml")
}

/// The options that have Cargo build that copy, in a build folder of its own.
pub fn cargo_options(folder: &Path) -> [String; 2] {
    [("manifest-path", "Cargo.toml"), ("target-dir", "target")]
        .map(|(option, name)| format!("--{option}={}", folder.join(name).display()))
}

/// A copy of the project as it then was, in the build folder.
pub fn folder(checkout: &Checkout) -> Result<PathBuf> {
    let folder = checkout.root().join("target").join(format!("release-{COMMIT}"));
    let git = || {
        let mut git = Command::new("git");
        git.current_dir(checkout.root());
        git
    };
    if !folder.join("Cargo.toml").exists() {
        process::run(git().args(["clone", "--quiet", "--no-checkout", "."]).arg(&folder))?;
        process::run(git().current_dir(&folder).args(["checkout", "--quiet", COMMIT]))
            .context("this row needs the repository's whole history")?;
    }
    Ok(folder)
}

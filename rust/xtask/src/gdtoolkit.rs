//! Provides gdformat and gdlint, in a Python environment in the cache.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::{process, python};

/// Pinned, because each version formats a little differently.
const VERSION: &str = "4.5.0";

/// A command that runs `gdformat` or `gdlint`.
pub fn command(tool: &str) -> Result<Command> {
    let beside = |python: &Path| Command::new(python.with_file_name(tool));
    let check = |python: &Path| process::read(beside(python).arg("--version")).map(drop);
    let install = |folder: &Path| python::install(folder, &[&format!("gdtoolkit=={VERSION}")]);
    let python = Cache::of_user()?
        .provide(&format!("gdtoolkit-{VERSION}"), check, install)
        .context("cannot install gdtoolkit, which needs Python 3 with its venv module")?;
    Ok(beside(&python))
}

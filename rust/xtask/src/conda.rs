//! Installs tools from conda-forge into the cache.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::process;

/// The `bin` folder of an environment that holds `packages`, and in which `program` runs.
pub fn provide(name: &str, packages: &[&str], program: &str) -> Result<PathBuf> {
    let check = |tool: &Path| process::read(Command::new(tool).arg("--version")).map(drop);
    let tool = Cache::of_user()?
        .provide(name, check, |folder| {
            create(folder, packages).map(|()| Path::new("bin").join(program))
        })
        .with_context(|| format!("cannot install {}", packages.join(", ")))?;
    Ok(tool.with_file_name(""))
}

fn create(folder: &Path, packages: &[&str]) -> Result<()> {
    let installer = ["micromamba", "mamba", "conda"]
        .into_iter()
        .find(|name| process::read(Command::new(name).arg("--version")).is_ok())
        .context(
            "there is no micromamba, mamba or conda on the PATH; micromamba is one file and needs \
             no root: see https://mamba.readthedocs.io",
        )?;
    // An installer may refuse a folder that exists and is not yet an environment.
    std::fs::remove_dir(folder)?;
    let mut create = Command::new(installer);
    create.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]);
    process::read(create.arg("--prefix").arg(folder).args(packages)).map(drop)
}

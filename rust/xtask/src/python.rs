//! Makes Python environments for the tools that need one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::apt::Debian;
use crate::process;

const PYTHON_IN_ENVIRONMENT: &str = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };

/// Makes an environment in a folder, has pip install into it, and gives the path of its Python there.
pub fn install(folder: &Path, wanted: &[&str]) -> Result<PathBuf> {
    let system_python = ["python3", "python", "py"]
        .into_iter()
        .find(|name| process::read(Command::new(name).args(["-c", "import venv"])).is_ok())
        .context("there is no python3, python or py on the PATH")?;
    let make_environment = |options: &[&str]| {
        process::read(Command::new(system_python).args(["-m", "venv"]).args(options).arg(folder))
    };

    let mut pip = Command::new(folder.join(PYTHON_IN_ENVIRONMENT));
    let scratch = TempDir::new()?;
    match (make_environment(&[]), Debian::detect()) {
        (Ok(_), _) => pip.args(["-m", "pip"]),
        // Debian's Python puts pip into an environment only once root has installed python3-venv.
        (Err(_), Some(debian)) => {
            make_environment(&["--without-pip"])?;
            pip.arg(borrow_pip(&debian, scratch.path())?)
        }
        (Err(error), None) => return Err(error),
    };
    process::read(pip.args(["install", "--quiet"]).args(wanted))?;
    Ok(PYTHON_IN_ENVIRONMENT.into())
}

/// Returns a path that Python can run as pip: the package inside pip's own wheel.
fn borrow_pip(debian: &Debian, scratch: &Path) -> Result<PathBuf> {
    debian.unpack(&debian.codename, &["python3-pip-whl"], scratch)?;
    let wheel = fs::read_dir(scratch.join("usr/share/python-wheels"))?
        .flatten()
        .find(|wheel| wheel.file_name().to_string_lossy().starts_with("pip-"))
        .context("python3-pip-whl holds no wheel of pip")?;
    Ok(wheel.path().join("pip"))
}

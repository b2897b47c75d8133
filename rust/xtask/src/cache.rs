//! The per-user folder into which missing tools are installed.

use std::path::{Path, PathBuf};
use std::{env, fs, path};

use anyhow::{Context, Result};

use crate::files;

/// Written last, with the tool's path inside its folder. Without it a folder holds only the
/// remains of an interrupted install. Renaming a finished folder into place would not do, because
/// patched programs and Python environments record where they were made.
const RECEIPT: &str = "installed";

pub struct Cache {
    root: PathBuf,
}

impl Cache {
    /// `$WAGTONGUE_CACHE`, or `wagtongue` in the user's cache folder.
    pub fn of_user() -> Result<Self> {
        let root = match env::var_os("WAGTONGUE_CACHE").filter(|folder| !folder.is_empty()) {
            Some(folder) => path::absolute(folder)?,
            None => dirs::cache_dir()
                .context("this user has no cache folder; set WAGTONGUE_CACHE")?
                .join("wagtongue"),
        };
        Ok(Self::at(root))
    }

    pub fn at(root: PathBuf) -> Self {
        Self { root }
    }

    /// Returns the path of a tool that passes `check`, installing it first if need be. `install`
    /// fills an empty folder and returns the tool's path relative to it.
    pub fn provide(
        &self,
        name: &str,
        check: impl Fn(&Path) -> Result<()>,
        install: impl FnOnce(&Path) -> Result<PathBuf>,
    ) -> Result<PathBuf> {
        let folder = self.root.join(name);
        let receipt = folder.join(RECEIPT);
        let _lock = files::lock(&self.root.join(format!("{name}.lock")))?;
        if let Ok(relative) = fs::read_to_string(&receipt) {
            let tool = folder.join(relative);
            match check(&tool) {
                Ok(()) => return Ok(tool),
                Err(error) => eprintln!("The cached {name} is unusable: {error:#}"),
            }
            fs::remove_file(&receipt).with_context(|| files::cannot("remove", &receipt))?;
        }

        eprintln!("Installing {name} into {}", folder.display());
        if folder.exists() {
            fs::remove_dir_all(&folder).with_context(|| files::cannot("clear", &folder))?;
        }
        fs::create_dir(&folder).with_context(|| files::cannot("create", &folder))?;
        let relative = install(&folder)?;
        let tool = folder.join(&relative);
        check(&tool).with_context(|| format!("the newly installed {name} is unusable"))?;
        files::write_if_changed(&receipt, relative.to_string_lossy().as_bytes())?;
        Ok(tool)
    }
}

#[cfg(test)]
mod tests {
    use anyhow::{bail, ensure};
    use tempfile::TempDir;

    use super::*;

    fn exists(tool: &Path) -> Result<()> {
        ensure!(tool.exists(), "missing");
        Ok(())
    }

    fn install(folder: &Path) -> Result<PathBuf> {
        fs::write(folder.join("program"), "whole")?;
        Ok("program".into())
    }

    #[test]
    fn a_tool_is_installed_once() {
        let root = TempDir::new().unwrap();
        let cache = Cache::at(root.path().into());
        let first = cache.provide("tool", exists, install).unwrap();
        let second = cache.provide("tool", exists, |_| bail!("installed twice")).unwrap();
        assert_eq!(first, second);
    }

    #[test]
    fn an_interrupted_install_is_cleared_and_done_again() {
        let root = TempDir::new().unwrap();
        let cache = Cache::at(root.path().into());
        let interrupted = cache.provide("tool", exists, |folder| {
            fs::write(folder.join("program"), "half")?;
            fs::write(folder.join("debris"), "")?;
            bail!("interrupted")
        });
        assert!(interrupted.is_err());
        let tool = cache.provide("tool", exists, install).unwrap();
        assert_eq!(fs::read_to_string(&tool).unwrap(), "whole");
        assert!(!tool.with_file_name("debris").exists());
    }

    #[test]
    fn a_tool_that_stopped_working_is_replaced() {
        let root = TempDir::new().unwrap();
        let cache = Cache::at(root.path().into());
        fs::remove_file(cache.provide("tool", exists, install).unwrap()).unwrap();
        assert!(cache.provide("tool", exists, install).unwrap().exists());
    }
}

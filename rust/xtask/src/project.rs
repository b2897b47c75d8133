//! Gets the Godot project ready to run: build, sync, import.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::godot::{self, Need, log};
use crate::platform::Library;
use crate::watch::Watch;
use crate::{files, sync};

/// The imported project, and the Godot that runs it.
pub struct Project {
    godot: PathBuf,
    folder: PathBuf,
    /// The first error that the editor printed while importing. One broken script need not keep
    /// the rest of the project from running, so the caller decides.
    pub import_error: Option<String>,
}

impl Project {
    pub fn prepare(checkout: &Checkout, need: Need, profile: Profile) -> Result<Self> {
        let godot = godot::find(need)?;
        Self::prepare_with(checkout, godot, &cargo::build_extension(checkout, profile)?)
    }

    /// The same with a library that is already built.
    pub fn prepare_with(checkout: &Checkout, godot: PathBuf, library: &Library) -> Result<Self> {
        let mut project = Self { godot, folder: checkout.project(), import_error: None };

        let _lock = files::lock(&project.state_file("xtask.lock"))?;
        let (addon, copy) = (checkout.addon(), checkout.synced_addon());
        library.install(&addon)?;
        sync::mirror(&addon, &copy)?;
        project.import_error = project.import_if_changed()?;
        sync::adopt_sidecars(&addon, &copy)?;
        Ok(project)
    }

    /// Imports some other project that has the addon. Any error in doing so is fatal.
    pub fn import_at(godot: &Path, folder: &Path) -> Result<Self> {
        let project = Self { godot: godot.into(), folder: folder.into(), import_error: None };
        match project.import_if_changed()? {
            Some(line) => bail!("while importing, the editor printed `{line}`"),
            None => Ok(project),
        }
    }

    /// A command that runs Godot on the project.
    pub fn godot(&self) -> Command {
        let mut godot = Command::new(&self.godot);
        // With backtraces on, a debug build records one at every call into a Rust node.
        godot.env("RUST_BACKTRACE", "0").arg("--path").arg(&self.folder);
        godot
    }

    /// The same with no window, and with game time running as fast as the processor allows.
    pub fn headless_godot(&self) -> Command {
        let mut godot = self.godot();
        godot.args(["--headless", "--fixed-fps", "60"]);
        godot
    }

    fn import_if_changed(&self) -> Result<Option<String>> {
        let stamp = self.state_file("xtask-imported");
        // Taken first, so that a file saved during the import is imported next time.
        let fingerprint = self.fingerprint()?;
        if fs::read_to_string(&stamp).is_ok_and(|imported| imported == fingerprint) {
            return Ok(None);
        }
        let mut lines = self.import()?;
        // A script that preloads an asset fails until that asset has been imported once.
        if lines.iter().any(|line| log::is_error(line)) {
            lines = self.import()?;
        }
        let Some(first_error) = lines.iter().position(|line| log::is_error(line)) else {
            files::write_if_changed(&stamp, fingerprint.as_bytes())?;
            return Ok(None);
        };
        eprintln!("{}", lines[first_error..].join("\n"));
        Ok(Some(lines.swap_remove(first_error)))
    }

    fn import(&self) -> Result<Vec<String>> {
        eprintln!("Importing the project with {}", self.godot.display());
        let mut godot = self.godot();
        let run = Watch::for_seconds(300).silently().run(godot.args(["--headless", "--import"]))?;
        run.require_success()
            .with_context(|| format!("{}\nimport failed", run.lines.join("\n")))?;
        Ok(run.lines)
    }

    /// Changes whenever Godot or one of the project's files does.
    fn fingerprint(&self) -> Result<String> {
        let mut hasher = DefaultHasher::new();
        let project_files = files::list(&self.folder)?.into_iter().map(|f| self.folder.join(f));
        for path in project_files.chain([self.godot.clone()]) {
            let state = path.metadata().and_then(|file| Ok((file.len(), file.modified()?)));
            (path, state.ok()).hash(&mut hasher);
        }
        Ok(format!("{:x}", hasher.finish()))
    }

    fn state_file(&self, name: &str) -> PathBuf {
        self.folder.join(".godot").join(name)
    }
}

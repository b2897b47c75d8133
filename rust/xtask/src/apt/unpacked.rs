//! Makes the programs of another Debian release run here, on the libraries unpacked with them.
//! `patchelf` must be among the packages.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::{files, process};

pub struct Unpacked {
    programs: PathBuf,
    libraries: PathBuf,
    loader: PathBuf,
}

impl Unpacked {
    pub fn at(folder: &Path) -> Result<Self> {
        let libraries = find_in(&folder.join("usr/lib"), |path| path.join("libc.so.6").exists())
            .context("the packages hold no C library")?;
        let loader = find_in(&libraries, |path| is_called(path, "ld-linux"))
            .context("the packages hold no dynamic loader")?;
        Ok(Self { programs: folder.join("usr/bin"), libraries, loader })
    }

    /// A library with a run path of its own ignores the program's, and would load the system's
    /// older libraries.
    pub fn drop_library_run_paths(&self) -> Result<()> {
        for library in files::list(&self.libraries)? {
            let path = self.libraries.join(&library);
            // The converters in `gconv` find each other through their run paths.
            if library.starts_with("gconv") || path.is_symlink() || !is_called(&path, "lib") {
                continue;
            }
            // This fails on a file that is not a shared library, which has no run path either.
            let run_path = process::read(self.patchelf().arg("--print-rpath").arg(&path));
            if run_path.is_ok_and(|run_path| !run_path.trim().is_empty()) {
                process::read(self.patchelf().arg("--remove-rpath").arg(&path))?;
            }
        }
        Ok(())
    }

    /// Godot and Wine start copies of themselves, which would bypass a wrapper script.
    pub fn bind_to_own_libraries(&self, program: &Path) -> Result<()> {
        let run_path = format!("{0}:{0}/pulseaudio", self.libraries.display());
        let mut patchelf = self.patchelf();
        patchelf.arg("--set-interpreter").arg(&self.loader);
        patchelf.args(["--force-rpath", "--set-rpath", &run_path]);
        process::read(patchelf.arg(program)).map(drop)
    }

    /// The unpacked patchelf, which needs the newer libraries too.
    fn patchelf(&self) -> Command {
        let mut command = Command::new(&self.loader);
        command.arg("--library-path").arg(&self.libraries).arg(self.programs.join("patchelf"));
        command
    }
}

fn find_in(folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()).find(|path| is_wanted(path))
}

fn is_called(path: &Path, prefix: &str) -> bool {
    path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(prefix))
}

//! Finds a Godot that is new enough, or installs one.

mod debian;
pub mod log;
mod official;
mod version;

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::{OsStr, OsString};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use self::debian::SUITE as DEBIAN_SUITE;
pub use self::version::Need;
use crate::apt::Debian;
use crate::cache::Cache;

/// The Godot from `$GODOT`, the PATH or the cache, in that order.
pub fn find(need: Need) -> Result<PathBuf> {
    let search_path = env::var_os("PATH").unwrap_or_default();
    match users_own(env::var_os("GODOT"), &search_path, need)? {
        Some(godot) => Ok(godot),
        None => cached(need).with_context(|| {
            format!("cannot install Godot; get {} or later and set GODOT to its path", need.version)
        }),
    }
}

fn users_own(chosen: Option<OsString>, search_path: &OsStr, need: Need) -> Result<Option<PathBuf>> {
    if let Some(chosen) = chosen.filter(|chosen| !chosen.is_empty()) {
        return named_by(&chosen, search_path)
            .and_then(|godot| need.check(&godot).map(|()| Some(godot)))
            .with_context(|| format!("GODOT is set to `{}`", chosen.display()));
    }
    let names = ["godot4", "godot"].map(OsStr::new);
    let mut candidates = names.into_iter().flat_map(|name| programs_called(name, search_path));
    Ok(candidates.find(|godot| {
        need.check(godot)
            .inspect_err(|error| eprintln!("Passing over {}: {error:#}", godot.display()))
            .is_ok()
    }))
}

/// `$GODOT` holds a path, or the name of a program on the PATH.
fn named_by(chosen: &OsStr, search_path: &OsStr) -> Result<PathBuf> {
    let path = path::absolute(chosen)?;
    if path.is_file() {
        return Ok(path);
    }
    match programs_called(chosen, search_path).next() {
        Some(godot) => Ok(godot),
        None if path.is_dir() => bail!("that is a folder; name the program inside it"),
        None => bail!("there is no such program; correct GODOT, or unset it to have one installed"),
    }
}

fn programs_called(name: &OsStr, search_path: &OsStr) -> impl Iterator<Item = PathBuf> {
    let mut file = name.to_owned();
    file.push(EXE_SUFFIX);
    env::split_paths(search_path).map(move |folder| folder.join(&file)).filter(|p| p.is_file())
}

fn cached(need: Need) -> Result<PathBuf> {
    let cache = Cache::of_user()?;
    let check = |godot: &Path| need.check(godot);
    if let Some(system) = Debian::detect() {
        let name = format!("godot-{}", debian::SUITE);
        return cache.provide(&name, check, |folder| debian::install(&system, folder));
    }
    let build = official::Build::for_platform(env::consts::OS, env::consts::ARCH)?;
    let name = format!("godot-{}", official::RELEASE);
    cache.provide(&name, check, |folder| build.install(official::DOWNLOADS, folder))
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use tempfile::TempDir;

    use super::*;
    use crate::process;

    /// A folder of programs that each print a version.
    fn programs(versions: &[(&str, &str)]) -> TempDir {
        let folder = TempDir::new().unwrap();
        for (name, version) in versions {
            // A file written by this process could still be open in another test's fork, and
            // would then refuse to run.
            let write = r#"printf '#!/bin/sh\necho %s\n' "$1" >"$0" && chmod +x "$0""#;
            let path = folder.path().join(name);
            process::read(Command::new("sh").args(["-c", write]).arg(path).arg(version)).unwrap();
        }
        folder
    }

    #[test]
    fn godot_3_on_the_path_is_passed_over() {
        let old = programs(&[("godot", "3.5.2.stable")]);
        let new = programs(&[("godot", "4.4.stable.official")]);
        let search_path = env::join_paths([old.path(), new.path()]).unwrap();
        let found = users_own(None, &search_path, Need::RUNNING).unwrap();
        assert_eq!(found, Some(new.path().join("godot")));
        assert_eq!(users_own(None, &search_path, Need::TESTING).unwrap(), None);
    }

    #[test]
    fn the_variable_wins_over_the_path() {
        let folder = programs(&[("godot4", "4.6.3.stable"), ("mine", "4.10.dev")]);
        let found = users_own(Some("mine".into()), folder.path().as_os_str(), Need::TESTING);
        assert_eq!(found.unwrap(), Some(folder.path().join("mine")));
    }

    #[test]
    fn a_bad_variable_is_an_error_even_with_a_good_godot_on_the_path() {
        let folder = programs(&[("godot", "4.6.3.stable"), ("old", "4.4.1.stable"), ("cat", "hi")]);
        for (chosen, complaint) in [
            ("absent", "no such program"),
            ("old", "it is Godot 4.4, and the tests need 4.5 or later"),
            ("cat", "prints no Godot version"),
        ] {
            let chosen = folder.path().join(chosen).into();
            let error = users_own(Some(chosen), folder.path().as_os_str(), Need::TESTING);
            let message = format!("{:#}", error.unwrap_err());
            assert!(message.contains("GODOT is set") && message.contains(complaint), "{message}");
        }
    }
}

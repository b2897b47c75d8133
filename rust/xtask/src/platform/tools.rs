//! The compilers and linkers for other platforms. Each function installs its tool if need be, and
//! returns the folder that holds the programs.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::{conda, process, python};

const RUST: &str = "1.94.0";
const ZIG: &str = "0.15.2";
const CARGO_ZIGBUILD: &str = "0.24.1";
/// The nearest that conda-forge has to the 4.0.10 of Godot 4.5 and the 4.0.20 of Godot 4.6.
const EMSCRIPTEN: &str = "4.0.9";
const LLVM: &str = "21";

/// A Rust with the standard library's source, which then builds for any target.
pub fn rust() -> Result<PathBuf> {
    let packages = [&*format!("rust={RUST}"), &format!("rust-src={RUST}")];
    conda::provide(&format!("rust-{RUST}"), &packages, "cargo")
}

/// Zig links for Linux, Windows and macOS without their development kits.
pub fn zig() -> Result<PathBuf> {
    let packages = [&*format!("ziglang=={ZIG}"), &format!("cargo-zigbuild=={CARGO_ZIGBUILD}")];
    let check = |python: &Path| {
        process::read(Command::new(python.with_file_name("cargo-zigbuild")).arg("--version"))?;
        process::read(Command::new(python).args(["-m", "ziglang", "version"])).map(drop)
    };
    let python = Cache::of_user()?
        .provide(&format!("zig-{ZIG}"), check, |folder| python::install(folder, &packages))
        .context("cannot install Zig, which needs Python 3 with its venv module")?;
    Ok(python.with_file_name(""))
}

/// Emscripten and Node.
pub fn emscripten() -> Result<PathBuf> {
    let package = format!("emscripten={EMSCRIPTEN}");
    conda::provide(&format!("emscripten-{EMSCRIPTEN}"), &[&package], "node")
}

/// Programs that read any platform's libraries, and that join and sign those of macOS.
pub fn binary_tools() -> Result<PathBuf> {
    let packages = [&*format!("llvm-tools={LLVM}"), "sigtool", "cctools_impl_osx-64"];
    conda::provide(&format!("llvm-tools-{LLVM}"), &packages, "llvm-objdump")
}

/// The PATH with these folders in front.
pub fn path_with(folders: &[PathBuf]) -> Result<OsString> {
    let present = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths(folders.iter().cloned().chain(env::split_paths(&present)))?)
}

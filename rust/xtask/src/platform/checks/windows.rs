//! Runs the Windows builds under Wine.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::{LOADER, debian};
use crate::apt::Unpacked;
use crate::cache::Cache;
use crate::checkout::Checkout;
use crate::platform::{Cross, Library, Platform, tools};
use crate::{process, stages};

/// The Wine of Debian 12 lacks `ProcessPrng`, which Rust needs.
const SUITE: &str = "trixie";
const WINE: &str = "usr/lib/wine/wine64";
const CORE: [&str; 3] = ["wagtongue-plan", "wagtongue-story", "wagtongue-cli"];

pub fn wine() -> Result<Command> {
    let check = |wine: &Path| process::read(Command::new(wine).arg("--version")).map(drop);
    let program = Cache::of_user()?.provide(&format!("wine-{SUITE}"), check, install)?;
    let mut wine = Command::new(&program);
    wine.env("WINEPREFIX", program.with_file_name("prefix")).env("WINEDEBUG", "-all");
    // Wine would otherwise offer to download .NET and a browser, and add menu entries.
    wine.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
    Ok(wine)
}

pub fn load(checkout: &Checkout, library: &Library) -> Result<()> {
    let scratch = TempDir::new()?;
    let loader = scratch.path().join("load.exe");
    let mut zig = Command::new(tools::zig()?.join("python"));
    zig.args(["-m", "ziglang", "cc", "-target", "x86_64-windows-gnu"]);
    process::read(zig.arg(checkout.root().join(LOADER)).arg("-o").arg(&loader))?;
    let printed = process::read(wine()?.arg(loader).arg(&library.file))?;
    ensure!(printed.contains("found the entry point"), "the loader printed `{printed}`");
    Ok(())
}

pub fn test(cross: &Cross) -> Result<()> {
    let (wine, mut cargo) = (wine()?, cross.tests(Platform::Windows)?);
    cargo.envs(wine.get_envs().filter_map(|(name, value)| Some((name, value?))));
    cargo.env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", wine.get_program());
    cargo.args(["--no-fail-fast", "--tests"]).args(CORE.map(|name| format!("--package={name}")));
    ensure!(stages::count_rust_tests(&mut cargo)? > 0, "no test ran");
    Ok(())
}

fn install(folder: &Path) -> Result<PathBuf> {
    debian()?.unpack(SUITE, &["wine64", "patchelf"], folder)?;
    // Debian's `wineserver` is a script that looks for the real one in the system's folders.
    let server = folder.join("usr/lib/wine/wineserver");
    fs::rename(server.with_file_name("wineserver64"), &server)?;
    let tree = Unpacked::at(folder)?;
    tree.bind_to_own_libraries(&server)?;
    tree.bind_to_own_libraries(&folder.join(WINE))?;
    // The server looks for its code pages one folder further down.
    let shared = folder.join("usr/share/wine");
    crate::sync::mirror(&shared.join("nls"), &shared.join("wine/nls"))?;
    // The package's install script would do this.
    let zlib = folder.join("usr/x86_64-w64-mingw32/lib/zlib1.dll");
    fs::copy(zlib, folder.join("usr/lib/x86_64-linux-gnu/wine/x86_64-windows/zlib1.dll"))?;
    Ok(WINE.into())
}

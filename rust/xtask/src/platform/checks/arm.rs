//! Runs the builds for Linux on Arm under QEMU, with Debian's Godot and C library for it.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::debian;
use crate::cache::Cache;
use crate::checkout::Checkout;
use crate::godot::{self, DEBIAN_SUITE, Need};
use crate::package::{self, game};
use crate::platform::{Cross, Library, Platform};
use crate::process;

const GODOT: &str = "usr/bin/godot";

pub fn emulator() -> Result<Command> {
    Ok(emulator_in(&qemu()?, &system()?))
}

/// The project is imported by this machine's Godot, which is many times faster.
pub fn run_village(checkout: &Checkout, cross: &Cross, library: &Library) -> Result<()> {
    let (scratch, own) = (TempDir::new()?, cross.library(Platform::LinuxX86)?);
    let zip = package::write_zip(checkout, &[own, library.clone()], scratch.path())?;
    let demo = package::assemble_demo(checkout, &godot::find(Need::RUNNING)?, &zip)?;
    let mut godot = emulator()?;
    godot.arg(system()?.join(GODOT)).args(demo.project.headless_godot().get_args());
    let story = game::play(godot.env("RUST_BACKTRACE", "0"), &["--tell-story"])?;
    ensure!(story.iter().any(|line| line.starts_with("Day 2")), "the village told no story");
    Ok(())
}

fn emulator_in(qemu: &Path, system: &Path) -> Command {
    let mut command = Command::new(qemu);
    command.arg("-L").arg(system);
    command
}

/// Debian links it statically, so it runs on any release.
fn qemu() -> Result<PathBuf> {
    let check = |qemu: &Path| process::read(Command::new(qemu).arg("--version")).map(drop);
    Cache::of_user()?.provide(&format!("qemu-{DEBIAN_SUITE}"), check, |folder| {
        debian()?.unpack(DEBIAN_SUITE, &["qemu-user"], folder)?;
        Ok("usr/bin/qemu-aarch64".into())
    })
}

/// The folder that stands for the root of an Arm system.
fn system() -> Result<PathBuf> {
    let qemu = qemu()?;
    let check = |system: &Path| {
        process::read(emulator_in(&qemu, system).arg(system.join(GODOT)).arg("--version")).map(drop)
    };
    Cache::of_user()?.provide(&format!("godot-{DEBIAN_SUITE}-arm64"), check, |folder| {
        debian()?.for_architecture("arm64").unpack(DEBIAN_SUITE, &["godot"], folder)?;
        // Programs name their loader in `/lib`, a link that no unpacked package makes.
        process::read(Command::new("ln").args(["-s", "usr/lib"]).arg(folder.join("lib")))?;
        Ok(PathBuf::new())
    })
}

//! Calls Cargo.

use std::env::{self, consts::DLL_SUFFIX};
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::checkout::Checkout;
use crate::platform::{Library, Platform};
use crate::process;

/// The package that holds the GDExtension.
pub const EXTENSION: &str = "wagtongue-godot";
/// The package of the speech addon's GDExtension, and the option that leads Cargo to it.
pub const SPEECH: &str = "wagtongue-speech";
pub const SPEECH_MANIFEST: &str = "--manifest-path=speech/Cargo.toml";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    Debug,
    Release,
}

/// The Cargo that started this program, at the checkout's root.
pub fn command(checkout: &Checkout) -> Command {
    command_with(checkout, env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

/// Another Cargo, or a program that stands in for it.
pub fn command_with(checkout: &Checkout, program: impl AsRef<OsStr>) -> Command {
    let mut cargo = Command::new(program);
    cargo.current_dir(checkout.root());
    // `cargo run` describes xtask in these. Build scripts that watch them would run again on
    // every switch between a task and plain Cargo.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&name);
        }
    }
    cargo
}

/// What `cargo metadata` says with these options.
pub fn metadata(checkout: &Checkout, options: &[String]) -> Result<Value> {
    let mut cargo = command(checkout);
    cargo.args(["metadata", "--format-version=1"]).args(options);
    Ok(serde_json::from_str(&process::read(&mut cargo)?)?)
}

pub fn target_folder(checkout: &Checkout) -> Result<PathBuf> {
    let metadata = metadata(checkout, &["--no-deps".into()])?;
    Ok(metadata["target_directory"].as_str().context("Cargo names no build folder")?.into())
}

/// The folder of a crate that the workspace depends on.
pub fn source_of(checkout: &Checkout, name: &str) -> Result<PathBuf> {
    let metadata = metadata(checkout, &[])?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest =
        packages.find(|it| it["name"] == name).and_then(|it| it["manifest_path"].as_str());
    Ok(PathBuf::from(manifest.with_context(|| format!("Cargo lists no {name}"))?)
        .with_file_name(""))
}

/// Builds the GDExtension for this system.
pub fn build_extension(checkout: &Checkout, profile: Profile) -> Result<Library> {
    build_library(
        checkout,
        EXTENSION,
        (profile == Profile::Release).then_some("--release").as_slice(),
    )
}

/// Builds a package's dynamic library for this system.
pub fn build_library(checkout: &Checkout, package: &str, options: &[&str]) -> Result<Library> {
    let platform = Platform::host()?;
    let mut cargo = command(checkout);
    cargo.args(["build", "--package", package, "--message-format=json-render-diagnostics"]);
    cargo.args(options).stderr(Stdio::inherit());
    let output = cargo.output().with_context(|| process::cannot_start(&cargo))?;
    ensure!(output.status.success(), "{package} does not compile");
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .rev()
        .find_map(library_in)
        .map(|file| Library { platform, file })
        .with_context(|| format!("Cargo built no dynamic library for {package}"))
}

/// Makes sure that `cargo SUBCOMMAND` exists, by adding the rustup component that provides it.
pub fn require_component(checkout: &Checkout, subcommand: &str, component: &str) -> Result<()> {
    if process::read(command(checkout).args([subcommand, "--version"])).is_ok() {
        return Ok(());
    }
    process::run(Command::new("rustup").args(["component", "add", component])).with_context(|| {
        format!("`cargo {subcommand}` is missing; install {component} the way you installed Rust")
    })
}

fn library_in(message: &str) -> Option<PathBuf> {
    let message: Value = serde_json::from_str(message).ok()?;
    message["target"]["kind"].as_array()?.iter().find(|kind| *kind == "cdylib")?;
    let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
    files.find(|file| file.ends_with(DLL_SUFFIX)).map(PathBuf::from)
}

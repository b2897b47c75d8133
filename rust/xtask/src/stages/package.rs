//! The stage that uses the package as a game's developer does: unzip, run, export, run the export.

use std::fs::File;
use std::io;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::ZipArchive;

use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::godot::{self, Need};
use crate::package::{self, game, game::Game};

/// What the game prints as each of its checks passes.
const PASSES: [&str; 8] = [
    "its own storyworld runs",
    "a save survives",
    "freed while a handler awaits",
    "handlers change goals, spawn and free",
    "reparented and reloaded",
    "loaded on a thread",
    "quitting while a handler awaits",
    "a lie in the starter jails an innocent, and is traced",
];

/// It tests the given zip, or else packs the debug library, which saves a release build.
pub fn test(checkout: &Checkout, given: Option<&str>) -> Result<()> {
    let (godot, scratch) = (godot::find(Need::RUNNING)?, TempDir::new()?);
    let package = match given {
        Some(path) => path.into(),
        None => {
            let library = cargo::build_extension(checkout, Profile::Debug)?;
            package::write_zip(checkout, &[library], scratch.path())?
        }
    };
    check_layout(&package).with_context(|| format!("in {}", package.display()))?;

    let source = checkout.project().join("tests/package/fixtures/game");
    let project = Game::assemble(&godot, &package, &source, |_| true)?;
    check_game(|| project.project.headless_godot(), "editor build")?;
    let program = project.export(&scratch.path().join("game"), "game")?;
    // With the project gone, the export can have nothing but what was put into it.
    drop(project);
    check_game(|| game::headless(&program), "release export")?;

    package::export_demo(checkout, &godot, &package, &scratch.path().join("demo"))?;
    println!("ok   the demo's export tells its story");
    Ok(())
}

fn check_layout(package: &Path) -> Result<()> {
    let mut zip = ZipArchive::new(File::open(package)?)?;
    for index in 0..zip.len() {
        let name = zip.by_index(index)?.enclosed_name().unwrap_or_default();
        ensure!(name.starts_with("addons/wagtongue"), "{} is outside the addon", name.display());
    }
    for (file, holds) in [
        ("LICENSE-MIT", "Permission is hereby granted"),
        ("LICENSE-APACHE", "Apache License"),
        ("THIRD-PARTY-NOTICES.md", "| MPL-2.0 | https://github.com/godot-rust/gdext |"),
        ("THIRD-PARTY-NOTICES.md", "## quick-xml"),
        ("README.md", "starter/starter.tscn"),
        ("csharp/.gdignore", ""),
        ("csharp/NpcBrain.cs", "public event ActionStartedHandler ActionStarted"),
    ] {
        let text = io::read_to_string(zip.by_name(&format!("addons/wagtongue/{file}"))?)?;
        ensure!(text.contains(holds), "{file} lacks `{holds}`");
    }
    Ok(())
}

fn check_game(godot: impl Fn() -> Command, build: &str) -> Result<()> {
    // Godot itself leaks a function that is suspended when its node is freed, so those run apart.
    let is_godots_leak = |line: &str| line.contains("ObjectDB instances leaked");
    let context = || format!("in the {build}");
    let mut lines = game::play(&mut godot(), &[]).with_context(context)?;
    lines.extend(
        game::play_excusing(&mut godot(), &["--awaiting"], is_godots_leak).with_context(context)?,
    );
    let starter = game::play_excusing(&mut godot(), &["--starter"], game::is_templates_own);
    lines.extend(starter.with_context(context)?);
    for pass in [build].into_iter().chain(PASSES) {
        ensure!(lines.iter().any(|line| line == pass), "the {build} never printed `{pass}`");
    }
    PASSES.iter().for_each(|pass| println!("ok   {build}: {pass}"));
    Ok(())
}

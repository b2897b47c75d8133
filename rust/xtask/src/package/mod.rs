//! Packs the addon for the Asset Library, and exports the demo with it.

pub mod game;
mod notices;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use self::game::Game;
use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::files;
use crate::godot::{self, Need};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// With a folder of libraries that were built elsewhere, it packs those and needs no Godot.
pub fn release(checkout: &Checkout, built_elsewhere: Option<&Path>) -> Result<()> {
    let libraries = match built_elsewhere {
        Some(folder) => files::list(folder)?.iter().map(|file| folder.join(file)).collect(),
        None => vec![cargo::build_extension(checkout, Profile::Release)?],
    };
    let dist = checkout.root().join("dist");
    let package = write_zip(checkout, &libraries, &dist)?;
    eprintln!("Wrote {}", package.display());
    if built_elsewhere.is_none() {
        let godot = godot::find(Need::RUNNING)?;
        let demo = export_demo(checkout, &godot, &package, &dist.join("wagtongue-demo"))?;
        eprintln!("Wrote and ran {}", demo.display());
    }
    Ok(())
}

/// Writes `wagtongue-VERSION.zip` into a folder. The same files always give the same bytes.
pub fn write_zip(checkout: &Checkout, libraries: &[PathBuf], folder: &Path) -> Result<PathBuf> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, contents) in contents(checkout, libraries)? {
        zip.start_file_from_path(
            Path::new("addons/wagtongue").join(path),
            SimpleFileOptions::default(),
        )?;
        zip.write_all(&contents)?;
    }
    let path = folder.join(format!("wagtongue-{VERSION}.zip"));
    files::write_if_changed(&path, zip.finish()?.get_ref())?;
    Ok(path)
}

/// Each file's path within the addon, and its bytes.
fn contents(checkout: &Checkout, libraries: &[PathBuf]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (root, addon) = (checkout.root(), checkout.addon());
    let own = files::list(&addon)?.into_iter().filter(|file| !file.starts_with("bin"));
    let mut sources: Vec<_> = own.map(|file| (addon.join(&file), file)).collect();
    sources.extend(LICENCES.map(|name| (root.join(name), name.into())));

    let extension = fs::read_to_string(addon.join("wagtongue.gdextension"))?;
    ensure!(!libraries.is_empty(), "there is no library to pack");
    for library in libraries {
        let name = library.file_name().unwrap_or_default();
        let is_listed = extension.contains(&format!("\"bin/{}\"", name.display()));
        ensure!(is_listed, "wagtongue.gdextension names no library `{}`", name.display());
        sources.push((library.clone(), Path::new("bin").join(name)));
    }
    let mut contents = vec![("THIRD-PARTY-NOTICES.md".into(), notices::write(checkout)?.into())];
    for (from, to) in sources {
        contents.push((to, fs::read(&from).with_context(|| files::cannot("read", &from))?));
    }
    Ok(contents)
}

/// Exports the demo as a user of the package would, and has the export tell its story.
pub fn export_demo(
    checkout: &Checkout,
    godot: &Path,
    package: &Path,
    to: &Path,
) -> Result<PathBuf> {
    let is_demo = |file: &Path| !file.starts_with("tests") && !file.starts_with("addons");
    let demo = Game::assemble(godot, package, &checkout.project(), is_demo)?;
    let program = demo.export(to, "wagtongue-demo")?;
    // Debian's release template says this of its own connections when a container loses a child.
    let is_godots_own = |line: &str| {
        line.contains("disconnect a nonexistent connection") && line.ends_with("callable: ''.")
    };
    let story =
        game::play_excusing(&mut game::headless(&program), &["--tell-story"], is_godots_own)?;
    ensure!(story.iter().any(|line| line.starts_with("Day 2")), "the exported demo told no story");
    Ok(program)
}

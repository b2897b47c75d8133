//! Packs the addon for the Asset Library, and exports the demo with it.

pub mod game;
mod notices;
pub mod speech;

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use self::game::{Game, NoTemplates};
use crate::cargo::{self, Profile};
use crate::checkout::Checkout;
use crate::godot::{self, Need};
use crate::platform::{Cross, Library, Platform};
use crate::{csharp, files};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const EXTENSION: &str = "wagtongue.gdextension";
const LICENCES: [&str; 2] = ["LICENSE-APACHE", "LICENSE-MIT"];

/// Builds the libraries that `built_elsewhere` lacks, packs them all, and exports the demo.
pub fn release(
    checkout: &Checkout,
    all_platforms: bool,
    built_elsewhere: Option<&Path>,
) -> Result<()> {
    let mut libraries = built_elsewhere.map(Library::all_in).unwrap_or_default();
    if let Some(folder) = built_elsewhere {
        let example = Platform::Ios.library_path().replace("bin/", "");
        ensure!(!libraries.is_empty(), "{} has no library such as {example}", folder.display());
    }
    let lacks =
        |libraries: &[Library], platform| libraries.iter().all(|it| it.platform != platform);
    if all_platforms {
        let cross = Cross::new(checkout)?;
        let wanted = Platform::all().filter(|platform| lacks(&libraries, *platform));
        for platform in Cross::buildable(wanted) {
            libraries.push(cross.library(platform)?);
        }
    }
    if lacks(&libraries, Platform::host()?) {
        libraries.push(cargo::build_extension(checkout, Profile::Release)?);
    }
    let dist = checkout.root().join("dist");
    let package = write_zip(checkout, &libraries, &dist)?;
    let platforms: Vec<_> = libraries.iter().map(|it| it.platform.to_string()).collect();
    eprintln!("Wrote {}, for {}", package.display(), platforms.join(", "));

    let godot = godot::find(Need::RUNNING)?;
    match export_demo(checkout, &godot, &package, &dist.join("wagtongue-demo")) {
        Ok(demo) => eprintln!("Wrote and ran {}", demo.display()),
        Err(error) if error.is::<NoTemplates>() => eprintln!("The demo was not exported: {error}"),
        Err(error) => return Err(error),
    }
    Ok(())
}

/// Writes `wagtongue-VERSION.zip` into a folder. The same files always give the same bytes.
pub fn write_zip(checkout: &Checkout, libraries: &[Library], folder: &Path) -> Result<PathBuf> {
    let path = folder.join(format!("wagtongue-{VERSION}.zip"));
    write_folder("addons/wagtongue", contents(checkout, libraries)?, &path)
}

/// Writes a zip that holds one folder, and gives its path.
fn write_folder(folder: &str, contents: Vec<(PathBuf, Vec<u8>)>, path: &Path) -> Result<PathBuf> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (file, bytes) in contents {
        zip.start_file_from_path(Path::new(folder).join(file), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    files::write_if_changed(path, zip.finish()?.get_ref())?;
    Ok(path.into())
}

/// Each file's path within the addon, and its bytes.
fn contents(checkout: &Checkout, libraries: &[Library]) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let (root, addon) = (checkout.root(), checkout.addon());
    let is_made =
        |file: &Path| ["bin", csharp::FOLDER, EXTENSION].iter().any(|it| file.starts_with(it));
    let own = files::list(&addon)?.into_iter().filter(|file| !is_made(file));
    let mut sources: Vec<_> = own.map(|file| (addon.join(&file), file)).collect();
    sources.extend(LICENCES.map(|name| (root.join(name), name.into())));
    sources.extend(libraries.iter().map(|it| (it.file.clone(), it.platform.library_path().into())));

    let host = Platform::host()?;
    let runnable = libraries.iter().find(|library| library.platform == host);
    let mut texts = csharp::wrappers(checkout, runnable.context("no library is this system's")?)?;
    let platforms: Vec<_> = libraries.iter().map(|library| library.platform).collect();
    let extension = naming_only(&fs::read_to_string(addon.join(EXTENSION))?, &platforms);
    texts.push((EXTENSION.into(), extension));
    texts.push(("THIRD-PARTY-NOTICES.md".into(), notices::write(checkout, cargo::EXTENSION, &[])?));

    let mut contents: Vec<_> = texts.into_iter().map(|(to, text)| (to, text.into())).collect();
    for (from, to) in sources {
        contents.push((to, fs::read(&from).with_context(|| files::cannot("read", &from))?));
    }
    Ok(contents)
}

/// The `.gdextension` without the other platforms, so that Godot says that it has no library for
/// them, and not that a file is missing.
fn naming_only(extension: &str, packed: &[Platform]) -> String {
    let absent: Vec<_> = Platform::all().filter(|platform| !packed.contains(platform)).collect();
    let is_kept = |line: &&str| !absent.iter().any(|it| line.contains(&format!("bin/{it}/")));
    extension.split_inclusive('\n').filter(is_kept).collect()
}

/// The demo, as a project that has Wagtongue from the package.
pub fn assemble_demo(checkout: &Checkout, godot: &Path, package: &Path) -> Result<Game> {
    let is_demo = |file: &Path| !file.starts_with("tests") && !file.starts_with("addons");
    Game::assemble(godot, package, &checkout.project(), is_demo)
}

/// Exports the demo as a user of the package would, and has the export tell its story.
pub fn export_demo(
    checkout: &Checkout,
    godot: &Path,
    package: &Path,
    to: &Path,
) -> Result<PathBuf> {
    let program = assemble_demo(checkout, godot, package)?.export(to, "wagtongue-demo")?;
    let story = game::play_excusing(
        &mut game::headless(&program),
        &["--tell-story"],
        game::is_templates_own,
    )?;
    ensure!(story.iter().any(|line| line.starts_with("Day 2")), "the exported demo told no story");
    Ok(program)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn libraries(packed: &[Platform]) -> Vec<String> {
        let extension = fs::read_to_string(Checkout::current().addon().join(EXTENSION)).unwrap();
        let kept = naming_only(&extension, packed);
        kept.lines().filter(|line| line.contains("\"bin/")).map(String::from).collect()
    }

    #[test]
    fn a_package_names_the_libraries_that_it_has_and_no_other() {
        assert_eq!(libraries(&[]), [""; 0]);
        for platform in Platform::all() {
            let lines = libraries(&[platform]);
            assert!(!lines.is_empty(), "{platform} is not named");
            assert!(lines.iter().all(|line| line.contains(&platform.library_path())), "{lines:?}");
        }
    }

    #[test]
    fn every_library_is_named_with_its_architecture() {
        for line in libraries(&Platform::all().collect::<Vec<_>>()) {
            let architectures = [".x86_64 =", ".arm64 =", ".universal =", ".wasm32 ="];
            assert!(architectures.iter().any(|it| line.contains(it)), "{line}");
        }
    }
}

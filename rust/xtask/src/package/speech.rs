//! Packs the speech addon, which has a Cargo workspace of its own.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::{LICENCES, VERSION, naming_only, notices, write_folder};
use crate::cargo::{self, SPEECH, SPEECH_MANIFEST};
use crate::checkout::Checkout;
use crate::files;
use crate::platform::{Library, Platform};

const ADDON: &str = "addons/wagtongue_speech";
const EXTENSION: &str = "wagtongue_speech.gdextension";
const PLATFORMS: [Platform; 4] =
    [Platform::LinuxX86, Platform::LinuxArm, Platform::Windows, Platform::Macos];

/// Writes `wagtongue-speech-VERSION.zip` into a folder, with the libraries of `built_elsewhere`
/// and one for this system. Unoptimised it would be useless, so it is always a release build.
pub fn write_zip(
    checkout: &Checkout,
    built_elsewhere: Option<&Path>,
    folder: &Path,
) -> Result<PathBuf> {
    let mut libraries = built_elsewhere.map(libraries_in).transpose()?.unwrap_or_default();
    let host = Platform::host()?;
    if libraries.iter().all(|library| library.platform != host) {
        let options = ["--release", SPEECH_MANIFEST];
        libraries.push(cargo::build_library(checkout, SPEECH, &options)?);
    }
    let (root, addon) = (checkout.root(), checkout.root().join(ADDON));
    let own = files::list(&addon)?.into_iter().filter(|file| file != Path::new(EXTENSION));
    let mut sources: Vec<_> = own.map(|file| (addon.join(&file), file)).collect();
    sources.extend(LICENCES.map(|name| (root.join(name), name.into())));
    sources.extend(libraries.iter().map(|it| (it.file.clone(), library_path(it.platform).into())));

    let platforms: Vec<_> = libraries.iter().map(|library| library.platform).collect();
    let extension = naming_only(&fs::read_to_string(addon.join(EXTENSION))?, &platforms);
    let notices = notices::write(checkout, SPEECH, &[SPEECH_MANIFEST])?;
    let mut contents = vec![
        (EXTENSION.into(), extension.into()),
        ("THIRD-PARTY-NOTICES.md".into(), notices.into()),
    ];
    for (from, to) in sources {
        contents.push((to, fs::read(&from).with_context(|| files::cannot("read", &from))?));
    }
    write_folder(ADDON, contents, &folder.join(format!("wagtongue-speech-{VERSION}.zip")))
}

fn library_path(platform: Platform) -> String {
    platform.library_path().replace("wagtongue_godot", "wagtongue_speech")
}

/// The folder is laid out as the addon's `bin` is.
fn libraries_in(folder: &Path) -> Result<Vec<Library>> {
    let within = |platform| library_path(platform).replace("bin/", "");
    let expected =
        PLATFORMS.map(|platform| Library { platform, file: folder.join(within(platform)) });
    let found: Vec<_> = expected.into_iter().filter(|library| library.file.is_file()).collect();
    let example = within(Platform::Windows);
    ensure!(!found.is_empty(), "{} has no library such as {example}", folder.display());
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_extension_names_each_library_where_it_is_packed() {
        let path = Checkout::current().root().join(ADDON).join(EXTENSION);
        let extension = fs::read_to_string(path).unwrap();
        for platform in PLATFORMS {
            let kept = naming_only(&extension, &[platform]);
            let named = PLATFORMS.map(|other| kept.contains(&library_path(other)));
            assert_eq!(named, PLATFORMS.map(|other| other == platform));
        }
    }
}

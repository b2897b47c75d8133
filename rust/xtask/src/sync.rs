//! Keeps the project's copy of the addon equal to the addon.
//!
//! Godot writes a `.uid` or `.import` sidecar next to each file that it meets, and scenes refer to
//! the ids in them. New sidecars are carried back to the addon to be committed, so that the ids
//! are the same in every checkout and Godot has nothing left to write.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use crate::files;

/// Copies what changed from `addon` to `copy`, and removes what `addon` no longer has.
pub fn mirror(addon: &Path, copy: &Path) -> Result<()> {
    let wanted = files::list(addon)?;
    for file in files::list(copy)? {
        if !wanted.contains(&file) && !is_sidecar_for(addon, &file) && !is_held_by_editor(&file) {
            remove_with_emptied_folders(copy, &file)?;
        }
    }
    wanted.iter().try_for_each(|file| files::copy_if_changed(&addon.join(file), &copy.join(file)))
}

/// Carries the sidecars that Godot made in `copy` back to `addon`.
pub fn adopt_sidecars(addon: &Path, copy: &Path) -> Result<()> {
    for file in files::list(copy)? {
        if is_sidecar_for(addon, &file) && !addon.join(&file).exists() {
            files::copy_if_changed(&copy.join(&file), &addon.join(&file))?;
            eprintln!("Godot made {}: commit it.", addon.join(&file).display());
        }
    }
    Ok(())
}

fn is_sidecar_for(addon: &Path, file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "uid" || extension == "import")
        && addon.join(file.with_extension("")).is_file()
}

/// On Windows the editor loads a copy of the library, named with a `~`, and removes it itself.
fn is_held_by_editor(file: &Path) -> bool {
    file.starts_with("bin")
        && file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~"))
}

fn remove_with_emptied_folders(root: &Path, file: &Path) -> Result<()> {
    let path = root.join(file);
    fs::remove_file(&path).with_context(|| files::cannot("remove", &path))?;
    for folder in path.ancestors().skip(1).take_while(|folder| *folder != root) {
        if fs::remove_dir(folder).is_err() {
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::path::PathBuf;
    use std::time::SystemTime;

    use tempfile::TempDir;

    use super::*;

    fn folder(contents: &[(&str, &str)]) -> TempDir {
        let folder = TempDir::new().unwrap();
        for (name, text) in contents {
            files::write_if_changed(&folder.path().join(name), text.as_bytes()).unwrap();
        }
        folder
    }

    fn text(folder: &TempDir, name: &str) -> String {
        fs::read_to_string(folder.path().join(name)).unwrap()
    }

    #[test]
    fn stale_files_go_with_their_sidecars_and_folders() {
        let addon = folder(&[("ui/talk.gd", "new")]);
        let copy = folder(&[("ui/talk.gd", "old"), ("gone/a.gd", ""), ("gone/a.gd.uid", "")]);
        mirror(addon.path(), copy.path()).unwrap();
        assert_eq!(files::list(copy.path()).unwrap(), [PathBuf::from("ui/talk.gd")]);
        assert_eq!(text(&copy, "ui/talk.gd"), "new");
        assert!(!copy.path().join("gone").exists());
    }

    #[test]
    fn the_copy_of_the_library_that_a_windows_editor_holds_is_left() {
        let held = "bin/windows-x86_64/~wagtongue_godot.dll";
        let (addon, copy) = (folder(&[]), folder(&[(held, ""), ("bin/stale.dll", "")]));
        mirror(addon.path(), copy.path()).unwrap();
        assert_eq!(files::list(copy.path()).unwrap(), [PathBuf::from(held)]);
    }

    #[test]
    fn an_unchanged_file_is_not_written_again() {
        let (addon, copy) = (folder(&[("a.gd", "same")]), folder(&[("a.gd", "same")]));
        let path = copy.path().join("a.gd");
        let long_ago = SystemTime::UNIX_EPOCH + std::time::Duration::from_secs(1_000_000_000);
        File::options().write(true).open(&path).unwrap().set_modified(long_ago).unwrap();
        mirror(addon.path(), copy.path()).unwrap();
        assert_eq!(path.metadata().unwrap().modified().unwrap(), long_ago);
    }

    #[cfg(unix)]
    #[test]
    fn a_running_game_keeps_the_library_that_it_opened() {
        let (addon, copy) = (folder(&[("lib.so", "new")]), folder(&[("lib.so", "old")]));
        let opened = File::open(copy.path().join("lib.so")).unwrap();
        mirror(addon.path(), copy.path()).unwrap();
        assert_eq!(std::io::read_to_string(opened).unwrap(), "old");
        assert_eq!(text(&copy, "lib.so"), "new");
    }

    #[test]
    fn new_sidecars_are_adopted_and_committed_ones_win() {
        let addon = folder(&[("a.gd", ""), ("a.gd.uid", "committed"), ("b.svg", "")]);
        let copy = folder(&[("a.gd.uid", "local"), ("b.svg.import", "made")]);
        mirror(addon.path(), copy.path()).unwrap();
        adopt_sidecars(addon.path(), copy.path()).unwrap();
        assert_eq!(text(&copy, "a.gd.uid"), "committed");
        assert_eq!(text(&addon, "b.svg.import"), "made");
    }
}

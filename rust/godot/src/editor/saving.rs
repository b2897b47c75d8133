//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use godot::classes::ProjectSettings;
use godot::prelude::*;

/// Godot's own rename removes the old file first on Windows, so this goes round it.
pub fn save(path: &str, bytes: &[u8]) -> Result<(), String> {
    let target = PathBuf::from(ProjectSettings::singleton().globalize_path(path).to_string());
    // A link stays a link.
    let target = fs::canonicalize(&target).unwrap_or(target);
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let spare = target.with_file_name(format!(".{name}.{}.tmp", std::process::id()));
    replace(&target, &spare, bytes).map_err(|error| {
        fs::remove_file(&spare).ok();
        format!("cannot save {path}: {error}. The file is as it was.")
    })
}

fn replace(target: &Path, spare: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = fs::metadata(target).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::other("it is read-only"));
    }
    let mut file = File::create(spare)?;
    file.write_all(bytes)?;
    permissions.into_iter().try_for_each(|kept| file.set_permissions(kept))?;
    file.sync_all()?;
    drop(file);
    fs::rename(spare, target)
}

//! File operations that stay safe when several tasks run at once.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Every file under a folder, relative to it and sorted. Hidden files and folders are left out,
/// as they are by Godot, and a folder that does not exist is empty.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    let mut pending = if folder.exists() { vec![PathBuf::new()] } else { Vec::new() };
    while let Some(relative) = pending.pop() {
        let current = folder.join(&relative);
        for entry in fs::read_dir(&current).with_context(|| cannot("list", &current))? {
            let entry = entry?;
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let list = if entry.file_type()?.is_dir() { &mut pending } else { &mut found };
            list.push(relative.join(entry.file_name()));
        }
    }
    found.sort();
    Ok(found)
}

/// Makes `to` a copy of `from`, and leaves it untouched if it is one already.
pub fn copy_if_changed(from: &Path, to: &Path) -> Result<()> {
    write_if_changed(to, &fs::read(from).with_context(|| cannot("read", from))?)
}

/// Writes beside the file and renames, because writing into a loaded library crashes Godot.
pub fn write_if_changed(path: &Path, contents: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|present| present == contents) {
        return Ok(());
    }
    create_parent(path)?;
    let mut hidden_name = OsString::from(".partial-");
    hidden_name.push(path.file_name().unwrap_or_default());
    let beside = path.with_file_name(hidden_name);
    fs::write(&beside, contents).with_context(|| cannot("write", &beside))?;
    fs::rename(&beside, path).with_context(|| cannot("replace", path))
}

/// Waits for the lock at `path`. It is held until the file is dropped or the process dies.
pub fn lock(path: &Path) -> Result<File> {
    create_parent(path)?;
    let file = File::create(path).with_context(|| cannot("create", path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            eprintln!("Waiting for another task to release {}", path.display());
            file.lock()
        }
        attempt => attempt.map_err(Into::into),
    }
    .with_context(|| cannot("lock", path))?;
    Ok(file)
}

/// The message for a failed file operation, since `std::io` errors omit the path.
pub fn cannot(verb: &str, path: &Path) -> String {
    format!("cannot {verb} {}", path.display())
}

fn create_parent(path: &Path) -> Result<()> {
    let Some(folder) = path.parent() else { return Ok(()) };
    fs::create_dir_all(folder).with_context(|| cannot("create", folder))
}

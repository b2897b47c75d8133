//! Writes the editor's files.

use std::path::Path;

use godot::classes::ProjectSettings;
use godot::prelude::*;
use wagtongue_disk::FileKind;

/// Writes a storyworld or a character file, and replaces only another of its kind.
pub fn create(path: &str, bytes: &[u8]) -> Result<(), String> {
    write(path, FileKind::of_xml(bytes).unwrap_or(FileKind::Storyworld), bytes)
}

/// Writes a file that the user has opened and edited.
pub fn save(path: &str, bytes: &[u8]) -> Result<(), String> {
    write(path, FileKind::Any, bytes)
}

fn write(path: &str, kind: FileKind, bytes: &[u8]) -> Result<(), String> {
    let real = ProjectSettings::singleton().globalize_path(path).to_string();
    wagtongue_disk::write(Path::new(&real), kind, bytes)
        .map_err(|error| format!("cannot save {path}: {error}. The file is as it was."))
}

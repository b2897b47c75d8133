//! Reads and writes the files of saves.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use godot::classes::file_access::ModeFlags;
use godot::classes::{Engine, FileAccess, ProjectSettings};
use godot::global::{Error, error_string};
use godot::prelude::*;
use wagtongue_disk::FileKind;
use wagtongue_story::{MOST_SAVE_BYTES, SaveError};

/// A code for the script, and the reason for a person.
pub type Refusal = (Error, String);

pub fn refusal(why: SaveError) -> Refusal {
    let code = match why {
        SaveError::NotASave | SaveError::Newer(_) => Error::ERR_FILE_UNRECOGNIZED,
        SaveError::Truncated(_) | SaveError::Corrupt(_) => Error::ERR_FILE_CORRUPT,
        SaveError::TooLarge | SaveError::Unsuited(_) => Error::ERR_INVALID_DATA,
    };
    (code, why.to_string())
}

pub fn read(path: &GString) -> Result<PackedByteArray, Refusal> {
    let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
        let code = FileAccess::get_open_error();
        return Err((code, format!("cannot read `{path}`: {}", error_string(code.ord().into()))));
    };
    let length = file.get_length();
    if length > MOST_SAVE_BYTES as u64 {
        return Err(refusal(SaveError::TooLarge));
    }
    Ok(file.get_buffer(length as i64))
}

pub fn write(path: &GString, kind: FileKind, bytes: &[u8]) -> Result<(), Refusal> {
    Destination::of(path)?.write(kind, bytes).inspect(|()| keep_in_browser())
}

/// A file that any thread can write, without calling Godot.
pub struct Destination {
    /// As the script gave it.
    path: String,
    real: PathBuf,
}

impl Destination {
    pub fn of(path: &GString) -> Result<Self, Refusal> {
        let real = PathBuf::from(ProjectSettings::singleton().globalize_path(path).to_string());
        if !real.parent().is_some_and(Path::is_absolute) {
            let why = format!("cannot write `{path}`; give a path such as `user://slot1.save`");
            return Err((Error::ERR_FILE_BAD_PATH, why));
        }
        Ok(Self { path: path.to_string(), real })
    }

    /// Godot's own calls will not do: `flush` does not reach the disk, and on Windows `rename`
    /// deletes the old file first.
    pub fn write(&self, kind: FileKind, bytes: &[u8]) -> Result<(), Refusal> {
        let made = self.real.parent().map_or(Ok(()), fs::create_dir_all);
        let has_folder = made.is_ok();
        made.and_then(|()| wagtongue_disk::write(&self.real, kind, bytes)).map_err(|error| {
            let code = match error.kind() {
                ErrorKind::PermissionDenied => Error::ERR_FILE_NO_PERMISSION,
                ErrorKind::AlreadyExists if has_folder => Error::ERR_FILE_UNRECOGNIZED,
                _ => Error::ERR_FILE_CANT_WRITE,
            };
            (code, format!("cannot write `{}`: {error}", self.path))
        })
    }
}

/// On the web, files are in memory, and Godot stores only those that it wrote itself unless told.
pub fn keep_in_browser() {
    if cfg!(target_family = "wasm")
        && let Some(mut bridge) = Engine::singleton().get_singleton("JavaScriptBridge")
    {
        bridge.call("force_fs_sync", &[]);
    }
}

//! The one way in which the program and the extension write a file.
//!
//! A crash or a full disk leaves the old file or the new one. A symbolic link stays a link, a file
//! keeps its mode, and a slip of the hand does not cost a file of another kind.

mod kind;

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;
use wagtongue_story::MOST_SAVE_BYTES;

pub use kind::FileKind;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Writes a file whole or not at all. A file of another kind is left alone, and the error is then
/// [`ErrorKind::AlreadyExists`].
pub fn write(path: &Path, kind: FileKind, bytes: &[u8]) -> io::Result<()> {
    let (target, mut draft) = prepare(path, kind)?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    // This makes the rename last. Not every system can open a folder.
    _ = File::open(folder_of(&target)).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Finds out whether [`write()`] would be refused, before work is spent on the contents.
pub fn check(path: &Path, kind: FileKind) -> io::Result<()> {
    prepare(path, kind).map(drop)
}

/// The file that a path leads to, and an empty one beside it that is fit to take its place.
fn prepare(path: &Path, kind: FileKind) -> io::Result<(PathBuf, NamedTempFile)> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        found => Some(found?),
    };
    old.iter().try_for_each(|old| check_replaceable(path, old, kind))?;
    let target = follow_links(path)?;
    // The library's own files are private, whatever the user's `umask`.
    let draft = tempfile::Builder::new().make_in(folder_of(&target), |it| File::create_new(it))?;
    if let Some(old) = old {
        keep_owner(draft.as_file(), &old);
        if draft.as_file().metadata()?.permissions() != old.permissions() {
            draft.as_file().set_permissions(old.permissions())?;
        }
    }
    Ok((target, draft))
}

fn check_replaceable(path: &Path, old: &Metadata, kind: FileKind) -> io::Result<()> {
    let mut bytes = Vec::new();
    if old.is_file() {
        File::open(path)?.take(MOST_SAVE_BYTES as u64).read_to_end(&mut bytes)?;
    }
    if !old.is_file() || !kind.may_replace(&bytes) {
        let why = format!("this file is not {kind}, so it is left alone; name another");
        return Err(io::Error::new(ErrorKind::AlreadyExists, why));
    }
    if old.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    Ok(())
}

/// Unlike `canonicalize`, this follows a link to a file that is yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links lead round in a circle"))
}

fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// As far as the user is allowed to.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}

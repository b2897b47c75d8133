//! Where files come from. The host supplies its own; the built-in storyworlds are always there.

use std::collections::BTreeMap;

use super::limits::MOST_NESTING;
use super::xml::{self, Parsed};
use super::{Position, Problem, Problems, Text, folded, unknown};

/// The storyworld that is used when none is named.
pub const DEFAULT_STORYWORLD: &str = "village";

const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));
const BUILT_IN_PREFIX: &str = "built-in:";
const RESERVED_NAMES: &str =
    include_str!("../../../../addons/wagtongue/storyworlds/reserved-names.txt");

/// The host's file system.
pub trait Files {
    /// The bytes of a file, or the reason that they cannot be had.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    /// Whether a file or folder is a symbolic link, which could lead anywhere.
    fn is_link(&self, _path: &str) -> bool {
        false
    }

    /// The names of what is in a folder, whose path is empty or ends in a slash.
    fn names_in(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }
}

/// A host with no files, for which only the built-in storyworlds exist.
pub struct NoFiles;

impl Files for NoFiles {
    fn read(&self, _: &str) -> Result<Vec<u8>, String> {
        Err("no such file".into())
    }
}

/// Files held in memory, by path.
impl<T: AsRef<[u8]>> Files for BTreeMap<&str, T> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        self.get(path).map_or_else(|| NoFiles.read(path), |file| Ok(file.as_ref().to_vec()))
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let name = |path: &&str| Some(path.strip_prefix(folder)?.split('/').next()?.to_owned());
        self.keys().filter_map(name).collect()
    }
}

/// The names of the built-in storyworlds.
pub fn built_in_storyworlds() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().filter_map(|(path, _)| {
        let (folder, file) = path.split_once('/')?;
        (file.strip_suffix(".xml")? == folder).then_some(folder)
    })
}

pub(super) fn built_in_path(name: &str) -> Option<String> {
    let name = built_in_storyworlds().find(|known| known.eq_ignore_ascii_case(name))?;
    Some(format!("{BUILT_IN_PREFIX}{name}/{name}.xml"))
}

/// The path of a built-in storyworld's translation. The engine's own lines are in `library`.
pub fn built_in_translation(folder: &str, language: &str) -> Option<String> {
    let wanted = format!("{folder}/{language}.po");
    let (path, _) = BUILT_IN.iter().find(|(path, _)| path.eq_ignore_ascii_case(&wanted))?;
    Some(format!("{BUILT_IN_PREFIX}{path}"))
}

/// A text file, built in or the host's, with lines that end in `\n`.
pub fn read_text(path: &str, files: &dyn Files) -> Result<String, Problem> {
    Ok(super::encoding::decode(path, &read(path, Position::named(path), files)?)?.lines())
}

/// Whether a path is that of a file inside a built-in storyworld.
pub fn is_built_in(path: &str) -> bool {
    path.starts_with(BUILT_IN_PREFIX)
}

/// The built-in storyworld that a file is part of, or `library`.
pub(crate) fn built_in_folder(path: &str) -> Option<&str> {
    Some(path.strip_prefix(BUILT_IN_PREFIX)?.split_once('/')?.0)
}

/// The names of one kind that a built-in storyworld had when it was first released.
pub(crate) fn reserved_names(folder: &str, kind: &str) -> impl Iterator<Item = &'static str> {
    let start = format!("{folder} {kind} ");
    let lines = RESERVED_NAMES.lines().filter_map(move |line| line.strip_prefix(&start));
    lines.flat_map(str::split_whitespace)
}

/// The path of one of the sets of rules that storyworlds can build on.
pub(super) fn library_path(name: &Text) -> Result<String, Problem> {
    let libraries = || {
        BUILT_IN.iter().filter_map(|(path, _)| path.strip_prefix("library/")?.strip_suffix(".xml"))
    };
    match libraries().find(|known| known.eq_ignore_ascii_case(name)) {
        Some(known) => Ok(format!("{BUILT_IN_PREFIX}library/{known}.xml")),
        None => Err(Problem::in_text(name, unknown("library", name, libraries()))),
    }
}

pub(super) fn not_built_in(name: &str) -> String {
    unknown("built-in storyworld", name, built_in_storyworlds())
}

/// Reads and parses a file.
pub(super) fn open(path: &str, asked: Position, files: &dyn Files) -> Result<Parsed, Problems> {
    xml::parse(path, &read(path, asked, files)?)
}

/// A failure to read is reported where the file was asked for.
pub(super) fn read(path: &str, asked: Position, files: &dyn Files) -> Result<Vec<u8>, Problem> {
    let bytes = match path.strip_prefix(BUILT_IN_PREFIX) {
        Some(inner) => BTreeMap::from_iter(BUILT_IN.iter().copied()).read(inner),
        None => files.read(path).map_err(|why| why_unread(path, why, files)),
    };
    let what = if *asked.file == *path { "the file".into() } else { format!("`{path}`") };
    bytes.map_err(|why| Problem::new(asked, format!("cannot read {what}: {why}")))
}

/// The host's reason, unless the path is spelt in a way that only Windows or macOS would find.
pub fn why_unread(path: &str, reason: String, files: &dyn Files) -> String {
    let mut real = String::new();
    for part in path.split_inclusive('/') {
        let name = part.trim_end_matches('/');
        let names = files.names_in(&real);
        let alike = names.iter().filter(|other| folded(other) == folded(name));
        real += alike.min_by_key(|other| (*other != name, *other)).map_or(name, String::as_str);
        real += &part[name.len()..];
    }
    if real == path || files.read(&real).is_err() {
        return reason;
    }
    let is_case = real.to_lowercase() == path.to_lowercase();
    let difference = if is_case { "letter case" } else { "how its accents are encoded" };
    format!("its name differs in {difference}; write `{real}`")
}

/// The path of a file named inside another. It may not leave that file's folder, since players
/// share storyworlds.
pub(super) fn beside(name: &Text, files: &dyn Files) -> Result<String, Problem> {
    let relative = name.replace('\\', "/");
    let parts: Vec<_> = relative.split('/').filter(|part| *part != ".").collect();
    // Windows drops dots and spaces from the end of a name, so `.. ` is no safer than `..`.
    let leaves =
        |part: &&str| part.trim_matches(['.', ' ']).is_empty() || part.contains([':', '\0']);
    if parts.is_empty() || parts.iter().any(leaves) {
        let message = format!("`{name}` must name a file in this file's folder, or below it");
        return Err(Problem::in_text(name, message));
    }
    let file = name.at().file;
    let folder = file.rfind(['/', '\\']).map_or("", |slash| &file[..=slash]);
    let path_to = |depth: usize| format!("{folder}{}", parts[..depth].join("/"));
    let is_link = |path: &String| !path.starts_with(BUILT_IN_PREFIX) && files.is_link(path);
    if parts.len() > MOST_NESTING {
        return Err(Problem::in_text(name, format!("folders nest over {MOST_NESTING} deep")));
    }
    if let Some(link) = (1..=parts.len()).map(path_to).find(is_link) {
        let message = format!("`{link}` is a link, which could leave the folder; copy the file in");
        return Err(Problem::in_text(name, message));
    }
    Ok(path_to(parts.len()))
}

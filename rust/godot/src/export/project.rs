//! Finds the storyworlds and character files of a project. Its other XML files are its own business.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use godot::classes::{DirAccess, FileAccess, PackedScene};
use godot::prelude::*;
use wagtongue_disk::FileKind;
use wagtongue_story::{Files, Sheet, built_in_storyworlds, table_files};

use crate::files::{ProjectFiles, load_rules};

pub const ROOT: &str = "res://";
/// The files besides storyworlds that can declare a property or name a character file.
const SOURCES: [&str; 5] = ["tscn", "scn", "tres", "gd", "cs"];

pub fn story_files() -> Vec<GString> {
    let all = files_under(&ROOT.into());
    let extension = |path: &GString| path.get_extension().to_lower().to_string();
    let kind_of = |path: &GString| FileKind::of_xml(&ProjectFiles.read(&path.to_string()).ok()?);
    let xml = all.iter().filter(|path| extension(path) == "xml");
    let found: Vec<_> = xml.filter_map(|path| Some((path, kind_of(path)?))).collect();
    let written = LazyCell::new(|| {
        let storyworlds = found.iter().filter(|(_, kind)| *kind == FileKind::Storyworld);
        let is_source = |path: &&GString| {
            SOURCES.contains(&extension(path).as_str()) && !path.contains("/wagtongue/")
        };
        let files = storyworlds.map(|(path, _)| *path).chain(all.iter().filter(is_source));
        files.map(|path| plain(&text_of(&path.to_string()))).collect::<String>()
    });
    let is_ours = |(path, kind): &&(&GString, FileKind)| {
        *kind == FileKind::Storyworld || is_character_file(path, &written)
    };
    let ours = found.iter().filter(is_ours).map(|(path, _)| (*path).clone());
    let storyworlds = found.iter().filter(|(_, kind)| *kind == FileKind::Storyworld);
    let tables: BTreeSet<_> =
        storyworlds.flat_map(|(path, _)| tables_of(&path.to_string())).collect();
    ours.chain(all.iter().filter(|path| tables.contains(&path.to_string())).cloned()).collect()
}

/// The files that a storyworld's `<table>` elements name.
fn tables_of(path: &str) -> Vec<String> {
    let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
    let names = ProjectFiles.read(path).map(|bytes| table_files(&bytes)).unwrap_or_default();
    names.iter().map(|name| format!("{folder}{name}")).collect()
}

/// Notes on a character may have the same root element. A file is taken for such notes if it says
/// nothing that a storyworld could read, and the project never names it.
fn is_character_file(path: &GString, written: &impl std::ops::Deref<Target = String>) -> bool {
    let Ok(sheet) = Sheet::read(&path.to_string(), &ProjectFiles) else { return false };
    let is_property = |name: &str| {
        let mut built_in = built_in_storyworlds().filter_map(|name| load_rules(name).ok());
        name.eq_ignore_ascii_case("planner")
            || built_in.any(|rules| rules.property_spelt(name).is_some())
            || written.contains(&format!("\"{}\"", plain(name)))
    };
    sheet.settings.is_empty()
        || sheet.stereotype.is_some()
        || sheet.settings.iter().any(|setting| is_property(&setting.name))
        || written.contains(&plain(&path.get_file().to_string()))
}

/// Names are the same in any case, with or without these marks.
fn plain(text: &str) -> String {
    text.to_lowercase().replace(['_', '-'], "").replace('\'', "\"")
}

/// Those in a folder and below it, but for folders that Godot itself ignores.
fn files_under(folder: &GString) -> Vec<GString> {
    let holds = |name| FileAccess::file_exists(&folder.path_join(name));
    if holds(".gdignore") || (*folder != ROOT && holds("project.godot")) {
        return Vec::new();
    }
    let paths = |names: PackedStringArray| {
        let shown = names.to_vec().into_iter().filter(|name| !name.begins_with("."));
        shown.map(|name| folder.path_join(&name))
    };
    let below = paths(DirAccess::get_directories_at(folder)).flat_map(|it| files_under(&it));
    paths(DirAccess::get_files_at(folder)).chain(below).collect()
}

/// What can be searched of any file.
pub fn text_of(path: &str) -> String {
    // A binary scene is compressed.
    if let Some(scene) =
        path.ends_with(".scn").then(|| try_load::<PackedScene>(path).ok()).flatten()
    {
        return scene.get("_bundled").to_string();
    }
    // Without its zero bytes, UTF-16 spells a plain name as the other encodings do.
    let mut bytes = FileAccess::get_file_as_bytes(path).to_vec();
    bytes.retain(|&byte| byte != 0);
    String::from_utf8_lossy(&bytes).into_owned()
}

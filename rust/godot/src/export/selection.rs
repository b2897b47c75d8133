//! Which storyworlds and character files a preset wants. Godot applies none of a preset's filters
//! to the files that a plugin adds.

use std::collections::BTreeSet;

use godot::classes::editor_export_preset::{ExportFilter, FileExportMode};
use godot::classes::{EditorExportPreset, FileAccess, ProjectSettings, ResourceLoader};
use godot::prelude::*;

use super::project::{self, ROOT, text_of};
use crate::script::unpacked;

pub fn story_files(preset: &Gd<EditorExportPreset>) -> Vec<GString> {
    let mut files = project::story_files();
    files.retain(|path| !is_excluded(preset, path));
    match preset.get_export_filter() {
        ExportFilter::EXPORT_SELECTED_SCENES | ExportFilter::EXPORT_SELECTED_RESOURCES => {
            named_by(&selected_text(preset), files, &preset.get_include_filter())
        }
        _ => files,
    }
}

fn is_excluded(preset: &Gd<EditorExportPreset>, path: &GString) -> bool {
    matches_filter(path, &preset.get_exclude_filter())
        || match preset.get_export_filter() {
            ExportFilter::EXCLUDE_SELECTED_RESOURCES => preset.clone().has_export_file(path),
            ExportFilter::EXPORT_CUSTOMIZED => mode_of(preset, path) == FileExportMode::REMOVE,
            _ => false,
        }
}

/// As Godot reads a filter: patterns between commas, with or without `res://`, in any case.
fn matches_filter(path: &GString, filter: &GString) -> bool {
    let matches = |pattern: &str| {
        [path.clone(), path.trim_prefix(ROOT)].iter().any(|path| path.matchn_glob(pattern.trim()))
    };
    filter.to_string().split(',').any(matches)
}

/// A dedicated server's choice for a file, or else for the nearest folder above it.
fn mode_of(preset: &Gd<EditorExportPreset>, path: &GString) -> FileExportMode {
    let path = path.to_string();
    let folders = path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]);
    let mut modes =
        [&path[..]].into_iter().chain(folders).map(|it| preset.get_file_export_mode(it));
    modes.find(|&mode| mode != FileExportMode::NOT_CUSTOMIZED).unwrap_or(FileExportMode::KEEP)
}

/// The text of the selected resources, the autoloads, and all that those depend on.
fn selected_text(preset: &Gd<EditorExportPreset>) -> String {
    let settings = ProjectSettings::singleton();
    let names = settings.get_property_list();
    let names = names.iter_shared().filter_map(|it| Some(it.get("name")?.to_string()));
    let autoloads = names.filter(|name| name.starts_with("autoload/"));
    let autoloads = autoloads.map(|name| settings.get_setting(&name).to_string().replace('*', ""));
    let mut open: Vec<_> =
        unpacked(&preset.get_files_to_export()).into_iter().chain(autoloads).collect();
    let (mut seen, mut text) = (BTreeSet::new(), String::new());
    while let Some(path) = open.pop() {
        let is_exported = !matches_filter(&path.as_str().into(), &preset.get_exclude_filter());
        if !(is_exported && FileAccess::file_exists(&path) && seen.insert(path.clone())) {
            continue;
        }
        text += &text_of(&path);
        // Each is a path, or `UID::TYPE::PATH`.
        let needed = unpacked(&ResourceLoader::singleton().get_dependencies(&path));
        open.extend(needed.iter().filter_map(|it| it.rsplit("::").next().map(str::to_owned)));
    }
    text
}

/// The files that some text or a filter names, and those that they include in turn.
fn named_by(text: &str, mut rest: Vec<GString>, filter: &GString) -> Vec<GString> {
    let is_named =
        |path: &mut GString| text.contains(&path.to_string()) || matches_filter(path, filter);
    let mut open: Vec<_> = rest.extract_if(.., is_named).collect();
    let mut named = Vec::new();
    while let Some(file) = open.pop() {
        let path = file.to_string();
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let text = text_of(&path).replace('\\', "/").replace("./", "").replace('\'', "\"");
        let is_included = |other: &mut GString| {
            let other = other.to_string();
            other.strip_prefix(folder).is_some_and(|name| text.contains(&format!("\"{name}\"")))
        };
        open.extend(rest.extract_if(.., is_included));
        named.push(file);
    }
    named
}

//! Puts storyworlds and character files into exported games. Godot leaves out any file that is not
//! a resource.

use godot::classes::{
    DirAccess, EditorExportPlugin, EditorPlugin, FileAccess, IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;

const ROOT_TAGS: [&str; 3] = ["<storyworld", "<agent", "<character"];

/// gdext adds this to the editor by itself, so there is no plugin to enable.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct WagtongueEditorPlugin {
    exporter: Option<Gd<WagtongueExportPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for WagtongueEditorPlugin {
    fn enter_tree(&mut self) {
        let exporter = WagtongueExportPlugin::new_gd();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
struct WagtongueExportPlugin {
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for WagtongueExportPlugin {
    fn get_name(&self) -> GString {
        "Wagtongue".into()
    }

    fn export_begin(&mut self, _: PackedStringArray, _is_debug: bool, _path: GString, _flags: u32) {
        for path in story_files(&"res://".into()) {
            self.base_mut().add_file(&path, &FileAccess::get_file_as_bytes(&path), false);
        }
    }

    // gdext requires these three. Godot calls them only for a plugin that asks to customize.
    fn customize_resource(&mut self, _: Gd<Resource>, _path: GString) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _: Gd<Node>, _path: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}

/// Those in a folder and below it, but for folders that Godot itself ignores.
fn story_files(folder: &GString) -> Vec<GString> {
    if FileAccess::file_exists(&folder.path_join(".gdignore")) {
        return Vec::new();
    }
    let paths = |names: PackedStringArray| {
        names
            .to_vec()
            .into_iter()
            .filter(|name| !name.begins_with("."))
            .map(|name| folder.path_join(&name))
    };
    let below = paths(DirAccess::get_directories_at(folder)).flat_map(|it| story_files(&it));
    paths(DirAccess::get_files_at(folder)).filter(is_story_file).chain(below).collect()
}

/// A game's other XML files are its own business.
fn is_story_file(path: &GString) -> bool {
    if path.get_extension().to_lower() != "xml" {
        return false;
    }
    // Without its zero bytes, UTF-16 spells a tag as the other encodings do.
    let mut bytes = FileAccess::get_file_as_bytes(path).to_vec();
    bytes.retain(|&byte| byte != 0);
    let text = String::from_utf8_lossy(&bytes).to_lowercase();
    ROOT_TAGS.iter().any(|tag| text.contains(tag))
}

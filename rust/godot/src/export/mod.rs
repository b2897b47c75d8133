//! Puts storyworlds and character files into exported games. Godot leaves out any file that is not
//! a resource.

mod help_thread;
mod project;
mod selection;

use godot::classes::{
    EditorExportPlugin, EditorPlugin, FileAccess, IEditorExportPlugin, IEditorPlugin,
};
use godot::prelude::*;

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

    fn process(&mut self, _: f64) {
        self.base_mut().set_process(false);
        help_thread::wait();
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
        help_thread::wait();
        let preset = self.base().get_export_preset();
        for path in preset.iter().flat_map(selection::story_files) {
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

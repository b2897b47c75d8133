//! Starts the addon's editor tools, so that nobody has to enable a plugin.

use godot::classes::{
    EditorInterface, EditorPlugin, FileAccess, GDExtensionManager, IEditorPlugin, Image,
    ImageTexture, Script, Texture2D,
};
use godot::prelude::*;

const EXTENSION_FILE: &str = "wagtongue.gdextension";
const TOOLS_SCRIPT: &str = "editor/plugin.gd";
/// It is asked for before the project's files are imported.
const ICON: &str = include_str!("../../../../addons/wagtongue/icons/Story.svg");

/// gdext adds this to the editor by itself. The tools' script is its child, and the editor calls
/// only the plugins that it has added, so those calls are passed on.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct WagtongueTools {
    tools: Option<Gd<Node>>,
    is_screen_shown: bool,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for WagtongueTools {
    /// The tools' scenes, icons and classes cannot be loaded until the first scan is over.
    fn process(&mut self, _: f64) {
        let files = EditorInterface::singleton().get_resource_filesystem();
        if files.is_some_and(|files| !files.is_scanning()) {
            self.base_mut().set_process(false);
            self.start_tools();
        }
    }

    fn has_main_screen(&self) -> bool {
        true
    }

    fn get_plugin_name(&self) -> GString {
        "Story".into()
    }

    fn get_plugin_icon(&self) -> Option<Gd<Texture2D>> {
        let (mut image, scale) = (Image::new_gd(), EditorInterface::singleton().get_editor_scale());
        image.load_svg_from_string_ex(ICON).scale(scale).done();
        ImageTexture::create_from_image(&image).map(Gd::upcast)
    }

    fn make_visible(&mut self, visible: bool) {
        self.is_screen_shown = visible;
        self.pass_on("_make_visible", vslice![visible]);
    }

    fn save_external_data(&mut self) {
        self.pass_on("_save_external_data", &[]);
    }

    fn get_unsaved_status(&self, for_scene: GString) -> GString {
        let ask = |mut tools: Gd<Node>| tools.call("_get_unsaved_status", vslice![for_scene]);
        self.tools.clone().and_then(|tools| ask(tools).try_to().ok()).unwrap_or_default()
    }
}

impl WagtongueTools {
    fn start_tools(&mut self) {
        let script = tools_path().and_then(|path| try_load::<Script>(&path).ok());
        self.tools = script.and_then(|mut script| script.call("new", &[]).try_to().ok());
        if let Some(tools) = self.tools.clone() {
            self.base_mut().add_child(&tools);
            self.make_visible(self.is_screen_shown);
        }
    }

    fn pass_on(&mut self, method: &str, arguments: &[Variant]) {
        let tools = self.tools.clone();
        // While this guard is held, the script may make the editor call back.
        let _reentrant = self.base_mut();
        tools.map(|mut tools| tools.call(method, arguments));
    }
}

/// The addon may have been moved, or stripped of its tools.
fn tools_path() -> Option<GString> {
    let loaded = GDExtensionManager::singleton().get_loaded_extensions();
    let own = loaded.as_slice().iter().find(|path| path.get_file() == EXTENSION_FILE)?;
    Some(own.get_base_dir().path_join(TOOLS_SCRIPT)).filter(|path| FileAccess::file_exists(path))
}

//! What the editor's tools, which are written in GDScript, need of the extension.

mod plugin;

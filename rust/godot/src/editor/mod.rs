//! What the editor's tools, which are written in GDScript, need of the extension.

mod draft;
mod forms;
mod plugin;
mod records;
mod saving;
mod translation;
mod vocabulary;
mod workbench;

pub use workbench::entity_mistakes;

//! `NpcDraft`: opening, editing and saving.

mod checking;
mod open_scene;

use std::sync::Arc;

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::{Draft, Edit, Problem, Rules, is_built_in};

use super::{records, saving};
use crate::files::{ProjectFiles, or_default};
use crate::script::packed;

/// A storyworld that is open for editing, as in the Story screen.
///
/// An edit changes one stretch of a file. Comments, order, spacing, line ends and encoding stay as
/// they were. Nothing reaches the disk until `save_file`.
///
/// An element's address names each step down from its file's root, and counts among those of that
/// name: `action:2/does:0`. The root's is empty. Each edit gives a dictionary with the `address` of
/// the element that it changed or added, or else an `error`.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct NpcDraft {
    draft: Draft,
    storyworld: String,
    /// Why any of its files could not be opened.
    unopened: Vec<Problem>,
    /// From the latest check that found no mistake.
    rules: Option<Arc<Rules>>,
    /// The root of the scene that is checked along with the files.
    scene: Option<InstanceId>,
    base: Base<RefCounted>,
}

#[godot_api]
impl NpcDraft {
    /// Opens a storyworld by path or built-in name, and gives the paths of its files. Edits to any
    /// file are kept, and the other files are read afresh.
    #[func]
    fn open(&mut self, storyworld: String) -> PackedStringArray {
        if self.storyworld != or_default(&storyworld) {
            (self.storyworld, self.rules) = (or_default(&storyworld).to_owned(), None);
        }
        let files;
        (files, self.unopened) = self.draft.open(&self.storyworld, &ProjectFiles);
        packed(files)
    }

    /// An element's `name`, `address`, `attributes`, `text`, the `note` above it, and its
    /// `children` to some depth. It is empty if there is no such element.
    #[func]
    fn get_element(
        &self,
        file: String,
        address: String,
        #[opt(default = 64)] depth: i64,
    ) -> VarDictionary {
        let tag = self.draft.page(&file).and_then(|page| page.markup.element(&address));
        tag.map(|tag| records::element(tag, depth)).unwrap_or_default()
    }

    /// An element as it is written, to be passed to `add_element`.
    #[func]
    fn get_xml(&self, file: String, address: String) -> String {
        self.draft.page(&file).and_then(|page| page.markup.spelling(&address)).unwrap_or_default()
    }

    /// Gives an attribute a value. A blank one removes it.
    #[func]
    fn set_attribute(
        &mut self,
        file: String,
        address: String,
        name: String,
        value: String,
    ) -> VarDictionary {
        self.edit(&file, &address, Edit::Attribute(&name, &value))
    }

    /// Replaces an element's text. An element that does not exist yet is added.
    #[func]
    fn set_text(&mut self, file: String, address: String, text: String) -> VarDictionary {
        self.edit(&file, &address, Edit::Text(&text))
    }

    /// Adds a child to an element, after the last of its name or else after all.
    #[func]
    fn add_element(&mut self, file: String, address: String, xml: String) -> VarDictionary {
        self.edit(&file, &address, Edit::Add(&xml))
    }

    /// Removes an element. Comments outside it stay.
    #[func]
    fn remove_element(&mut self, file: String, address: String) -> VarDictionary {
        self.edit(&file, &address, Edit::Remove)
    }

    /// Swaps two elements of one file. Their comments go with them.
    #[func]
    fn swap_elements(&mut self, file: String, address: String, other: String) -> VarDictionary {
        self.edit(&file, &address, Edit::Swap(&other))
    }

    /// What a file holds now, for `restore`.
    #[func]
    fn get_snapshot(&self, file: String) -> VarDictionary {
        let Some(page) = self.draft.page(&file) else { return VarDictionary::new() };
        let bytes = PackedByteArray::from(page.markup.bytes());
        vdict! { "file" => file, "reading" => page.reading as i64, "bytes" => &bytes }
    }

    /// Puts a snapshot back, unless its file has since been read afresh. Gives an error or `""`.
    #[func]
    fn restore(&mut self, snapshot: AnyDictionary) -> String {
        let parts = || {
            let (file, reading) = (snapshot.get("file")?.to_string(), snapshot.get("reading")?);
            let bytes = snapshot.get("bytes")?.try_to::<PackedByteArray>().ok()?;
            Some((file, reading.try_to::<i64>().ok()?, bytes))
        };
        let Some((file, reading, bytes)) = parts() else { return "this is no snapshot".into() };
        let restored = self.draft.restore(&file, reading as u64, bytes.as_slice());
        restored.err().map(|problem| problem.to_string()).unwrap_or_default()
    }

    /// Whether a file is part of a built-in storyworld, and so cannot be changed.
    #[func]
    fn is_built_in(file: String) -> bool {
        is_built_in(&file)
    }

    /// The files that have unsaved edits, in this storyworld or any that was open before.
    #[func]
    fn get_edited_files(&self) -> PackedStringArray {
        packed(self.draft.edited())
    }

    /// Whether another program has written to a file since it was read or saved.
    #[func]
    fn is_overtaken(&self, file: String) -> bool {
        self.draft.is_overtaken(&file, &ProjectFiles)
    }

    /// Writes a file whole or not at all, if it has edits. Gives an error or `""`.
    #[func]
    fn save_file(&mut self, file: String) -> String {
        let page = self.draft.page(&file).filter(|_| self.draft.edited().any(|it| it == file));
        let saved = page.map(|page| saving::save(&file, &page.markup.bytes()));
        saved
            .and_then(|saved| saved.map(|()| self.draft.mark_saved(&file)).err())
            .unwrap_or_default()
    }

    /// Writes a new file whole or not at all, over any of the same kind. Gives an error or `""`.
    #[func]
    fn create_file(&mut self, file: String, text: String) -> String {
        let saved = saving::create(&file, text.as_bytes());
        saved.map(|()| self.draft.discard(&file)).err().unwrap_or_default()
    }

    /// Drops a file's edits. The next `open` reads it afresh.
    #[func]
    fn discard(&mut self, file: String) {
        self.draft.discard(&file);
    }
}

impl NpcDraft {
    fn edit(&mut self, file: &str, address: &str, edit: Edit<'_>) -> VarDictionary {
        match self.draft.edit(file, address, edit) {
            Ok(address) => vdict! { "address" => address },
            Err(problem) => vdict! { "error" => problem.to_string() },
        }
    }
}

//! Reads storyworlds through Godot's file system, and keeps them compiled.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use godot::classes::file_access::ModeFlags;
use godot::classes::{DirAccess, FileAccess, ProjectSettings};
use godot::global::error_string;
use godot::prelude::*;
use wagtongue_story::{
    DEFAULT_STORYWORLD, Element, Files, MOST_BYTES, Problems, Rules, Storyworld,
};

use crate::registry::{self, Compiled, Contents};

/// `res://`, `user://` and the rest.
pub struct ProjectFiles;

impl Files for ProjectFiles {
    fn read(&self, path: &str) -> Contents {
        let Some(mut file) = FileAccess::open(path, ModeFlags::READ) else {
            return Err(error_string(FileAccess::get_open_error().ord().into()).to_string());
        };
        // One byte past the limit is enough for the loader to refuse the file.
        let length = file.get_length().min(MOST_BYTES as u64 + 1);
        Ok(file.get_buffer(length as i64).to_vec())
    }

    fn is_link(&self, path: &str) -> bool {
        // A path inside an export's pack comes back relative, and a pack holds no links.
        let real = PathBuf::from(ProjectSettings::singleton().globalize_path(path).to_string());
        (real.is_absolute() || !path.starts_with("res://")) && real.is_symlink()
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        let Some(folder) = DirAccess::open(folder) else { return Vec::new() };
        let names = [folder.get_directories(), folder.get_files()];
        names.iter().flat_map(PackedStringArray::as_slice).map(GString::to_string).collect()
    }
}

/// Notes what each file held when it was read.
#[derive(Default)]
struct Witnessed(RefCell<Vec<(String, Contents)>>);

impl Files for Witnessed {
    fn read(&self, path: &str) -> Contents {
        let contents = ProjectFiles.read(path);
        self.0.borrow_mut().push((path.to_owned(), contents.clone()));
        contents
    }

    fn is_link(&self, path: &str) -> bool {
        ProjectFiles.is_link(path)
    }

    fn names_in(&self, folder: &str) -> Vec<String> {
        ProjectFiles.names_in(folder)
    }
}

/// The rules of a storyworld, compiled again only if one of its files has changed.
pub fn load_rules(name_or_path: &str) -> Result<Arc<Rules>, Problems> {
    load_rules_with(name_or_path, &[])
}

/// The same with further rules, such as those of a scene.
pub fn load_rules_with(name_or_path: &str, added: &[Element]) -> Result<Arc<Rules>, Problems> {
    let name_or_path = or_default(name_or_path);
    // Contents are compared, because Godot gives modification times only to the second.
    let is_fresh = |compiled: &Arc<Compiled>| {
        compiled.sources.iter().all(|(path, contents)| ProjectFiles.read(path) == *contents)
    };
    let cached = registry::with(|it| it.storyworlds.get(name_or_path));
    if let Some(compiled) = cached.filter(|it| it.added == added).filter(is_fresh) {
        return compiled.rules.clone();
    }
    let files = Witnessed::default();
    let source = Storyworld::read(name_or_path, &files);
    let rules = source.and_then(|source| Rules::compile(source.with(added))).map(Arc::new);
    let compiled =
        Compiled { added: added.to_vec(), sources: files.0.into_inner(), rules: rules.clone() };
    registry::with(|it| it.storyworlds.keep(name_or_path, compiled));
    rules
}

/// A blank name stands for the default storyworld.
pub fn or_default(name_or_path: &str) -> &str {
    if name_or_path.is_empty() { DEFAULT_STORYWORLD } else { name_or_path }
}

/// Each mistake as a line of text.
pub fn problem_lines(problems: &Problems) -> Vec<String> {
    problems.0.iter().map(ToString::to_string).collect()
}

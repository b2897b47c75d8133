//! The storyworlds that have been compiled, which worlds and the editor share.

use std::collections::BTreeMap;
use std::sync::Arc;

use wagtongue_story::{Element, Problems, Rules};

/// A file's bytes, or why it could not be read.
pub type Contents = Result<Vec<u8>, String>;

/// Rules, with all that they were compiled from.
pub struct Compiled {
    pub added: Vec<Element>,
    pub sources: Vec<(String, Contents)>,
    pub rules: Result<Arc<Rules>, Problems>,
}

/// The latest for each name or path.
pub struct Storyworlds(BTreeMap<String, Arc<Compiled>>);

impl Storyworlds {
    pub(super) const fn new() -> Self {
        Self(BTreeMap::new())
    }

    pub fn get(&self, name_or_path: &str) -> Option<Arc<Compiled>> {
        self.0.get(name_or_path).cloned()
    }

    pub fn keep(&mut self, name_or_path: &str, compiled: Compiled) {
        self.0.insert(name_or_path.to_owned(), Arc::new(compiled));
    }
}

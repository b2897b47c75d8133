//! `NpcTranslationSource`.

use godot::prelude::*;
use wagtongue_story::{Document, Rules};

use crate::files::{ProjectFiles, problem_lines};
use crate::script::packed;

/// Gives a storyworld's lines to the editor's POT generation. Games have no need to call it.
#[derive(GodotClass)]
#[class(no_init, tool, base = Object)]
pub struct NpcTranslationSource;

#[godot_api]
impl NpcTranslationSource {
    /// The words, key, plural and note of each line of a storyworld file, and of what it includes.
    #[func]
    fn read(path: String) -> Array<PackedStringArray> {
        let rules = Document::read(&path, &ProjectFiles).and_then(|document| match document {
            Document::Storyworld(storyworld) => Rules::compile(storyworld).map(Some),
            Document::Character(_) => Ok(None),
        });
        let rules = rules.unwrap_or_else(|problems| {
            let why = problem_lines(&problems).join("\n");
            godot_error!(
                "{path} gives no lines to translate. List only a storyworld's main file.\n{why}"
            );
            None
        });
        let entries = rules.iter().flat_map(Rules::for_translators);
        entries.map(|it| packed([it.words, it.key, String::new(), it.note])).collect()
    }
}

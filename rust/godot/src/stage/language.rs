//! Finds the storyworld's lines in the game's language.

use std::cell::RefCell;
use std::sync::Arc;

use godot::classes::TranslationServer;
use godot::prelude::*;
use rustc_hash::FxHashSet;
use wagtongue_story::{Rules, Text, Translation};

/// What the `TranslationServer` had when the lines were last looked up.
#[derive(Default)]
pub(super) struct Language {
    locale: RefCell<GString>,
    loaded_locales: RefCell<PackedStringArray>,
    /// Those that have been given, so that each is given once.
    warnings: RefCell<FxHashSet<String>>,
}

impl Language {
    pub fn look_up(&self, rules: &Rules) -> Arc<Translation> {
        let server = TranslationServer::singleton();
        self.locale.replace(server.get_locale());
        self.loaded_locales.replace(server.get_loaded_locales());
        // What has no translation comes back as it went in, pseudolocalisation aside.
        let if_translated = |asked: &str, answer: StringName| {
            let answer = answer.to_string();
            let is_missing = answer == asked
                || (server.is_pseudolocalization_enabled()
                    && answer == server.pseudolocalize(asked).to_string());
            (!is_missing).then_some(answer)
        };
        // A CSV file goes by key alone, and a PO file by the words with the key as their context.
        let translated = |key: &str, words: &str| {
            let by_key = if_translated(key, server.translate(key));
            let by_words = || if_translated(words, server.translate_ex(words).context(key).done());
            let found = by_key.clone().filter(|it| it != words).or_else(by_words).or(by_key)?;
            Some(Text::given(&found, key))
        };
        let locale = server.get_locale();
        let translation = Translation::new(rules, &locale.to_string(), translated);
        for mistake in &translation.mistakes {
            let warning =
                format!("The `{locale}` translation of {mistake}. The line keeps its own words.");
            if self.warnings.borrow_mut().insert(warning.clone()) {
                godot_warn!("{warning}");
            }
        }
        Arc::new(translation)
    }

    pub fn has_locale_changed(&self) -> bool {
        *self.locale.borrow() != TranslationServer::singleton().get_locale()
    }

    pub fn have_translations_changed(&self) -> bool {
        *self.loaded_locales.borrow() != TranslationServer::singleton().get_loaded_locales()
    }
}

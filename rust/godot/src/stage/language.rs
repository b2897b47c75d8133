//! Finds the storyworld's lines in the game's language.

use std::cell::RefCell;
use std::sync::Arc;

use godot::classes::TranslationServer;
use godot::prelude::*;
use wagtongue_story::{Rules, Text, Translation};

/// What the `TranslationServer` had when the lines were last looked up.
#[derive(Default)]
pub(super) struct Language {
    locale: RefCell<GString>,
    loaded_locales: RefCell<PackedStringArray>,
}

impl Language {
    pub fn look_up(&self, rules: &Rules) -> Arc<Translation> {
        let server = TranslationServer::singleton();
        self.locale.replace(server.get_locale());
        self.loaded_locales.replace(server.get_loaded_locales());
        let translated = |key: &str| {
            // A key with no translation comes back as it went in, pseudolocalisation aside.
            let words = server.translate(key).to_string();
            let is_missing = words == key
                || (server.is_pseudolocalization_enabled()
                    && words == server.pseudolocalize(key).to_string());
            (!is_missing).then(|| Text::given(&words, key))
        };
        Arc::new(Translation::new(rules, &server.get_locale().to_string(), translated))
    }

    pub fn has_locale_changed(&self) -> bool {
        *self.locale.borrow() != TranslationServer::singleton().get_locale()
    }

    pub fn have_translations_changed(&self) -> bool {
        *self.loaded_locales.borrow() != TranslationServer::singleton().get_loaded_locales()
    }
}

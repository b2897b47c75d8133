//! Finds the storyworld's lines in the game's language.

use std::cell::RefCell;

use godot::classes::TranslationServer;
use godot::prelude::*;
use wagtongue_story::Rules;

/// What the `TranslationServer` had when the lines were last looked up.
#[derive(Default)]
pub(super) struct Language {
    locale: RefCell<GString>,
    loaded_locales: RefCell<PackedStringArray>,
}

impl Language {
    /// Each key that has a translation, with its words.
    pub fn look_up<T: FromIterator<(String, String)>>(&self, rules: &Rules) -> T {
        let server = TranslationServer::singleton();
        self.locale.replace(server.get_locale());
        self.loaded_locales.replace(server.get_loaded_locales());
        let translated = |(key, _): (String, String)| {
            // A key with no translation comes back as it went in, pseudolocalisation aside.
            let words = server.translate(key.as_str()).to_string();
            let is_missing = words == key
                || (server.is_pseudolocalization_enabled()
                    && words == server.pseudolocalize(key.as_str()).to_string());
            (!is_missing).then_some((key, words))
        };
        rules.translatable().into_iter().filter_map(translated).collect()
    }

    pub fn has_locale_changed(&self) -> bool {
        *self.locale.borrow() != TranslationServer::singleton().get_locale()
    }

    pub fn have_translations_changed(&self) -> bool {
        *self.loaded_locales.borrow() != TranslationServer::singleton().get_loaded_locales()
    }
}

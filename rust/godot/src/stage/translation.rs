//! Keeps the simulation's words in the game's language.

use godot::classes::TranslationServer;
use godot::prelude::*;

use super::Stage;

/// What the `TranslationServer` had when the lines were last looked up.
#[derive(Default)]
pub(super) struct Language {
    locale: GString,
    loaded_locales: PackedStringArray,
}

impl Stage {
    /// Looks every line up afresh.
    pub fn translate(&self) {
        let server = TranslationServer::singleton();
        self.language.replace(Language {
            locale: server.get_locale(),
            loaded_locales: server.get_loaded_locales(),
        });
        let translated = |(key, _): (String, String)| {
            // A key with no translation comes back as it went in, pseudolocalisation aside.
            let words = server.translate(key.as_str()).to_string();
            let is_missing = words == key
                || (server.is_pseudolocalization_enabled()
                    && words == server.pseudolocalize(key.as_str()).to_string());
            (!is_missing).then_some((key, words))
        };
        let translations = self.rules.translatable().into_iter().filter_map(translated).collect();
        self.change(|simulation| simulation.set_translations(translations));
        self.reword_quests_and_steps();
    }

    /// For calls, which may come from a node that hears of a new locale before the world does.
    pub fn follow_locale(&self) {
        if self.language.borrow().locale != TranslationServer::singleton().get_locale() {
            self.translate();
        }
    }

    /// For frames, since Godot tells nobody when a translation is added or removed.
    pub fn follow_loaded_locales(&self) {
        let loaded = TranslationServer::singleton().get_loaded_locales();
        if self.language.borrow().loaded_locales != loaded {
            self.translate();
        }
    }

    fn reword_quests_and_steps(&self) {
        self.read(|simulation| {
            for quest in simulation.quests() {
                if let Some(object) = self.quests.borrow_mut().get_mut(&quest.id) {
                    object.bind_mut().update(simulation, quest);
                }
            }
            for (id, object) in self.steps.borrow_mut().iter_mut() {
                if let Some(step) = simulation.step(*id) {
                    object.bind_mut().relabel(simulation.world(), step);
                }
            }
        });
    }
}

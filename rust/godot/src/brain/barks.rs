//! A brain's barks and pronoun.

use godot::prelude::*;
use wagtongue_story::{Rejected, Sheet, Text};

use super::NpcBrain;
use crate::arguments::entities;
use crate::joining;
use crate::script::{Someone, mistake};

#[godot_api(secondary)]
impl NpcBrain {
    /// Has it say the best of its barks that have this `cue`, perhaps to a `listener`, and emit
    /// `barked`. Returns the words, which are empty if none applies or all were said too lately.
    #[func(gd_self)]
    fn bark(
        this: Gd<Self>,
        cue: String,
        #[opt(default = Someone::default())] listener: Someone,
    ) -> GString {
        Self::ask(this, "NpcBrain.bark", |stage, who| {
            joining::join_pending();
            let listener = entities::resolve_optional(stage, &listener.0)?.unwrap_or_default();
            let words = stage.command(|simulation| {
                let bark = simulation.bark(who, &cue, listener)?;
                Ok::<_, Rejected>(
                    bark.map(|bark| simulation.world().speech(&bark.phrase, who, listener)),
                )
            })?;
            Ok(words.unwrap_or_default().as_str().into())
        })
    }
}

impl NpcBrain {
    pub(super) fn change_pronoun(&mut self, pronoun: GString) {
        if self.membership.change_if_joined("NpcBrain.pronoun", |stage, who| {
            let text = Text::given(pronoun.to_string().trim(), "pronoun");
            stage
                .change(|simulation| simulation.set_pronoun(who, &text))
                .map_err(|it| mistake(it.message))
        }) {
            self.pronoun = pronoun;
        }
    }

    pub(super) fn enter_pronoun(&self, sheet: &mut Sheet, origin: &str) {
        if !self.pronoun.is_empty() {
            sheet.set("pronoun", &self.pronoun.to_string(), origin);
        }
    }
}

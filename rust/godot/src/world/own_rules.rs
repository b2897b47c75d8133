//! The rules that a scene adds to its storyworld.

use std::sync::Arc;

use godot::prelude::*;
use wagtongue_story::{Problem, Problems, Rules, Simulation, Starts, Storyworld};

use super::NpcWorld;
use crate::files::{ProjectFiles, load_rules_with, or_default};
use crate::rules::Transcript;

impl NpcWorld {
    pub fn transcript(&self) -> Transcript {
        Transcript::of(&self.rules.0)
    }

    pub fn own_rules(&self) -> Vec<Variant> {
        self.rules.0.iter_shared().collect()
    }

    pub fn storyworld_name(&self) -> String {
        or_default(&self.storyworld.to_string()).to_owned()
    }

    pub fn compiled(&self) -> Result<Arc<Rules>, Problems> {
        self.compiled_with(&self.transcript())
    }

    /// Its storyworld, with some other list of rules than its own.
    pub(super) fn compiled_with(&self, added: &Transcript) -> Result<Arc<Rules>, Problems> {
        let rules = load_rules_with(&self.storyworld_name(), &added.declarations);
        rules.map_err(|problems| added.reworded(problems))
    }

    pub(super) fn findings(&self) -> Vec<(Problem, bool)> {
        Self::review(&self.storyworld_name(), &self.transcript())
    }

    /// The mistakes in a storyworld and a scene's rules or, if there are none, the warnings.
    /// Each comes with whether it is only a warning.
    pub fn review(storyworld: &str, added: &Transcript) -> Vec<(Problem, bool)> {
        let warnings = || {
            let rules = load_rules_with(storyworld, &added.declarations)?;
            Simulation::new(Arc::clone(&rules), 1)?;
            let source = Storyworld::read(storyworld, &ProjectFiles)?.with(&added.declarations);
            Ok(rules.warnings(&source, Starts::Anywhere))
        };
        match warnings() {
            Ok(warnings) => warnings.into_iter().map(|it| (added.reword(it), true)).collect(),
            Err(Problems(mistakes)) => {
                mistakes.into_iter().map(|it| (added.reword(it), false)).collect()
            }
        }
    }
}

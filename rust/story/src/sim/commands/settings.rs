//! What a game can choose about how its story runs.

use std::sync::Arc;

use crate::perception::Noises;
use crate::rules::{Planner, Translation, Value};
use crate::sim::Simulation;
use crate::sim::thinking::Budget;

impl Simulation {
    /// The limits on planning.
    pub fn budget(&self) -> Budget {
        self.thinking.budget
    }

    /// Changes the limits on planning.
    pub fn set_budget(&mut self, budget: Budget) {
        self.thinking.budget = budget;
    }

    /// Sets the planner for goals and characters that choose none. GOAP still serves any goal
    /// that it cannot.
    pub fn set_default_planner(&mut self, planner: Option<Planner>) {
        self.story.minds.set_default_planner(planner);
    }

    /// Chooses which of the storyworld's noises are in force.
    pub fn set_noises(&mut self, noises: Noises) {
        self.story.senses.noises = noises;
    }

    /// Sets the seconds, in thousandths, that a player has to answer a request.
    pub fn set_consent_timeout(&mut self, seconds: Value) {
        self.messages.set_player_timeout(seconds);
    }

    /// Has all words follow a translation, which must be of this story's rules.
    pub fn set_translations(&mut self, translation: Arc<Translation>) {
        self.story.world.set_translation(translation);
    }

    /// Whether to keep every event from now on. Otherwise old ones last only while something rests
    /// on them, and any others that were being kept are dropped.
    pub fn set_keep_every_event(&mut self, keep: bool) {
        self.story.history.chronicle.set_keep_everything(keep);
    }

    /// Whether to keep, from now on, all that [`crate::narrate`] needs. A save holds the journal and
    /// this setting. Turning it off drops the journal.
    pub fn set_keep_journal(&mut self, keep: bool) {
        self.story.history.chronicle.set_keep_journal(keep, self.story.world.tick());
    }

    /// Has `stuck` events name their cause in a cast of any size. Only their words change.
    pub fn name_every_cause(&mut self) {
        self.stalls.name_every_cause();
    }
}

//! `NpcDraft`: what the game's own loader, checker and planner make of the unsaved files.

use std::sync::Arc;

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::{
    EntityId, Newcomer, Problem, Problems, Rules, Simulation, Storyworld, TypeId,
};

use super::NpcDraft;
use crate::editor::records;
use crate::editor::vocabulary::vocabulary;
use crate::files::{ProjectFiles, problem_lines};

#[godot_api(secondary)]
impl NpcDraft {
    /// The mistakes or, if there are none, the warnings. Each has a `message`, `is_warning`, and
    /// where it lies: `file`, `line`, `address` and `attribute`.
    #[func]
    fn check(&mut self) -> Array<VarDictionary> {
        let (mut found, is_warning) = match self.warnings() {
            Ok(warnings) => (warnings, true),
            Err(Problems(mistakes)) => (mistakes, false),
        };
        // Otherwise the loader has said why, and where the file was asked for.
        if is_warning {
            found.extend(self.unopened.iter().cloned());
        }
        found.iter().map(|problem| self.located(problem, is_warning)).collect()
    }

    /// The lists of `NpcWorkbench.get_names`, from the latest check that found no mistake.
    #[func]
    fn get_names(&self) -> VarDictionary {
        vocabulary(self.rules.as_deref().unwrap_or(&Rules::default()))
    }

    /// How effects feed conditions, from the latest check that found no mistake. Each of the
    /// `nodes` has a `kind`, a `name`, its `needs` and `gives`, and the actions that it
    /// `calls_for`. Each of the `feeds` has the indexes `from`, `gives`, `to` and `needs`.
    #[func]
    fn get_graph(&self) -> VarDictionary {
        records::graph(self.rules.as_deref().unwrap_or(&Rules::default()))
    }

    /// Has a character plan for a goal at the start of the story, as `NpcWorkbench.plan_now` does.
    /// Without an `id` it is a newcomer. `values` are its starting values, as text by name.
    #[func]
    fn plan_now(
        &self,
        id: String,
        values: AnyDictionary,
        goal: String,
        hour: f64,
    ) -> VarDictionary {
        match self.cast_with(&id, &values) {
            Ok((simulation, who)) => records::trial(&simulation, who, &goal, hour),
            Err(problems) => records::failure(problem_lines(&problems)),
        }
    }
}

impl NpcDraft {
    fn source(&self) -> Result<Storyworld, Problems> {
        Storyworld::read(&self.storyworld, &self.draft.over(&ProjectFiles))
    }

    fn warnings(&mut self) -> Result<Vec<Problem>, Problems> {
        let source = self.source()?;
        let rules = Arc::new(Rules::compile(source.clone())?);
        self.rules = Some(Arc::clone(&rules));
        let mut simulation = Simulation::new(rules, 1)?;
        simulation.join_cast()?;
        Ok(simulation.warnings(&source))
    }

    fn located(&self, Problem { at, message }: &Problem, is_warning: bool) -> VarDictionary {
        let page = self.draft.page(&at.file).filter(|_| at.line > 0);
        let spot = page.map(|page| page.markup.spot(at)).unwrap_or_default();
        vdict! {
            "message" => &message[..],
            "is_warning" => is_warning,
            "file" => &*at.file,
            "line" => at.line,
            "address" => spot.address,
            "attribute" => spot.attribute.unwrap_or_default(),
        }
    }

    fn cast_with(
        &self,
        id: &str,
        values: &AnyDictionary,
    ) -> Result<(Simulation, EntityId), Problems> {
        let mut simulation = Simulation::new(Arc::new(Rules::compile(self.source()?)?), 1)?;
        let mut newcomer = Newcomer::new(TypeId::CHARACTER, Some(id).filter(|id| !id.is_empty()));
        for (name, value) in values.iter_shared() {
            newcomer.sheet.set(&name.to_string(), &value.to_string(), "What if");
        }
        let who = simulation.join(&newcomer)?;
        simulation.join_cast().map(|()| (simulation, who))
    }
}

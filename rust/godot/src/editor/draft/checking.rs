//! `NpcDraft`: what the game's own loader, checker and planner make of the unsaved files.

use std::sync::Arc;

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::{
    EntityId, Newcomer, Problem, Problems, Rules, Simulation, Starts, Storyworld, Text, TypeId,
};

use super::NpcDraft;
use super::open_scene::OpenScene;
use crate::editor::records;
use crate::editor::vocabulary::vocabulary;
use crate::files::{ProjectFiles, problem_lines};
use crate::scene::body_name;
use crate::script::live;

#[godot_api(secondary)]
impl NpcDraft {
    /// Has checks and plans take in a scene that tells the open storyworld: its world's rules, and
    /// its brains and entities. With `null`, only the files count.
    #[func]
    fn set_scene(&mut self, root: Option<Gd<Node>>) {
        self.scene = root.map(|root| root.instance_id());
    }

    /// The scene's `world`, `brains` and `entities`, if they belong to the open storyworld.
    #[func]
    fn get_scene_nodes(&self) -> VarDictionary {
        let scene = self.open_scene();
        let brains: VarArray = scene.brains.iter().map(ToGodot::to_variant).collect();
        let entities: VarArray = scene.entities.iter().map(ToGodot::to_variant).collect();
        vdict! { "world" => &scene.world.to_variant(), "brains" => &brains, "entities" => &entities }
    }

    /// The mistakes or, if the rules have none, the warnings. Each has a `message`, `is_warning`,
    /// and where it lies: `file`, `line`, `address` and `attribute`. One that lies in the scene has
    /// its rule resource or node as `object`, and a rule's `property` as `attribute`.
    #[func]
    fn check(&mut self) -> Array<VarDictionary> {
        let (scene, mut in_nodes) = (self.open_scene(), Vec::new());
        let (mut found, is_warning) = match self.warnings(&scene, &mut in_nodes) {
            Ok(warnings) => (warnings, true),
            Err(Problems(mistakes)) => (mistakes, false),
        };
        // Otherwise the loader has said why, and where the file was asked for.
        if is_warning {
            found.extend(self.unopened.iter().cloned());
        }
        let in_nodes = in_nodes.into_iter().map(|(node, message)| {
            vdict! {
                "message" => message,
                "is_warning" => false,
                "file" => "",
                "line" => 0,
                "address" => "",
                "attribute" => "",
                "object" => &node,
            }
        });
        let in_rules = found.into_iter().map(|problem| {
            let problem = scene.transcript.reword(problem);
            let mut finding = self.located(&problem, is_warning);
            if let Some((rule, property)) = scene.transcript.culprit(&problem) {
                finding.set("object", rule);
                finding.set("attribute", property);
            }
            finding
        });
        in_nodes.chain(in_rules).collect()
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
    /// `id` may also be the path of one of the scene's brains, and with none it is a newcomer.
    /// `values` are its starting values, as text by name.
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
    fn open_scene(&self) -> OpenScene {
        let root = self.scene.and_then(live::<Node>);
        root.map(|root| OpenScene::of(&root, &self.storyworld)).unwrap_or_default()
    }

    fn source(&self, scene: &OpenScene) -> Result<Storyworld, Problems> {
        let files = Storyworld::read(&self.storyworld, &self.draft.over(&ProjectFiles))?;
        Ok(files.with(&scene.transcript.declarations))
    }

    fn warnings(
        &mut self,
        scene: &OpenScene,
        in_nodes: &mut Vec<(Gd<Node>, String)>,
    ) -> Result<Vec<Problem>, Problems> {
        let source = self.source(scene)?;
        let rules = Rules::compile(source.clone()).map(Arc::new).inspect_err(|_| {
            // A mistake in the scene's rules should not leave the files' names unknown.
            let plain = || Rules::compile(self.source(&OpenScene::default()).ok()?).ok();
            if self.rules.is_none() && !scene.transcript.declarations.is_empty() {
                self.rules = plain().map(Arc::new);
            }
        })?;
        self.rules = Some(Arc::clone(&rules));
        let mut simulation = Simulation::new(rules, 1)?;
        *in_nodes = scene.mistakes(&simulation);
        scene.join(&mut simulation, None);
        simulation.join_cast()?;
        if scene.brains.is_empty() && scene.entities.is_empty() {
            return Ok(simulation.warnings(&source));
        }
        // Nodes bring starting values of their own, so the files' are no bound on what may happen.
        let mut warnings = simulation.warnings(&source);
        let rules = simulation.rules();
        let (narrow, wide) = (
            rules.warnings(&source, Starts::AsDeclared),
            rules.warnings(&source, Starts::Anywhere),
        );
        let is_among = |all: &[Problem], one: &Problem| all.iter().any(|it| it.at == one.at);
        warnings.retain(|it| !is_among(&narrow, it) || is_among(&wide, it));
        Ok(warnings)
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
        let scene = self.open_scene();
        let rules = Rules::compile(self.source(&scene)?);
        let rules = Arc::new(rules.map_err(|problems| scene.transcript.reworded(problems))?);
        let mut simulation = Simulation::new(Arc::clone(&rules), 1)?;
        let brain = scene.brains.iter().find(|it| {
            !id.is_empty()
                && (it.get_path().to_string() == id || it.get("character_id").to_string() == id)
        });
        scene.join(&mut simulation, brain);
        let mut newcomer = match brain {
            Some(brain) => brain.bind().newcomer(&rules, true).0,
            None => Newcomer::new(TypeId::CHARACTER, Some(id).filter(|id| !id.is_empty())),
        };
        if let Some(name) = brain.and_then(|it| body_name(&it.clone().upcast()))
            && !simulation.is_named(&newcomer)
        {
            newcomer.sheet.name = Some(Text::given(&name, &newcomer.origin));
        }
        for (name, value) in values.iter_shared() {
            newcomer.sheet.set(&name.to_string(), &value.to_string(), "What if");
        }
        let who = simulation.join(&newcomer)?;
        simulation.join_cast().map(|()| (simulation, who))
    }
}

//! `NpcWorkbench`.

use std::sync::Arc;

use godot::prelude::*;
use wagtongue_story::{DEFAULT_STORYWORLD, Kind, Rules, Simulation};

use super::vocabulary::vocabulary;
use super::{forms, records, saving};
use crate::brain::NpcBrain;
use crate::entity::NpcEntity;
use crate::files::load_rules;
use crate::joining::{Mistakes, membership, worlds};
use crate::rules::Transcript;
use crate::scene;
use crate::script::packed;
use crate::world::NpcWorld;

/// What the inspector asks of the game's own loader, checker and planner.
///
/// Its methods are all static, and serve tool scripts too. No story runs.
#[derive(GodotClass)]
#[class(no_init, tool, base = Object)]
pub struct NpcWorkbench {
    base: Base<Object>,
}

#[godot_api]
impl NpcWorkbench {
    /// The names in the storyworld that a node would have, as lists such as `actions`, `goals`,
    /// `places` and `character_types`. `facts` describes each property.
    #[func]
    fn get_names(node: Option<Gd<Node>>) -> VarDictionary {
        let world = node.and_then(|node| world_of(&node));
        // A mistake in the scene's own rules should not take the storyworld's names away.
        let plain = || {
            load_rules(&world.as_ref().map(|it| it.bind().storyworld_name()).unwrap_or_default())
        };
        let rules =
            world.as_ref().and_then(|it| it.bind().compiled().ok()).or_else(|| plain().ok());
        vocabulary(rules.as_deref().unwrap_or(&Rules::default()))
    }

    /// Every element and attribute of a storyworld, as a tree. Each has a `name`, its `help`, what
    /// it `holds`, whether it `is_attribute`, and the `parts` inside it.
    #[func]
    fn get_schema() -> VarDictionary {
        forms::storyworld()
    }

    /// The part of `get_schema` that a property of a rule resource stands for. It is empty for a
    /// property that holds no single value of the rule.
    #[func]
    fn get_rule_field(rule: Gd<Resource>, property: String) -> VarDictionary {
        forms::rule_field(&rule, &property).unwrap_or_default()
    }

    /// The element that a rule resource stands for, such as `action`, or `""` if it is no rule.
    #[func]
    fn get_element_name(rule: Gd<Resource>) -> String {
        Transcript::element_of(&rule).unwrap_or_default()
    }

    /// What is wrong with a rule resource. Each finding has a `message`, `is_warning`, and the
    /// `property` at fault, which is empty for the whole. The rule is checked in the world of
    /// `scene` that holds it, else as an addition to the first, else to the default storyworld.
    #[func]
    fn check_rule(rule: Gd<Resource>, scene: Option<Gd<Node>>) -> Array<VarDictionary> {
        let worlds = scene.map(|it| scene::all_of_class::<NpcWorld>(&it)).unwrap_or_default();
        let holder = worlds.iter().find(|world| world.bind().transcript().holds(&rule));
        let transcript = holder.map(|world| world.bind().transcript()).unwrap_or_else(|| {
            let own = worlds.first().map(|world| world.bind().own_rules()).unwrap_or_default();
            let all: VarArray = own.into_iter().chain([rule.to_variant()]).collect();
            Transcript::of(&all.upcast_any_array())
        });
        let storyworld = holder.or(worlds.first()).map(|world| world.bind().storyworld_name());
        let found =
            NpcWorld::review(storyworld.as_deref().unwrap_or(DEFAULT_STORYWORLD), &transcript);
        let own = found.into_iter().filter_map(|(problem, is_warning)| {
            let property = transcript.blame(&problem, &rule)?;
            Some(vdict! { "message" => problem.message, "is_warning" => is_warning, "property" => property })
        });
        own.collect()
    }

    /// Has a brain plan for a goal at the start of its scene's story, wanted or not. The clock is
    /// put on to `hour`, unless that is below zero. Gives `problems` and, if there are none, `who`,
    /// `summary`, `methods`, `plan`, the `obstacle` if there is no plan, its `reluctance` if it
    /// would not choose the goal, the actions that are `passed_over`, and the search's `nodes`.
    #[func]
    fn plan_now(
        brain: Gd<NpcBrain>,
        goal: String,
        #[opt(default = -1.0)] hour: f64,
    ) -> VarDictionary {
        let preview = brain.bind().full_preview();
        preview
            .map_or_else(records::failure, |it| records::trial(&it.simulation, it.who, &goal, hour))
    }

    /// What one of a brain's fields would be if it were untouched, or `null`.
    #[func]
    fn get_inherited(mut brain: Gd<NpcBrain>, field: String) -> Variant {
        brain.bind_mut().inherited_value(&field).unwrap_or_default()
    }

    /// Writes a brain's starting values to a character file, and gives any problems. Its own
    /// `character_file` gains only what the inspector changed. Another character file is replaced.
    #[func]
    fn export_character(brain: Gd<NpcBrain>, path: String) -> PackedStringArray {
        let bytes = brain.bind().to_file(&path);
        let saved = bytes.and_then(|bytes| saving::create(&path, &bytes).map_err(|why| vec![why]));
        packed(saved.err().unwrap_or_default())
    }

    /// Reads a character file for a brain, and changes nothing. Gives `problems` and, if there are
    /// none, the `values` by property that would make the brain say what the file does.
    #[func]
    fn read_character(brain: Gd<NpcBrain>, path: String) -> VarDictionary {
        let found =
            |values| vdict! { "problems" => &PackedStringArray::new(), "values" => &values };
        brain.bind().values_from_file(&path).map_or_else(records::failure, found)
    }
}

pub(super) fn world_of(node: &Gd<Node>) -> Option<Gd<NpcWorld>> {
    let named = node.get("world").try_to::<Gd<NpcWorld>>().ok().map(|world| world.instance_id());
    node.clone().try_cast().ok().or_else(|| worlds::find(node, named).ok().flatten())
}

/// What the loader would say of a new place or object. The world shows its own mistakes.
pub fn entity_mistakes(entity: &NpcEntity) -> Mistakes {
    let node = entity.to_gd().upcast();
    let rules = world_of(&node).map_or_else(|| load_rules(""), |world| world.bind().compiled());
    let start = rules.and_then(|rules| Simulation::new(rules, 1));
    start.map(|start| entity_mistakes_in(entity, start)).unwrap_or_default()
}

pub(super) fn entity_mistakes_in(entity: &NpcEntity, mut simulation: Simulation) -> Mistakes {
    let rules = Arc::clone(simulation.rules());
    let joined = entity.newcomer(&rules).and_then(|mut newcomer| {
        if newcomer.id.as_ref().is_some_and(|id| rules.declared.find(id).is_some()) {
            return Ok(());
        }
        // What its links lead to may join from another node, or another scene.
        let is_link = |name: &str| {
            rules
                .property_spelt(name)
                .is_some_and(|it| matches!(rules.properties[it].kind, Kind::Entity(_)))
        };
        newcomer.sheet.settings.retain(|setting| !is_link(&setting.name));
        membership::join(&mut simulation, &newcomer).map(drop)
    });
    joined.err().unwrap_or_default()
}

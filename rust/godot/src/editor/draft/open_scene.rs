//! What a scene adds to the storyworld that is being edited: rules, characters, places and objects.

use std::sync::Arc;

use godot::prelude::*;
use wagtongue_story::{DEFAULT_STORYWORLD, Simulation};

use crate::brain::NpcBrain;
use crate::editor::workbench::{entity_mistakes_in, world_of};
use crate::entity::NpcEntity;
use crate::rules::Transcript;
use crate::scene::{all_of_class, describe};
use crate::world::NpcWorld;

/// It is empty where the scene tells some other storyworld.
#[derive(Default)]
pub struct OpenScene {
    pub world: Option<Gd<NpcWorld>>,
    pub transcript: Transcript,
    pub entities: Vec<Gd<NpcEntity>>,
    pub brains: Vec<Gd<NpcBrain>>,
}

impl OpenScene {
    pub fn of(root: &Gd<Node>, storyworld: &str) -> Self {
        let worlds = all_of_class::<NpcWorld>(root);
        let world = worlds.iter().find(|it| it.bind().storyworld_name() == storyworld).cloned();
        // A scene with no world is given one that tells the default storyworld.
        if world.is_none() && !(worlds.is_empty() && storyworld == DEFAULT_STORYWORLD) {
            return Self::default();
        }
        let (mut entities, mut brains) =
            (all_of_class::<NpcEntity>(root), all_of_class::<NpcBrain>(root));
        entities.retain(|it| world_of(&it.clone().upcast()) == world);
        brains.retain(|it| world_of(&it.clone().upcast()) == world);
        let transcript = world.as_ref().map(|it| it.bind().transcript()).unwrap_or_default();
        Self { world, transcript, entities, brains }
    }

    /// Each node that could not join a story at its start, with why.
    pub fn mistakes(&self, start: &Simulation) -> Vec<(Gd<Node>, String)> {
        let mut furnished = start.clone();
        self.furnish(&mut furnished);
        let entities = (self.entities.iter())
            .map(|it| (it.clone().upcast::<Node>(), entity_mistakes_in(&it.bind(), start.clone())));
        let brains = (self.brains.iter())
            .map(|it| (it.clone().upcast(), it.bind().mistakes_in(furnished.clone())));
        let each = |(node, lines): (Gd<Node>, Vec<String>)| {
            let name = format!("{}: ", describe(&node));
            lines.into_iter().map(move |it| (node.clone(), it.trim_start_matches(&name).to_owned()))
        };
        entities.chain(brains).flat_map(each).collect()
    }

    /// Brings in every node that can join, but for one brain that may be left out.
    pub fn join(&self, simulation: &mut Simulation, left_out: Option<&Gd<NpcBrain>>) {
        self.furnish(simulation);
        let rules = Arc::clone(simulation.rules());
        let brains = self.brains.iter().filter(|it| Some(*it) != left_out);
        let mut waiting: Vec<_> = brains.map(|it| it.bind().newcomer(&rules, true).0).collect();
        // One may link to another that comes after it.
        let mut before = usize::MAX;
        while waiting.len() < before {
            before = waiting.len();
            waiting.retain(|newcomer| simulation.join(newcomer).is_err());
        }
    }

    fn furnish(&self, simulation: &mut Simulation) {
        for entity in &self.entities {
            if let Ok(newcomer) = entity.bind().newcomer(simulation.rules()) {
                // One that the storyworld declares is there already.
                simulation.join(&newcomer).ok();
            }
        }
    }
}

//! Joins a character to a throwaway copy of its world, to see what it would start with and what
//! the loader would object to. No tick runs.

use std::sync::Arc;

use godot::prelude::*;
use wagtongue_story::{EntityId, Newcomer, Rules, Simulation, TypeId};

use super::NpcBrain;
use crate::entity::NpcEntity;
use crate::files::{load_rules, problem_lines};
use crate::joining::Mistakes;
use crate::joining::membership::{self, blame};
use crate::joining::worlds;
use crate::scene;
use crate::world::NpcWorld;

pub struct Preview {
    pub simulation: Simulation,
    pub who: EntityId,
}

impl NpcBrain {
    /// Outside the tree there is no knowing which storyworld it will have.
    pub(super) fn inherited(&mut self) -> Option<&Preview> {
        if self.inherited.is_none() && self.base().is_inside_tree() {
            self.inherited = self.preview_untouched().map(Box::new);
        }
        self.inherited.as_deref()
    }

    fn preview_untouched(&self) -> Option<Preview> {
        let mut simulation = self.empty_world().ok()?;
        let (newcomer, _) = self.newcomer(&Arc::clone(simulation.rules()), false);
        // A mistake in the stereotype or the file should not take the fields away.
        let joined = simulation.join(&newcomer);
        let who = joined.or_else(|_| simulation.join(&Newcomer::new(newcomer.of, None))).ok()?;
        Some(Preview { simulation, who })
    }

    pub(super) fn warnings(&self) -> Mistakes {
        self.empty_world().map_or_else(|mistakes| mistakes, |start| self.mistakes_in(start))
    }

    /// What would keep it from joining a story that has its scene's places and objects.
    pub fn mistakes_in(&self, mut simulation: Simulation) -> Mistakes {
        let (newcomer, mut mistakes) = self.newcomer(&Arc::clone(simulation.rules()), true);
        for other in self.colleagues() {
            let other = other.bind();
            let id = other.character_id.to_string();
            if other.character_id == self.character_id {
                let holder = other.base().get_parent().map(|it| it.get_name()).unwrap_or_default();
                mistakes.push(format!("the brain under {holder} also has the id `{id}`"));
            } else {
                // Its own mistakes are shown on its own node.
                simulation.join(&Newcomer::new(TypeId::CHARACTER, Some(&id))).ok();
            }
        }
        mistakes.extend(membership::join(&mut simulation, &newcomer).err().unwrap_or_default());
        mistakes
    }

    /// The start of the scene's story, in which it has all its values.
    pub fn full_preview(&self) -> Result<Preview, Mistakes> {
        let mut simulation = self.empty_world()?;
        let rules = Arc::clone(simulation.rules());
        let (me, world) = (self.to_gd(), self.future_world());
        let others = scene::all_of_class::<Self>(&me.clone().upcast()).into_iter();
        for other in others.filter(|it| *it != me && it.bind().future_world() == world) {
            simulation.join(&other.bind().newcomer(&rules, true).0).ok();
        }
        let (newcomer, mistakes) = self.newcomer(&rules, true);
        if !mistakes.is_empty() {
            return Err(mistakes);
        }
        let who = membership::join(&mut simulation, &newcomer)?;
        if world?.is_some_and(|world| world.get("include_cast").booleanize()) {
            simulation.join_cast().map_err(|problems| problem_lines(&problems))?;
        }
        Ok(Preview { simulation, who })
    }

    pub(super) fn rules(&self) -> Option<Arc<Rules>> {
        Some(Arc::clone(self.start_of_story().ok()?.rules()))
    }

    fn future_world(&self) -> Result<Option<Gd<NpcWorld>>, Mistakes> {
        let node = self.to_gd().upcast();
        worlds::find(&node, self.membership.named_world).map_err(|why| blame(&node, &why))
    }

    fn start_of_story(&self) -> Result<Simulation, Mistakes> {
        let simulation = match self.future_world()? {
            Some(world) => world.bind().new_simulation(),
            None => load_rules("").and_then(|rules| Simulation::new(rules, 1)),
        };
        simulation.map_err(|problems| problem_lines(&problems))
    }

    /// The storyworld's places and objects, with those that the scene adds.
    pub(super) fn empty_world(&self) -> Result<Simulation, Mistakes> {
        let mut simulation = self.start_of_story()?;
        for entity in scene::all_of_class::<NpcEntity>(&self.to_gd().upcast()) {
            if let Ok(newcomer) = entity.bind().newcomer(simulation.rules()) {
                // One that the storyworld declares is there already.
                simulation.join(&newcomer).ok();
            }
        }
        Ok(simulation)
    }

    /// The other brains of its world that have its id, or that one of its fields links to.
    fn colleagues(&self) -> Vec<Gd<Self>> {
        let (me, world) = (self.to_gd(), self.future_world());
        let mut brains = scene::all_of_class::<Self>(&me.clone().upcast());
        let matters = |other: &Self| {
            let id = other.character_id.to_variant();
            !other.character_id.is_empty()
                && (other.character_id == self.character_id
                    || self.touched.values().any(|it| *it == id))
                && other.future_world() == world
        };
        brains.retain(|other| *other != me && matters(&other.bind()));
        brains
    }
}

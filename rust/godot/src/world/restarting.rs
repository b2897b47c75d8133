//! Starting a world's story again, and putting a new stage in the place of the old.

use std::rc::Rc;

use godot::prelude::*;
use wagtongue_story::{Rejected, Simulation};

use super::{NpcWorld, Story};
use crate::joining::{self, NodeKind, membership, saved_nodes};
use crate::rules;
use crate::script::{attempt, check_thread, live, mistake};
use crate::stage::Stage;

#[godot_api(secondary)]
impl NpcWorld {
    /// Begins the story again with a seed, as for a new game. Nothing of the old story is kept.
    /// Bodies that the world moves or follows go back to where they began, and every node joins
    /// afresh. Returns whether the storyworld loaded.
    #[func(gd_self)]
    fn restart(this: Gd<Self>, seed: i64) -> bool {
        attempt("NpcWorld.restart", || Self::begin_again(this, seed)).is_some()
    }
}

impl NpcWorld {
    fn begin_again(mut this: Gd<Self>, seed: i64) -> Result<(), Rejected> {
        check_thread()?;
        let id = this.instance_id();
        let old = Self::start(&this).ok_or_else(Self::why_not_started)?;
        let rules = this.bind().compiled();
        let simulation = rules.and_then(|rules| Simulation::new(rules, seed.cast_unsigned()));
        let simulation = simulation.map_err(|problems| mistake(problems.to_string()))?;
        let stage = Self::replace_stage(&this, &old, simulation);
        {
            let mut world = this.bind_mut();
            (world.has_cast_joined, world.is_populated, world.is_restarting) = (false, false, true);
            world.load_report.clear();
            world.refused.0.clear();
            rules::set_in_force(id, &world.transcript());
        }
        stage.facings.begin_again();
        // They join at the end of the frame, so none does if its scene is about to be reloaded.
        saved_nodes::rejoin(&old);
        joining::wait_to_join(NodeKind::World, id);
        let first = |(id, node)| membership::take_first_position(&old, id, &live(node)?);
        let returns: Vec<_> = old.roster.all().into_iter().filter_map(first).collect();
        for (mut body, position) in returns {
            // Moving a body can run a script, which may free another.
            if body.id().lookup_validity() {
                body.set_position(position);
            }
        }
        stage.announce();
        Ok(())
    }

    /// Closes a stage, and has the world's settings and helpers serve a new one.
    pub(super) fn replace_stage(this: &Gd<Self>, old: &Stage, simulation: Simulation) -> Rc<Stage> {
        let seed = simulation.world().seed().cast_signed();
        let stage = old.hand_over(simulation);
        {
            let mut this = this.clone();
            let mut world = this.bind_mut();
            (world.story, world.seed) = (Story::Started(Rc::clone(&stage)), seed);
            world.pass_settings_on();
        }
        Self::introduce_helpers(this, &stage);
        stage.translate();
        stage
    }
}

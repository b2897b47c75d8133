//! All that a brain or an entity node knows of the simulation.

use std::rc::Rc;

use godot::prelude::*;
use wagtongue_story::{EntityId, Rejected};

use crate::script::{check_thread, defer_to_main_thread, mistake};
use crate::stage::Stage;
use crate::world::NpcWorld;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seat {
    pub world: InstanceId,
    pub id: EntityId,
    /// Whether the entity leaves when the node is freed, as one with no id of its own does.
    pub is_transient: bool,
    era: u32,
}

impl Seat {
    pub fn on(stage: &Stage, id: EntityId, is_transient: bool) -> Self {
        Self { world: stage.world, id, is_transient, era: stage.era }
    }

    pub fn stage(self) -> Result<Rc<Stage>, Rejected> {
        let stage = Some(NpcWorld::stage_of(self.world)?).filter(|stage| self.is_on(stage));
        stage.ok_or_else(|| mistake("it was out of the tree when a save was loaded; add it again"))
    }

    pub fn is_on(self, stage: &Stage) -> bool {
        (self.world, self.era) == (stage.world, stage.era)
    }

    /// The node has left the tree.
    pub fn step_out(self, node: InstanceId) {
        if let Ok(stage) = self.stage() {
            stage.detach(self.id, node);
        }
    }

    /// The node is being freed, or now stands for something else.
    pub fn give_up(self, node: InstanceId) {
        if check_thread().is_err() {
            return defer_to_main_thread(move || self.give_up(node));
        }
        let Ok(stage) = self.stage() else { return };
        stage.detach(self.id, node);
        if self.is_transient && stage.roster.node_of(self.id).is_none() {
            // It may have been removed already.
            stage.change(|simulation| simulation.remove(self.id)).ok();
            stage.announce_later();
        }
    }
}

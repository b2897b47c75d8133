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
    /// Nobody, if its entity had been removed before it came.
    pub id: EntityId,
    pub tie: Tie,
    era: u32,
}

/// What makes an entity a node's own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tie {
    Id,
    /// Its place in a scene file.
    Placement,
    /// Only the node itself, so the entity goes with it.
    PasserBy,
}

/// What becomes of an entity when its node gives it up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Parting {
    LivesOn,
    RemovedForGood,
    /// It leaves, and the next such node starts afresh.
    Forgotten,
    /// The same, unless a load has only just given it to the node. Then it waits for another.
    Unloaded,
}

impl Seat {
    pub fn on(stage: &Stage, id: EntityId, tie: Tie) -> Self {
        Self { world: stage.world, id, tie, era: stage.era }
    }

    pub fn stage(self) -> Result<Rc<Stage>, Rejected> {
        let stage = Some(NpcWorld::stage_of(self.world)?).filter(|stage| self.is_on(stage));
        stage.ok_or_else(|| mistake("it was out of the tree when a save was loaded or the story restarted; add it again"))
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
    pub fn give_up(self, node: InstanceId, parting: Parting) {
        if check_thread().is_err() {
            return defer_to_main_thread(move || self.give_up(node, parting));
        }
        let Ok(stage) = self.stage() else { return };
        stage.detach(self.id, node);
        let is_own = self.tie != Tie::PasserBy
            || stage.identities.spawned.borrow().get(&self.id) == Some(&node);
        if parting == Parting::LivesOn || !is_own || stage.roster.node_of(self.id).is_some() {
            return;
        }
        if parting == Parting::Unloaded
            && let Some(loan) = stage.latest_load.take_back(self.id, node)
        {
            return loan.passer_by.into_iter().for_each(|saved| stage.identities.give_back(saved));
        }
        // It may have been removed already.
        stage.remove(self.id, parting == Parting::RemovedForGood).ok();
        if parting != Parting::RemovedForGood {
            stage.identities.forget(self.id);
        }
        stage.announce_later();
    }
}

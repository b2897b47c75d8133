//! Saving and loading. `docs/saves.md` describes the format.
//!
//! Whatever `serde` reaches from [`Simulation`] is saved as it is, after a legend of the names behind
//! its ids. All the work of an update to the storyworld is left to loading.

mod carry;
mod envelope;
mod format1;
mod forms;
mod legend;
mod mapping;
mod meaning;
mod scene;
#[cfg(test)]
#[path = "../../../tests/story/shape.rs"]
mod shape;
#[cfg(test)]
mod tests;
mod update;

use std::sync::Arc;

use ciborium::Value as Cbor;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use envelope::{MOST_SAVE_BYTES, SAVE_FORMAT, SAVE_SIGNATURE};
pub use scene::{Facing, LaidOut, OwnSpot, PlacedNode, PlayerLevel, Scene, SpawnedNode};

use super::{Simulation, Snapshot, acting, population};
use crate::rules::{EntityId, Id, Rules, TypeId};
use crate::source::Problems;
use crate::world::{Baseline, Update};
use legend::Legend;
use mapping::Mapping;

/// Why a save was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    /// It does not begin as a save does.
    #[error("this is not a Wagtongue save")]
    NotASave,
    /// A later release wrote it, in this format.
    #[error(
        "the save has format {0}, which is newer than this Wagtongue's {SAVE_FORMAT}; update the game"
    )]
    Newer(u32),
    /// Its end is missing.
    #[error("the save is truncated: it stops after {0} bytes")]
    Truncated(usize),
    /// It has been altered.
    #[error("the save is corrupt: {0}")]
    Corrupt(String),
    /// It is over [`MOST_SAVE_BYTES`].
    #[error("the save holds over {} MiB, which is the limit", MOST_SAVE_BYTES >> 20)]
    TooLarge,
    /// It belongs to other rules.
    #[error("the save does not suit this storyworld: {0}")]
    Unsuited(String),
}

fn corrupt(why: impl ToString) -> SaveError {
    SaveError::Corrupt(why.to_string())
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SaveError> {
    postcard::from_bytes(bytes).map_err(corrupt)
}

/// All that a save holds, for tools that trace or edit its shape through `serde`.
#[derive(Serialize, Deserialize)]
pub struct SaveContents {
    legend: Legend,
    state: State,
}

#[derive(Serialize, Deserialize)]
struct State {
    /// Format 1 has none.
    baseline: Option<Baseline>,
    simulation: Simulation,
    scene: Scene,
}

/// A save that is whole, and has yet to be matched with its rules.
pub struct Save {
    legend: Legend,
    state: Encoded,
}

enum Encoded {
    Format1(Cbor),
    Format2(Vec<u8>),
}

/// A story that carries on from a save.
#[derive(Debug)]
pub struct Loaded {
    /// The story. Characters who are new to the storyworld have yet to join it.
    pub simulation: Simulation,
    /// What the game engine saved with it.
    pub scene: Scene,
    /// The storyworld's characters that the save knows nothing of, for [`Simulation::join_added`].
    pub added: Vec<EntityId>,
    /// What has changed in the storyworld since the save, and what was dropped because of it.
    pub report: Vec<String>,
    /// Whether the storyworld lacks a rule that the save has.
    pub has_lost_rules: bool,
}

impl Save {
    /// Checks a save's format, length and checksum.
    pub fn open(bytes: &[u8]) -> Result<Self, SaveError> {
        let (format, mut contents) = envelope::open(bytes)?;
        if format == 1 {
            let (legend, state) = format1::open(&contents)?;
            return Ok(Self { legend, state: Encoded::Format1(state) });
        }
        let (legend, state) = postcard::take_from_bytes(&contents).map_err(corrupt)?;
        let legend_length = contents.len() - state.len();
        contents.drain(..legend_length);
        Ok(Self { legend, state: Encoded::Format2(contents) })
    }

    /// The name of the storyworld that it was saved under.
    pub fn storyworld(&self) -> &str {
        &self.legend.storyworld
    }

    /// Whether that was the built-in storyworld of the name. A save of format 1 does not say.
    pub fn is_of_built_in(&self) -> Option<bool> {
        self.legend.is_built_in
    }

    /// Brings the story back under rules that may have been updated since.
    pub fn load(self, rules: Arc<Rules>) -> Result<Loaded, SaveError> {
        let Self { legend, state } = self;
        legend.check_storyworld(&rules)?;
        let (mut state, saved) = match state {
            Encoded::Format1(state) => {
                let (simulation, scene) = format1::decode(&legend, state)?;
                (State { baseline: None, simulation, scene }, Vec::new())
            }
            Encoded::Format2(bytes) => (decode(&bytes)?, bytes),
        };
        let mapping = Mapping::new(&legend, &rules, state.simulation.world().tick())?;
        // Anyone can forge a checksum, so this is done under unchanged rules too.
        let (carried, dropped) = carry::carry_over(&state, &mapping, saved.len())?;
        if carried != saved {
            drop((state, saved));
            state = decode(&carried)?;
        }
        let State { baseline, mut simulation, scene } = state;
        let mut report: Vec<_> = mapping.changes().collect();
        let has_lost_rules = mapping.fates.contains(&legend::Fate::Gone);
        let update = update_of(mapping, baseline, &rules);
        report
            .extend(update.added.iter().map(|&id| format!("`{}` is new", rules.declared.name(id))));
        let mut seen = rustc_hash::FxHashSet::default();
        report.extend(dropped.into_iter().filter(|line| seen.insert(line.clone())));
        update::apply(&mut simulation, Arc::clone(&rules), &update, &mut report)?;
        let is_new = |flag| !update.properties.contains(&Some(flag));
        simulation.quests.mark_done(&mut simulation.story.world, is_new);
        Ok(Loaded { simulation, scene, added: update.added, report, has_lost_rules })
    }
}

fn update_of(mapping: Mapping, baseline: Option<Baseline>, rules: &Rules) -> Update {
    fn rows<I: Id>(mapping: &Mapping, id: &str) -> Vec<Option<I>> {
        mapping.rows(id).map(|row| row.map(I::from_index)).collect()
    }
    let (properties, now) = (rows(&mapping, "PropertyId"), Baseline::of(rules));
    let then = baseline.unwrap_or_else(|| {
        let (types, goals, actions) =
            (rows(&mapping, "TypeId"), rows(&mapping, "GoalId"), rows(&mapping, "ActionId"));
        now.with_only(&properties, &types, &goals, &actions)
    });
    Update {
        properties,
        then,
        now,
        added: mapping.entities.added(rules),
        entities: mapping.entities,
    }
}

impl Snapshot {
    /// The same as [`Simulation::save`] would have given. It may be called on any thread.
    pub fn save(&self, scene: &Scene) -> Result<Vec<u8>, SaveError> {
        self.0.save(scene)
    }
}

impl Simulation {
    /// The whole story, in a form that later releases and updated storyworlds can load.
    pub fn save(&self, scene: &Scene) -> Result<Vec<u8>, SaveError> {
        // These are the fields of `SaveContents`, borrowed.
        let contents = (Legend::of(self.world()), Some(Baseline::of(self.rules())), self, scene);
        envelope::seal(&postcard::to_stdvec(&contents).map_err(corrupt)?)
    }

    /// Carries on from a save. The same calls then give the story that would have followed it.
    pub fn load(bytes: &[u8], rules: Arc<Rules>) -> Result<Loaded, SaveError> {
        Save::open(bytes)?.load(rules)
    }

    /// Brings in those of [`Loaded::added`] who have not joined, players aside.
    pub fn join_added(&mut self, added: &[EntityId]) -> Result<(), Problems> {
        population::join_declared(&mut self.story, |id, declared| {
            added.contains(&id) && !declared.is(TypeId::PLAYER)
        })
    }

    /// For a host whose scripts did not outlive the save: claimed steps end by themselves again,
    /// senses must report afresh, and players are asked again for their consent.
    pub fn forget_scripts(&mut self) {
        let claimed = self.story.steps.iter().filter(|step| step.is_claimed);
        claimed
            .map(|step| step.id)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| _ = self.unclaim(id));
        self.story.senses.forget_reports(&self.story.world);
        acting::repeat_requests(&mut self.story, &self.messages);
    }
}

//! Saving and loading. `docs/saves.md` describes the format.
//!
//! Whatever `serde` reaches from [`Simulation`] is saved. The writer marks each id as a reference
//! into a legend of names, and the reader looks those names up in the rules that it is given.
//! A save of an earlier format then goes through that format's own types and its converter.

mod envelope;
mod format1;
mod forms;
mod legend;
mod marks;
mod reader;
mod update;
mod writer;

use std::sync::Arc;

use ciborium::Value as Cbor;
use serde::{Deserialize, Serialize};

pub use envelope::{MOST_SAVE_BYTES, SAVE_FORMAT, SAVE_SIGNATURE};

use super::{Simulation, acting, population};
use crate::rules::{EntityId, Rules, TypeId};
use crate::source::Problems;
use crate::world::Message;
use legend::Legend;
use reader::Reader;
use writer::Writer;

/// What a game engine keeps beside the simulation, and saves with it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scene {
    /// The latest messages, oldest first.
    pub message_log: Vec<Message>,
    /// The entities that have no id of their own, each with the path of its node.
    pub node_paths: Vec<(EntityId, String)>,
    /// The storyworld's places and objects that a node has given its starting values.
    pub furnished: Vec<EntityId>,
}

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

/// The numbers that a story has one of are mostly counters, which must have room to count on.
fn check_counters(state: &Cbor) -> Result<(), SaveError> {
    const MOST: u128 = 1 << 56;
    const SETTINGS: [&str; 2] = ["seed", "player_timeout"];
    match state {
        Cbor::Array(parts) => parts.iter().try_for_each(check_counters),
        Cbor::Map(fields) => fields.iter().try_for_each(|field| match field {
            (Cbor::Text(name), Cbor::Integer(number))
                if i128::from(*number).unsigned_abs() > MOST && !SETTINGS.contains(&&name[..]) =>
            {
                Err(corrupt(format!("its `{name}` is out of range")))
            }
            (_, inner) => check_counters(inner),
        }),
        // What is in a list or may be absent is behind a mark.
        _ => Ok(()),
    }
}

/// Makes today's types of a state whose marks have been resolved.
fn decode(format: u32, state: Cbor) -> Result<(Simulation, Scene), SaveError> {
    let today = match format {
        1 => format1::upgrade(state).map_err(corrupt)?,
        _ => state,
    };
    today.deserialized().map_err(corrupt)
}

/// A save that is whole, and has yet to be matched with its rules.
pub struct Save {
    format: u32,
    legend: Legend,
    state: Cbor,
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
}

impl Save {
    /// Checks a save's format, length and checksum.
    pub fn open(bytes: &[u8]) -> Result<Self, SaveError> {
        let (format, contents) = envelope::open(bytes)?;
        let (legend, state) = ciborium::from_reader(&contents[..]).map_err(corrupt)?;
        Ok(Self { format, legend, state })
    }

    /// The name of the storyworld that it was saved under.
    pub fn storyworld(&self) -> &str {
        &self.legend.storyworld
    }

    /// Brings the story back under rules that may have been updated since.
    pub fn load(self, rules: Arc<Rules>) -> Result<Loaded, SaveError> {
        let mut reader = Reader::new(&self.legend, &rules)?;
        let (mut simulation, scene) = decode(self.format, reader.read(self.state)?)?;
        // Anyone can forge a checksum. The writer visits every id, and refuses one out of range.
        check_counters(&Writer::new(&rules).write(&simulation, &scene)?)?;
        let (update, mut report) = reader.finish();
        update::apply(&mut simulation, rules, &update, &mut report)?;
        Ok(Loaded { simulation, scene, added: update.added, report })
    }
}

impl Simulation {
    /// The whole story, in a form that later releases and updated storyworlds can load.
    pub fn save(&self, scene: &Scene) -> Result<Vec<u8>, SaveError> {
        let state = Writer::new(self.rules()).write(self, scene)?;
        let mut contents = Vec::new();
        ciborium::into_writer(&(Legend::of(self.world()), state), &mut contents)
            .map_err(corrupt)?;
        envelope::seal(&contents)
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
    /// and players are asked again for their consent.
    pub fn forget_scripts(&mut self) {
        let claimed = self.story.steps.iter().filter(|step| step.is_claimed);
        claimed
            .map(|step| step.id)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|id| _ = self.unclaim(id));
        acting::repeat_requests(&mut self.story, &self.messages);
    }
}

//! Format 1, as it was released. Its types are frozen, and name none of today's. When one of today's
//! changes, `convert.rs` says how.

mod beliefs;
mod convert;
mod events;
mod ids;
mod marks;
mod minds;
mod parts;
mod quests;
mod simulation;
#[cfg(test)]
mod tests;
mod world;

use ciborium::Value as Cbor;
use ciborium::value::Error;
use serde::Deserialize;

use super::legend::{Legend, Name};
use super::{SaveError, Scene, Simulation, corrupt};
use crate::rules::{EntityId, MOST_NESTING, Part};

type State = (simulation::Simulation, simulation::Scene);

/// A phrase within a phrase is four levels further in.
const MOST_DEPTH: usize = 4 * MOST_NESTING;

/// Its rows are the same as today's.
#[derive(Deserialize)]
struct FirstLegend {
    storyworld: String,
    clock: (u64, u64),
    names: Vec<Name>,
    lines: Vec<(String, Vec<Part>)>,
    entities: Vec<(EntityId, String)>,
    declared: usize,
}

/// Gives the legend, and the state as it was written.
pub(super) fn open(contents: &[u8]) -> Result<(Legend, Cbor), SaveError> {
    let (FirstLegend { storyworld, clock, names, lines, entities, declared }, state) =
        ciborium::de::from_reader_with_recursion_limit(contents, MOST_DEPTH).map_err(corrupt)?;
    let (is_built_in, start_hour, ticks_per_day) = (None, None, clock.1);
    let legend = Legend {
        storyworld,
        is_built_in,
        ticks_per_day,
        start_hour,
        names,
        lines,
        entities,
        declared,
    };
    Ok((legend, state))
}

/// Gives today's types, with the ids that they were saved with.
pub(super) fn decode(legend: &Legend, mut state: Cbor) -> Result<(Simulation, Scene), SaveError> {
    marks::remove(&mut state, &marks::positions(&legend.names))
        .ok_or_else(|| corrupt("a reference is malformed"))?;
    let frozen: State = state.deserialized().map_err(corrupt)?;
    // A crowd's state is large, so two trees of it are not held at once.
    drop(state);
    converted(&frozen).and_then(|today| today.deserialized()).map_err(corrupt)
}

fn converted((simulation, scene): &State) -> Result<Cbor, Error> {
    Ok(Cbor::Array(vec![parts::of(simulation)?, Cbor::serialized(scene)?]))
}

//! Format 1, as it was released. Its types are frozen, and name none of today's. When one of today's
//! changes, `convert.rs` says how.

mod beliefs;
mod convert;
mod events;
mod ids;
mod minds;
mod parts;
mod quests;
mod simulation;
#[cfg(test)]
mod tests;
mod world;

use ciborium::Value as Cbor;
use ciborium::value::Error;

type State = (simulation::Simulation, simulation::Scene);

/// Gives today's shape to a state whose marks have been resolved.
pub(super) fn upgrade(state: Cbor) -> Result<Cbor, Error> {
    let frozen: State = state.deserialized()?;
    // A crowd's state is large, so two trees of it are not held at once.
    drop(state);
    converted(&frozen)
}

fn converted((simulation, scene): &State) -> Result<Cbor, Error> {
    Ok(Cbor::Array(vec![parts::of(simulation)?, Cbor::serialized(scene)?]))
}

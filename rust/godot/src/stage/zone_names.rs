//! Tells the simulation the names of the zones that nodes have marked.

use std::cell::Cell;

use godot::prelude::*;
use wagtongue_story::{Simulation, Zone};

use crate::registry;

/// The registry's count of changes to zones, when their names were last taken.
#[derive(Default)]
pub(super) struct ZoneNames(Cell<u64>);

/// What is to be logged once nothing is locked, since a game's own `Logger` is a script.
pub(super) enum Finding {
    Refused(String),
    Lookalikes(String, String),
}

impl ZoneNames {
    /// Does nothing unless the marks have changed.
    pub fn pass_on(&self, simulation: &mut Simulation) -> Vec<Finding> {
        let names = registry::with(|it| {
            (self.0.replace(it.zones.version) != it.zones.version).then(|| it.zones.names())
        });
        let pass_on = |name: String| {
            let world = simulation.world();
            let is_new = world.zone_name(Zone::named(&name)) != name;
            let like = world.lookalike_zone(&name).filter(|_| is_new).map(str::to_owned);
            match simulation.name_zone(&name) {
                Ok(_) => like.map(|like| Finding::Lookalikes(name, like)),
                Err(why) => Some(Finding::Refused(why.to_string())),
            }
        };
        names.into_iter().flatten().filter_map(pass_on).collect()
    }
}

impl Finding {
    pub fn log(self) {
        match self {
            Self::Refused(why) => godot_error!("NpcZone: {why}"),
            Self::Lookalikes(name, like) => godot_warn!(
                "`{name}` and `{like}` are two zones. If they are one, write them alike."
            ),
        }
    }
}

//! Planning figures in the debugger's Monitors tab, taken over all the worlds in the tree.

use std::ops::Add;
use std::time::Duration;

use godot::classes::Performance;
use godot::prelude::*;

use crate::registry;
use crate::stage::{Rates, Stage};
use crate::world::NpcWorld;

type Reading = fn(&Stage, Rates) -> f64;

/// How the readings of two worlds make one.
type Merge = fn(f64, f64) -> f64;

const MONITORS: [(&str, Merge, Reading); 9] = [
    ("characters", f64::add, |stage, _| stage.read(|it| it.population()) as f64),
    ("waiting_to_think", f64::add, |stage, _| stage.read(|it| it.waiting_to_think()) as f64),
    ("decisions_per_second", f64::add, |_, rates| rates.decisions as f64),
    ("plans_per_second", f64::add, |_, rates| rates.plans as f64),
    ("nodes_per_second", f64::add, |_, rates| rates.nodes as f64),
    ("rumours_per_second", f64::add, |_, rates| rates.rumours as f64),
    ("thinking_ms_per_second", f64::add, |_, rates| milliseconds(rates.thinking)),
    ("ticking_ms_per_second", f64::add, |_, rates| milliseconds(rates.ticking)),
    ("longest_tick_ms", f64::max, |_, rates| milliseconds(rates.longest_tick)),
];

/// The monitors go with the last world, since Godot would keep them after the library is unloaded.
pub fn follow_worlds() {
    let has_world = !registry::with(|it| it.worlds.in_tree()).is_empty();
    for (id, merge, reading) in monitors().filter(|(id, ..)| is_shown(id) != has_world) {
        if has_world {
            let total = Callable::from_fn("Wagtongue", move |_| total(merge, reading));
            Performance::singleton().add_custom_monitor(&id, &total);
        } else {
            Performance::singleton().remove_custom_monitor(&id);
        }
    }
}

fn monitors() -> impl Iterator<Item = (StringName, Merge, Reading)> {
    MONITORS
        .into_iter()
        .map(|(name, merge, reading)| (format!("Wagtongue/{name}").as_str().into(), merge, reading))
}

fn is_shown(id: &StringName) -> bool {
    Performance::singleton().has_custom_monitor(id)
}

fn total(merge: Merge, reading: Reading) -> f64 {
    let worlds = registry::with(|it| it.worlds.in_tree());
    let stages = worlds.into_iter().filter_map(|world| NpcWorld::stage_of(world).ok());
    stages.map(|stage| reading(&stage, stage.ticker.rates())).fold(0.0, merge)
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

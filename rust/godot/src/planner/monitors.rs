//! Planning figures in the debugger's Monitors tab, added up over the worlds in the tree.

use std::time::Duration;

use godot::classes::Performance;
use godot::prelude::*;
use parking_lot::Mutex;

use crate::stage::{Rates, Stage};

type Reading = fn(&Stage, Rates) -> f64;

const MONITORS: [(&str, Reading); 9] = [
    ("characters", |stage, _| stage.read(|simulation| simulation.population()) as f64),
    ("waiting_to_think", |stage, _| stage.read(|simulation| simulation.waiting_to_think()) as f64),
    ("decisions_per_second", |_, rates| rates.decisions as f64),
    ("plans_per_second", |_, rates| rates.plans as f64),
    ("nodes_per_second", |_, rates| rates.nodes as f64),
    ("rumours_per_second", |_, rates| rates.rumours as f64),
    ("thinking_ms_per_second", |_, rates| milliseconds(rates.thinking)),
    ("ticking_ms_per_second", |_, rates| milliseconds(rates.ticking)),
    ("longest_tick_ms", |_, rates| milliseconds(rates.longest_tick)),
];

static WATCHED: Mutex<Vec<InstanceId>> = Mutex::new(Vec::new());

pub fn watch(world: InstanceId) {
    WATCHED.lock().push(world);
    for (id, reading) in monitors().filter(|(id, _)| !is_shown(id)) {
        let total = Callable::from_fn("Wagtongue", move |_| total(reading));
        Performance::singleton().add_custom_monitor(&id, &total);
    }
}

/// The monitors go with the last world, since Godot would keep them after the library is unloaded.
pub fn stop_watching(world: InstanceId) {
    let mut watched = WATCHED.lock();
    watched.retain(|&other| other != world);
    for (id, _) in monitors().filter(|(id, _)| watched.is_empty() && is_shown(id)) {
        Performance::singleton().remove_custom_monitor(&id);
    }
}

fn monitors() -> impl Iterator<Item = (StringName, Reading)> {
    MONITORS
        .into_iter()
        .map(|(name, reading)| (format!("Wagtongue/{name}").as_str().into(), reading))
}

fn is_shown(id: &StringName) -> bool {
    Performance::singleton().has_custom_monitor(id)
}

fn total(reading: Reading) -> f64 {
    let worlds = WATCHED.lock().clone();
    let stages = worlds.into_iter().filter_map(|world| Stage::of(world).ok());
    stages.map(|stage| reading(&stage, stage.meter.rates())).sum()
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

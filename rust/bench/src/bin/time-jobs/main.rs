//! `time-jobs forest OBJECTS` and `time-jobs battle` play one story, and print its figures as JSON.

mod battle;
mod forest;

use std::collections::BTreeMap;
use std::env;
use std::error::Error;
use std::sync::Arc;

use serde_json::{Value, json};
use wagtongue_story::{Rules, Simulation, TypeId};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let word = |position| env::args().nth(position).unwrap_or_default();
    let figures = match &word(1)[..] {
        "forest" => forest::clear(word(2).parse()?)?,
        "battle" => battle::fight()?,
        _ => return Err("say `forest OBJECTS` or `battle`".into()),
    };
    println!("{figures}");
    Ok(())
}

fn start(storyworld: &str) -> Result<Simulation> {
    let files = BTreeMap::from([("timed.xml", storyworld.to_owned())]);
    Ok(Simulation::new(Arc::new(Rules::load("timed.xml", &files)?), 1)?)
}

/// What every benchmark tells of a story's activity.
fn activity(story: &Simulation) -> Value {
    let mut figures = json!(story.statistics());
    figures["characters"] = story.world().all(TypeId::CHARACTER).len().into();
    figures["days"] =
        (story.world().tick() as f64 / story.rules().clock.ticks_per_day as f64).into();
    figures
}

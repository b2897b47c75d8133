//! `time-saves POPULATION` plays the village for a day, saves and loads it, and prints what that
//! took as JSON. It is built against the last release too, so it uses only what that has.

use std::env;
use std::error::Error;
use std::sync::Arc;

use cpu_time::ThreadTime;
use peak_alloc::PeakAlloc;
use serde_json::json;
use wagtongue_story::{NoFiles, Rules, Scene, Simulation};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// The seconds, the most that was on the heap, and the result.
fn measure<T>(work: impl FnOnce() -> T) -> (f64, usize, T) {
    HEAP.reset_peak_usage();
    let began = ThreadTime::now();
    let result = work();
    (began.elapsed().as_secs_f64(), HEAP.peak_usage(), result)
}

fn main() -> Result<(), Box<dyn Error>> {
    let population = env::args().nth(1).ok_or("give a population")?.parse()?;
    let rules = Arc::new(Rules::load("village", &NoFiles)?);
    let mut story = Simulation::new(Arc::clone(&rules), 1)?;
    story.join_cast()?;
    story.populate(population)?;
    for _ in 0..rules.clock.ticks_per_day {
        story.tick();
        story.take_notices();
    }
    let (running_bytes, totals) = (HEAP.current_usage(), story.statistics());
    let (snapshot_seconds, ..) = measure(|| story.snapshot());
    let (save_seconds, save_bytes, save) = measure(|| story.save(&Scene::default()));
    let save = save?;
    drop(story);
    let (load_seconds, load_bytes, loaded) = measure(|| Simulation::load(&save, rules));
    if loaded?.simulation.statistics() != totals {
        return Err("the story that was loaded is not the one that was saved".into());
    }
    let figures = json!({
        "running_bytes": running_bytes, "file_bytes": save.len(),
        "snapshot_seconds": snapshot_seconds,
        "save_seconds": save_seconds, "save_bytes": save_bytes,
        "load_seconds": load_seconds, "load_bytes": load_bytes,
    });
    println!("{figures}");
    Ok(())
}

//! `weigh-story POPULATION DAY...` plays the village, and at the end of each of those days prints
//! a line of JSON with the most that the story has had on the heap between ticks. The room that
//! one long search borrows would hide any growth, so it also gives the highest of each day's least.

use std::env;
use std::error::Error;
use std::sync::Arc;

use peak_alloc::PeakAlloc;
use serde_json::json;
use wagtongue_story::{NoFiles, Rules, Simulation, TypeId};

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

fn main() -> Result<(), Box<dyn Error>> {
    let numbers = env::args().skip(1).map(|word| word.parse()).collect::<Result<Vec<u64>, _>>()?;
    let (&population, days) = numbers.split_first().ok_or("give a population and some days")?;
    let rules = Arc::new(Rules::load("village", &NoFiles)?);
    let (ticks_per_day, rulebook) = (rules.clock.ticks_per_day, HEAP.current_usage());
    let (mut most, mut least_today, mut lasting) = (rulebook, usize::MAX, rulebook);
    let mut story = Simulation::new(rules, 1)?;
    story.join_cast()?;
    story.populate(population as usize)?;
    for day in days {
        while story.world().tick() < day * ticks_per_day && story.ending().is_none() {
            story.tick();
            story.take_notices();
            most = most.max(HEAP.current_usage());
            least_today = least_today.min(HEAP.current_usage());
            if story.world().tick().is_multiple_of(ticks_per_day) {
                lasting = lasting.max(std::mem::replace(&mut least_today, usize::MAX));
            }
        }
        let world = story.world();
        let living = world.all(TypeId::CHARACTER).iter().filter(|&&who| world.is_alive(who));
        let mut figures = json!(story.statistics());
        figures["living"] = living.count().into();
        figures["bytes"] = (most - rulebook).into();
        figures["lasting_bytes"] = (lasting - rulebook).into();
        println!("{figures}");
    }
    Ok(())
}

//! A crowd's day in the open village, and with each settlement's busiest buildings behind doors.

use std::error::Error;
use std::sync::Arc;

use serde_json::{Value, json};
use wagtongue_story::{
    Newcomer, NoFiles, Notice, ONE, Passage, PassageEnd, Point, Rules, Simulation, TypeId,
};

use crate::time_tick;

const BUILDINGS: [&str; 4] = ["shop", "smithy", "tavern", "manor"];
/// How far a building's door is from its middle.
const DOORSTEP: i64 = 2 * ONE;
/// The two take turns of this many ticks, so that a slow spell of the machine falls on both.
const TURN: u64 = 100;

pub fn compare(cast: usize) -> Result<Value, Box<dyn Error>> {
    let mut open = Simulation::new(Arc::new(Rules::load("village", &NoFiles)?), 1)?;
    open.join_cast()?;
    open.populate(cast)?;
    let mut zoned = open.clone();
    enclose(&mut zoned)?;
    zoned.take_notices();
    let (mut stories, mut seconds, mut crossings) = ([open, zoned], [0.0; 2], 0);
    for _ in 0..stories[0].rules().clock.ticks_per_day / TURN {
        for (story, seconds) in stories.iter_mut().zip(&mut seconds) {
            for _ in 0..TURN {
                *seconds += time_tick(story);
                let notices = story.take_notices();
                crossings +=
                    notices.iter().filter(|it| matches!(it, Notice::ZoneChanged(_))).count();
            }
        }
    }
    let figures = |index: usize| {
        let mut figures = json!(stories[index].statistics());
        figures["seconds"] = seconds[index].into();
        figures
    };
    let zones = stories[1].world().zone_names().count();
    Ok(json!({"open": figures(0), "zoned": figures(1), "zones": zones, "crossings": crossings}))
}

/// Each door has a condition, which always holds, so that minds have to check it.
fn enclose(story: &mut Simulation) -> Result<(), Box<dyn Error>> {
    for place in story.world().all(TypeId::PLACE).to_vec() {
        let key = story.world().key(place).to_owned();
        if !BUILDINGS.contains(&key.split('_').next().unwrap_or_default()) {
            continue;
        }
        let (zone, middle) = (story.name_zone(&key)?, story.world().position(place));
        let [x, y] = middle.coordinates();
        let outside = Point::new(x, y + DOORSTEP);
        story.locate(place, middle.with_zone(zone));
        let door = story
            .join(&Newcomer { point: Some(outside), ..Newcomer::new(TypeId::OBJECT, None) })?;
        let [from, to] = [outside, outside.with_zone(zone)].map(|end| Some(PassageEnd::Spot(end)));
        let needs = Some("not passage.off_limits".to_owned());
        story.lay_passage(door, &Passage { from, to, needs, ..Passage::default() })?;
    }
    Ok(())
}

//! Fifty are put down in front of fifty, at each tick of a second in turn.

use std::collections::BTreeSet;

use serde_json::Value;
use wagtongue_story::{Newcomer, Notice, ONE, Point, Simulation, Tick, TypeId};

use crate::{Result, activity, start};

const A_SIDE: i64 = 50;
const LONGEST: Tick = 2400;

pub fn fight() -> Result<Value> {
    let (mut slowest, mut figures) = (0, Value::Null);
    for delay in 0..20 {
        let (story, ticks) = ambush(40 + delay, delay == 0)?;
        slowest = ticks.max(slowest);
        if delay == 0 {
            figures = activity(&story);
        }
    }
    figures["answer_ticks"] = slowest.into();
    Ok(figures)
}

/// Gives the ticks until the last of them had begun a step against a foe.
fn ambush(at: Tick, is_fought_out: bool) -> Result<(Simulation, Tick)> {
    let mut story = start(include_str!("../../../storyworlds/battle.xml"))?;
    let spot = |nth: i64, y: i64| Point::new(nth * 2 * ONE, y * ONE);
    let mut join = |point| {
        story.join(&Newcomer { point: Some(point), ..Newcomer::new(TypeId::CHARACTER, None) })
    };
    let blue =
        (0..A_SIDE).map(|nth| join(spot(nth, 0))).collect::<std::result::Result<Vec<_>, _>>()?;
    let red =
        (0..A_SIDE).map(|nth| join(spot(nth, 500))).collect::<std::result::Result<Vec<_>, _>>()?;
    for &who in &red {
        story.set_fact(story.fact_named(who, "is_red", None)?, 1)?;
    }
    (0..at).for_each(|_| story.tick());
    red.iter().zip(0..).for_each(|(&who, nth)| story.locate(who, spot(nth, 12)));
    story.take_notices();

    let goal = story.rules().goals.find("fight");
    let mut unready: BTreeSet<_> = blue.iter().chain(&red).copied().collect();
    while !unready.is_empty() && story.world().tick() < LONGEST {
        story.tick();
        for notice in story.take_notices() {
            if let Notice::StepBegan(step) = notice
                && story.mind(step.id.actor).and_then(|it| it.bound_goal()).map(|it| it.goal)
                    == goal
            {
                unready.remove(&step.id.actor);
            }
        }
    }
    let answered = story.world().tick() - at;
    let stands =
        |story: &Simulation, side: &[_]| side.iter().any(|&who| story.world().is_alive(who));
    while is_fought_out
        && stands(&story, &blue)
        && stands(&story, &red)
        && story.world().tick() < LONGEST
    {
        story.tick();
        story.take_notices();
    }
    Ok((story, answered))
}

//! A walk, a leg at a time: to a passage, through it, and on to the next. Each leg is routed on what
//! the walker believes, and each passage is checked against the truth when it gets there.

use super::check::{Obstacle, facts_in};
use crate::mind::Mind;
use crate::rules::{ActionId, EngineLine, EntityId, PassageCondition, Tick, Value};
use crate::sim::notice::Notice;
use crate::sim::step::{Crossing, Step};
use crate::sim::story::Story;
use crate::world::{BoundAction, Site, StepId, World, seconds_to_walk};

/// A straight part of a walk.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    to: Site,
    crossing: Option<Crossing>,
    distance: Value,
}

/// Where a walk to an entity leads: by what the walker believes, unless a script has ordered it.
pub(super) fn goal_of(story: &Story, walk: &BoundAction, is_planned: bool) -> Site {
    let (who, target) = (walk.actor(), walk.target(story.rules()));
    match story.minds.get(who) {
        Some(mind) if is_planned || story.world.ends_of(target).is_some() => {
            mind.view(story.world.public()).site(target)
        }
        _ => story.world.site(target),
    }
}

/// Refuses a walk for which the walker knows of no open way.
pub(super) fn check_way(
    story: &Story,
    walk: &BoundAction,
    is_planned: bool,
) -> Result<(), Obstacle> {
    if walk.action != ActionId::GO || story.world.network().is_empty() {
        return Ok(());
    }
    next_leg(story, walk, goal_of(story, walk, is_planned)).map(drop)
}

pub(super) fn next_leg(story: &Story, walk: &BoundAction, goal: Site) -> Result<Leg, Obstacle> {
    let (world, network) = (&story.world, story.world.network());
    let here = world.position(walk.actor());
    let straight = Leg { to: goal, crossing: None, distance: here.distance(goal.point) };
    let Some(mind) = story.minds.get(walk.actor()).filter(|_| !network.is_empty()) else {
        return Ok(straight);
    };
    let view = mind.view(world.public());
    let Some(way) = view.way(here, goal.point) else {
        let hops = network.shortest(here, goal.point).unwrap_or_default().hops;
        let why = match hops.into_iter().find(|&hop| view.is_shut(hop)) {
            Some(hop) => EngineLine::WhyShut.with([network.passage(hop).into()]),
            None => EngineLine::WhyNoWay.with([walk.target(world.rules()).into()]),
        };
        return Err(Obstacle::passing(why));
    };
    Ok(way.hops.first().map_or(straight, |&hop| Leg {
        to: Site::at(network.start(hop)),
        crossing: Some(Crossing { passage: network.passage(hop), is_inside: false, goal }),
        distance: here.distance(network.start(hop)),
    }))
}

/// Sets a walker off toward a goal. With no way there it stands for a tick, and then fails.
pub(super) fn set_out(story: &mut Story, step: &mut Step, goal: Site) {
    let leg = next_leg(story, &step.bound_action, goal).unwrap_or_else(|_| Leg {
        to: Site::at(story.world.position(step.id.actor)),
        crossing: Some(Crossing { passage: EntityId::NOBODY, is_inside: true, goal }),
        distance: 0,
    });
    take_leg(&mut story.world, step, leg);
}

pub(super) fn take_leg(world: &mut World, step: &mut Step, leg: Leg) {
    let (who, ticks) = (step.id.actor, ticks_to_walk(world, step.id.actor, leg.distance).max(1));
    let goal = leg.crossing.map_or(leg.to, |crossing| crossing.goal);
    // Someone who gives chase is heading for no place of its own.
    world.set_out(who, leg.to, step.chase.is_none().then_some(goal), ticks);
    (step.destination, step.crossing) = (Some(leg.to), leg.crossing);
    step.ends = world.tick().saturating_add(ticks);
}

pub(super) fn ticks_to_walk(world: &World, who: EntityId, distance: Value) -> Tick {
    world.rules().clock.seconds(seconds_to_walk(world.speed(who), distance))
}

/// Takes a walker who has got to one end of a passage on to its next leg, which nobody has claimed.
pub(super) fn pass_on(story: &mut Story, id: StepId) -> Result<(), Obstacle> {
    let Some(mut step) = story.steps.get(id).cloned() else { return Ok(()) };
    let Some((crossing, end)) = step.crossing.zip(step.destination) else { return Ok(()) };
    story.world.step_to(id.actor, end.point);
    let leg = if crossing.is_inside {
        step.chase.iter_mut().for_each(|chase| chase.begin_afresh(story.world.tick()));
        next_leg(story, &step.bound_action, crossing.goal)?
    } else {
        enter(&story.world, id.actor, crossing)?
    };
    take_leg(&mut story.world, &mut step, leg);
    step.is_claimed = false;
    story.notices.push(Notice::NextLeg(step.clone()));
    story.steps.put(step);
    story.settle(None);
    Ok(())
}

/// The leg through a passage, if it really is open.
fn enter(world: &World, who: EntityId, crossing: Crossing) -> Result<Leg, Obstacle> {
    let (network, passage) = (world.network(), crossing.passage);
    let shut = || Obstacle::passing(EngineLine::WhyShut.with([passage.into()]));
    let hop = world.hop_from(world.position(who), passage).ok_or_else(shut)?;
    if !world.can_pass(who, passage) {
        let (truth, slots) = (world.truth(who), PassageCondition::slots(who, passage));
        let lessons = network.condition(hop).map(|it| facts_in(&it.clause.expr, &truth, &slots));
        return Err(Obstacle { lessons: lessons.unwrap_or_default(), ..shut() });
    }
    Ok(Leg {
        to: Site::at(network.end(hop)),
        crossing: Some(Crossing { is_inside: true, ..crossing }),
        distance: network.length(hop),
    })
}

/// Has a walker that failed at a passage keep away from it for a while, unless it has learnt what
/// is wrong there.
pub(super) fn shun(story: &mut Story, who: EntityId, passage: EntityId) {
    let world = &story.world;
    let until = world.tick().saturating_add(world.rules().actions[ActionId::GO].retry);
    let Some(hop) = world.hop_from(world.position(who), passage) else { return };
    let is_none_the_wiser = |mind: &&mut Mind| !mind.view(world.public()).is_shut(hop);
    if let Some(mind) = story.minds.get_mut(who).filter(is_none_the_wiser) {
        mind.beliefs_mut().avoid(ActionId::GO, passage, until);
    }
}

//! A walk after someone who may move. It is aimed afresh as they do, and ends beside them, or as far
//! from them as the next step is best done.

use super::range::Stance;
use super::walking;
use crate::rules::{EngineLine, EntityId, Fact, ONE, Point, PropertyId, Tick, TypeId, Value};
use crate::sim::knowledge;
use crate::sim::notice::Notice;
use crate::sim::step::{Chase, Step};
use crate::sim::story::Story;
use crate::world::{Site, StepId};

const LOOKS_A_SECOND: Tick = 10;
/// The seconds that a chase goes on for with no ground gained.
const PATIENCE: Value = 10 * ONE;
/// The same for one who backs off only so as to strike from further away.
const PATIENCE_IN_RETREAT: Value = 2 * ONE;
/// How far the quarry must have moved for the walk to be aimed afresh.
const SLACK: Value = ONE / 4;

/// Whether to make for someone directly, rather than for the place where they are or will be.
pub(super) fn is_worth_chasing(story: &Story, who: EntityId, quarry: EntityId) -> bool {
    let world = &story.world;
    let can_be_caught =
        || world.arrival(quarry).is_some() && world.speed(quarry) < world.speed(who);
    quarry != who
        && world.is(quarry, TypeId::CHARACTER)
        && !world.rules().takes_turns
        && (world.is(quarry, TypeId::PLAYER)
            || world.site(quarry).place.some().is_none()
            || can_be_caught())
        && is_tracked(story, who, quarry)
}

/// Whether a character knows where another is just now.
pub(super) fn is_tracked(story: &Story, who: EntityId, quarry: EntityId) -> bool {
    let is_public = story.minds.get(who).is_some_and(|mind| {
        !mind.view(story.world.public()).is_hidden(quarry)
            && mind.beliefs().illusion(Fact::of(quarry, PropertyId::PLACE)).is_none()
    });
    story.world.is_onstage(quarry) && (is_public || story.senses.can_see(&story.world, who, quarry))
}

/// Sets off on a walk that has just begun.
pub(super) fn set_off(story: &mut Story, step: &mut Step) {
    let (who, target) = (step.id.actor, step.bound_action.target(story.rules()));
    let now = story.world.tick();
    let chase = Chase {
        until: now + 1,
        since: now,
        least_gap: Point::FARTHEST,
        gap: Point::FARTHEST,
        is_retreat: false,
    };
    let goal = if let Some((stance, mind)) = Stance::after(story, step).zip(story.minds.get(who)) {
        let there = match is_tracked(story, who, stance.venue) {
            true => story.world.position(stance.venue),
            false => mind.view(story.world.public()).site(stance.venue).point,
        };
        let is_retreat = stance.is_too_near(&story.world, there);
        step.chase = Some(Chase { is_retreat, ..chase });
        if is_retreat {
            step.label = EngineLine::BackOff.with([stance.venue.into()]);
        }
        // Someone who is only thought to be there must be looked for there.
        let is_known = is_retreat || is_tracked(story, who, stance.venue);
        Site::at(if is_known { stance.spot(story, there) } else { there })
    } else if is_worth_chasing(story, who, target) {
        step.chase = Some(chase);
        Site::at(story.world.position(target))
    } else {
        walking::goal_of(story, &step.bound_action, step.is_planned)
    };
    walking::set_out(story, step, goal);
}

/// How a chase stands.
pub(super) enum Pursuit {
    Going,
    Arrived,
    /// It has gained no ground on this quarry for too long.
    Outrun(EntityId),
}

/// Has a chaser look at its quarry, if that is due.
pub(super) fn keep_up(story: &mut Story, id: StepId) -> Pursuit {
    let (now, clock) = (story.world.tick(), story.rules().clock);
    let is_due = |step: &&Step| !step.is_paused() && step.chase.is_some_and(|it| it.until <= now);
    let Some(mut step) = story.steps.get(id).filter(is_due).cloned() else { return Pursuit::Going };
    let stance = Stance::after(story, &step);
    let (who, quarry) =
        (id.actor, stance.map_or(step.bound_action.target(story.rules()), |it| it.venue));
    let Some(chase) = &mut step.chase else { return Pursuit::Going };
    chase.until = now + (clock.ticks_per_second / LOOKS_A_SECOND).max(1);
    // Out of sight, the walk goes on to where the quarry was last seen.
    if !step.crossing.is_some_and(|it| it.is_inside) && is_tracked(story, who, quarry) {
        knowledge::keep_in_view(&mut story.recorder(), who, quarry);
        let there = story.world.position(quarry);
        let gap = story.world.distance(story.world.position(who), there);
        let left = if chase.is_retreat { -gap } else { gap };
        let goal = stance.map_or(there, |stance| stance.spot(story, there));
        // The way to someone who stands still may lead away from them, as by the stairs.
        let aim = step.crossing.map(|it| it.goal).or(step.destination);
        let stands = !chase.is_retreat && aim.is_some_and(|it| it.point.is_within(SLACK / 5, goal));
        if left < chase.least_gap || stands && chase.gap != left {
            (chase.least_gap, chase.since) = (left, now);
        }
        let is_gaining = left < std::mem::replace(&mut chase.gap, left);
        let has_tired = |patience| now.saturating_sub(chase.since) > clock.seconds(patience);
        let is_over = match stance {
            Some(stance) if chase.is_retreat => {
                gap >= stance.distance() || !stance.is_flight() && has_tired(PATIENCE_IN_RETREAT)
            }
            Some(stance) => stance.has_closed_in(story, gap, is_gaining),
            None => is_near_enough(story, [who, quarry], gap, is_gaining),
        };
        if is_over {
            return Pursuit::Arrived;
        } else if !chase.is_retreat && has_tired(PATIENCE) {
            return Pursuit::Outrun(quarry);
        }
        aim_at(story, &mut step, Site::at(goal));
    }
    story.steps.put(step);
    Pursuit::Going
}

/// It closes in further than it must, so that the quarry is still in reach a moment later.
fn is_near_enough(
    story: &Story,
    [who, quarry]: [EntityId; 2],
    gap: Value,
    is_gaining: bool,
) -> bool {
    let reach = story.world.fact(Fact::of(who, PropertyId::REACH));
    story.world.position(who).is_within(reach, story.world.position(quarry))
        && (2 * gap <= reach || !is_gaining)
}

fn aim_at(story: &mut Story, step: &mut Step, goal: Site) {
    let Some(before) = step.destination else { return };
    let aim = step.crossing.map_or(before, |crossing| crossing.goal);
    if aim.point.is_within(SLACK, goal.point) {
        return;
    }
    if let Ok(leg) = walking::next_leg(story, &step.bound_action, goal) {
        walking::take_leg(&mut story.world, step, leg);
        if step.destination != Some(before) {
            story.notices.push(Notice::Reaimed(step.clone()));
        }
    }
}

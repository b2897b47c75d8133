//! A walk after someone who may move. It is aimed afresh as they do, and ends beside them.

use super::walking;
use crate::rules::{EntityId, Fact, ONE, Point, PropertyId, Tick, TypeId, Value};
use crate::sim::knowledge;
use crate::sim::notice::Notice;
use crate::sim::step::{Chase, Step};
use crate::sim::story::Story;
use crate::world::{Site, StepId};

const LOOKS_A_SECOND: Tick = 10;
/// The seconds that a chase goes on for with no ground gained.
const PATIENCE: Value = 10 * ONE;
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
fn is_tracked(story: &Story, who: EntityId, quarry: EntityId) -> bool {
    let is_public = story.minds.get(who).is_some_and(|mind| {
        !mind.view(story.world.public()).is_hidden(quarry)
            && mind.beliefs().illusion(Fact::of(quarry, PropertyId::PLACE)).is_none()
    });
    story.world.is_onstage(quarry) && (is_public || story.senses.can_see(&story.world, who, quarry))
}

/// Sets off on a walk that has just begun.
pub(super) fn set_off(story: &mut Story, step: &mut Step) {
    let (who, target) = (step.id.actor, step.bound_action.target(story.rules()));
    let goal = if is_worth_chasing(story, who, target) {
        let now = story.world.tick();
        step.chase = Some(Chase {
            until: now + 1,
            since: now,
            least_gap: Point::FARTHEST,
            gap: Point::FARTHEST,
        });
        Site::at(story.world.position(target))
    } else {
        walking::goal_of(story, &step.bound_action, step.is_planned)
    };
    walking::set_out(story, step, goal);
}

/// Has a chaser look at its quarry, if that is due. Gives whether the walk is over.
pub(super) fn keep_up(story: &mut Story, id: StepId) -> bool {
    let (now, clock) = (story.world.tick(), story.rules().clock);
    let is_due = |step: &&Step| !step.is_paused() && step.chase.is_some_and(|it| it.until <= now);
    let Some(mut step) = story.steps.get(id).filter(is_due).cloned() else { return false };
    let (who, quarry) = (id.actor, step.bound_action.target(story.rules()));
    let Some(chase) = &mut step.chase else { return false };
    chase.until = now + (clock.ticks_per_second / LOOKS_A_SECOND).max(1);
    // Out of sight, the walk goes on to where the quarry was last seen.
    if !step.crossing.is_some_and(|it| it.is_inside) && is_tracked(story, who, quarry) {
        knowledge::keep_in_view(&mut story.recorder(), who, quarry);
        let there = story.world.position(quarry);
        let gap = story.world.distance(story.world.position(who), there);
        if gap < chase.least_gap {
            (chase.least_gap, chase.since) = (gap, now);
        }
        let is_gaining = gap < std::mem::replace(&mut chase.gap, gap);
        let has_tired = now.saturating_sub(chase.since) > clock.seconds(PATIENCE);
        if is_near_enough(story, &step, gap, is_gaining) || has_tired {
            return true;
        }
        aim_at(story, &mut step, Site::at(there));
    }
    story.steps.put(step);
    false
}

/// It closes in further than it must, so that the quarry is still in reach a moment later.
fn is_near_enough(story: &Story, step: &Step, gap: Value, is_gaining: bool) -> bool {
    let (who, quarry) = (step.id.actor, step.bound_action.target(story.rules()));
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

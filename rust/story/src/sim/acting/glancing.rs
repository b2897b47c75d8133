//! Characters look up from what they are doing: for what should interrupt it, and for what has made
//! it pointless.

use super::check::{Obstacle, unmet};
use super::failure::fail;
use super::progress::giving_up;
use super::routine;
use super::sequences::is_mid_sequence;
use crate::mind::{Distraction, Intention, Upset};
use crate::rules::{EngineLine, EntityId, Tick, TypeId};
use crate::sim::step::Step;
use crate::sim::story::Story;
use crate::world::World;

/// How many times a second characters look for interruptions, where the storyworld has any.
const GLANCES: u64 = 4;
/// A walker looks for a nearer target at one in this many of its looks at the plan.
const LOOKS_FOR_A_TARGET: Tick = 2;
/// This many look up together, and the next as many a tick later.
const GROUP: usize = 64;

/// Gives those who must think at once, in order of id. Some have been interrupted, and the rest go
/// on with their steps unless they find something better.
pub fn glance_about(story: &mut Story) -> Vec<EntityId> {
    let (second, mut interrupted) = (story.rules().clock.ticks_per_second, Vec::new());
    if story.rules().is_watchful {
        interrupted = whose_turn(&story.world, (second / GLANCES).max(1));
        interrupted.retain(|&who| glance(story, who));
    }
    let seeks_targets = (story.world.tick() / second).is_multiple_of(LOOKS_FOR_A_TARGET);
    for who in whose_turn(&story.world, second) {
        if !story.rules().timetables.is_empty() {
            routine::keep_count_of_shift(story, who);
        }
        if story.rules().has_fleeting_goals && routine::review(story, who) {
            interrupted.push(who);
        }
        review_plan(story, who, seeks_targets);
        if story.world.reservations.of(who).is_some() {
            story.renew_reservation_unless_mid_task(who);
        }
    }
    interrupted.sort_unstable();
    interrupted
}

/// Breaks off the step of one who has thought while taking it, if it is no longer the plan.
pub fn make_way(story: &mut Story, who: EntityId, has_new_plan: bool) {
    if may_break_off(story, who) && (has_new_plan || story.minds.intention(who).is_none()) {
        story.interrupt(who);
    }
}

/// Whether a character's step is its planner's to give up.
pub fn may_break_off(story: &Story, who: EntityId) -> bool {
    story.steps.of(who).is_some_and(Step::follows_a_plan) && !is_mid_sequence(story, who)
}

/// Those whose turn it is to do something that each does once in a period.
fn whose_turn(world: &World, period: Tick) -> Vec<EntityId> {
    let groups = world.all(TypeId::CHARACTER).chunks(GROUP);
    let due = groups.skip((world.tick() % period) as usize).step_by(period as usize);
    due.flatten().copied().collect()
}

/// Heeds situated reactions, and methods that have stopped being valid. Gives whether to think.
fn glance(story: &mut Story, who: EntityId) -> bool {
    let is_busy = story.steps.of(who).is_some_and(Step::follows_a_plan);
    let may_react = || {
        let mut goals = story.minds.get(who).into_iter().flat_map(|mind| mind.all_goals());
        !story.rules().takes_turns && goals.any(|goal| story.rules().goals[goal].interrupts)
    };
    if !(is_busy || story.is_free(who) && may_react()) {
        return false;
    }
    story.look_around(who);
    story.settle(None);
    match story.minds.get(who).and_then(|mind| mind.distraction(story.world.public())) {
        None => return false,
        Some(Distraction::IfItHasAPlan) if is_busy && !story.rules().takes_turns => {}
        Some(_) => story.interrupt(who),
    }
    !story.rules().takes_turns && !story.steps.stays_put(&story.world, who)
}

fn review_plan(story: &mut Story, who: EntityId, seeks_targets: bool) {
    let Some((step, mind)) = story.steps.of(who).zip(story.minds.get(who)) else { return };
    let is_walk = step.destination.is_some();
    // A game that plays a step out may well change the facts before it reports the end.
    if !step.follows_a_plan() || step.is_claimed && !is_walk {
        return;
    }
    let Some((intention, next)) = mind.intention().and_then(|it| Some((it, it.plan.front()?)))
    else {
        return;
    };
    let obstacle = match mind.upset(story.world.public(), is_walk) {
        None if is_walk && seeks_targets => return turn_to_nearer_target(story, who),
        None => return,
        Some(Upset::Met) => return story.interrupt(who),
        Some(Upset::Unwanted) => return lose_interest(story, who),
        Some(Upset::Broken) => return story.drop_plan(who),
        Some(Upset::Missing(entity)) => Obstacle::passing(story.world.why_missing(entity)),
        // From afar, it learns nothing that it did not know.
        Some(Upset::Unmet(need)) => Obstacle::passing(unmet(&story.world, need, next).why),
    };
    let (bound_action, causes) = (next.clone(), intention.causes.clone());
    story.interrupt(who);
    fail(story, &bound_action, causes, true, obstacle);
}

fn turn_to_nearer_target(story: &mut Story, who: EntityId) {
    if let Some(better) =
        story.minds.get(who).and_then(|mind| mind.nearer_plan(story.world.public()))
    {
        story.interrupt(who);
        story.resume(who, Some(better));
    }
}

fn lose_interest(story: &mut Story, who: EntityId) {
    let Some(Intention { bound_goal: Some(goal), causes, .. }) = story.minds.intention(who) else {
        return;
    };
    let (label, why) =
        (goal.label(&story.world.truth(who)), EngineLine::WhyNoLongerWanted.with([]));
    let event = giving_up(who, goal.goal, label, Some(why.into())).because(causes.iter().copied());
    story.drop_plan(who);
    story.happen(event.quietly());
}

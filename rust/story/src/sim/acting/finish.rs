//! Where a step ends, a walk included: when its time comes, or when the game says so.

use std::sync::Arc;

use super::chasing::Pursuit;
use super::check::{Obstacle, check};
use super::effects::{account_of, enact, reveal};
use super::errands::{do_for_patron, hand_over, send_on_errand};
use super::failure::{end_failed, end_refused};
use super::messages::Messages;
use super::progress::advance_plan;
use super::range::Stance;
use super::sequences::carry_on_with;
use super::timing::note_hour_kept;
use super::together;
use super::work::{clear_work, dismiss_crew};
use super::{chasing, walking};
use crate::mind::Mind;
use crate::rules::{ActionId, EngineLine, EntityId};
use crate::sim::notice::{Notice, StepOutcome};
use crate::sim::step::Step;
use crate::sim::story::Story;
use crate::world::{BoundAction, Causes, Changes, EventId, StepId, outcome};

pub fn end_step_if_due(story: &mut Story, messages: &mut Messages, who: EntityId) {
    let now = story.world.tick();
    match story.steps.of(who).filter(|step| !step.is_paused()) {
        Some(&Step { id, awaiting: Some((_, deadline)), .. }) if deadline <= now => {
            end_refused(story, id)
        }
        Some(&Step { id, awaiting: None, is_claimed: false, ends, .. }) if ends <= now => {
            go_on_or_complete(story, messages, id)
        }
        Some(step) => story.steps.schedule(step.id),
        None => {}
    }
}

/// Aims each chase afresh, and ends those that have caught up.
pub fn keep_up_chases(story: &mut Story, messages: &mut Messages) {
    for who in story.steps.chasers.clone() {
        let Some(id) = story.steps.of(who).map(|step| step.id) else { continue };
        match chasing::keep_up(story, id) {
            Pursuit::Going => {}
            Pursuit::Arrived => complete(story, messages, id),
            Pursuit::Outrun(quarry) => {
                let why = EngineLine::WhyOutOfReach.with([quarry.into()]);
                end_failed(story, id, Obstacle::passing(why));
            }
        }
    }
}

pub fn finish(story: &mut Story, messages: &mut Messages, id: StepId, succeeded: bool) -> bool {
    let now = story.world.tick();
    let walk =
        story.steps.get(id).filter(|it| it.is_chase() && it.crossing.is_none() && !it.is_paused());
    let stance = walk.and_then(|walk| Stance::after(story, walk));
    let succeeded = succeeded || stance.is_some_and(|it| it.has_other_spots(story));
    let Some(step) = story.steps.get_mut(id) else { return false };
    match (succeeded, step.awaiting, step.destination) {
        (true, None, _) if !step.is_paused() => go_on_or_complete(story, messages, id),
        (true, ..) => (step.is_claimed, step.ends) = (false, step.paused_at.unwrap_or(now)),
        // The passage is to blame, and there may be another way.
        (false, _, Some(_)) if step.crossing.is_some() => {
            fail_at_passage(story, id, Obstacle::passing(EngineLine::WhyBlocked.with([])))
        }
        (false, _, Some(_)) => {
            end_failed(story, id, Obstacle::lasting(EngineLine::WhyBlocked.with([])))
        }
        (false, _, None) => {
            end_failed(story, id, Obstacle::lasting(EngineLine::WhyWentWrong.with([])))
        }
    }
    true
}

/// Ends a step, unless it is a walk with another leg to go.
fn go_on_or_complete(story: &mut Story, messages: &mut Messages, id: StepId) {
    match story.steps.get(id).and_then(|step| step.crossing) {
        None => complete(story, messages, id),
        Some(crossing) => match walking::pass_on(story, id) {
            Err(obstacle) if crossing.is_inside => end_failed(story, id, obstacle),
            Err(obstacle) => fail_at_passage(story, id, obstacle),
            Ok(()) => {}
        },
    }
}

fn fail_at_passage(story: &mut Story, id: StepId, obstacle: Obstacle) {
    let crossing = story.steps.get(id).and_then(|step| step.crossing);
    end_failed(story, id, obstacle);
    crossing.into_iter().for_each(|it| walking::shun(story, id.actor, it.passage));
}

fn complete(story: &mut Story, messages: &mut Messages, id: StepId) {
    if together::holds_up(story, id) {
        return;
    }
    let Some(bound_action) = story.steps.get(id).map(|step| step.bound_action.clone()) else {
        return;
    };
    if !story.rules().timetables.is_empty() {
        story.minds.get_mut(id.actor).into_iter().for_each(|mind| mind.close_shift(&bound_action));
    }
    // The friend may have taken on another errand since agreeing to this one.
    if bound_action
        .errand
        .as_ref()
        .is_some_and(|job| story.minds.get(job.actor()).is_some_and(Mind::is_on_errand))
    {
        return end_refused(story, id);
    }
    let (changes, luck) = match check(story, &bound_action)
        .and_then(|changes| try_luck(story, &bound_action, changes))
    {
        Ok(settled) => settled,
        Err(obstacle) => return end_failed(story, id, obstacle),
    };
    let Some(mut step) = story.steps.take(&story.world, id) else { return };
    let (causes, is_planned) = (step.causes.clone(), step.is_planned);
    let rest = std::mem::take(&mut step.then);
    note_hour_kept(story, &bound_action, is_planned);
    let usual = step.witnesses.clone().map(|it| story.senses.set_watchers(id.actor, Some(it)));
    story.notices.push(Notice::StepEnded(step, StepOutcome::Succeeded));
    together::conclude(story, id);
    story.history.statistics.steps += 1;
    let crew = clear_work(story, &bound_action);
    let event = succeed(story, &bound_action, &changes, luck, causes, is_planned);
    dismiss_crew(story, crew, event);
    if let Some(usual) = usual {
        story.senses.set_watchers(id.actor, usual);
    }
    carry_on_with(story, messages, rest, &bound_action);
}

/// Rolls each of an action's chance outcomes in turn. Gives the changes, and which one came up.
pub(super) fn try_luck(
    story: &mut Story,
    bound_action: &BoundAction,
    usual: Changes,
) -> Result<(Changes, Option<usize>), Obstacle> {
    let (truth, outcomes) = (
        story.world.truth(bound_action.actor()),
        &story.world.rules().actions[bound_action.action].outcomes,
    );
    let mind = story.minds.get_mut(bound_action.actor()).filter(|_| bound_action.errand.is_none());
    let luck = mind.and_then(|mind| {
        outcomes.iter().position(|outcome| {
            mind.stream().chance(outcome.chance.value(&truth, &bound_action.slots))
        })
    });
    match luck.map(|index| &outcomes[index]) {
        None => Ok((usual, None)),
        Some(mishap) if mishap.fails => Err(Obstacle::lasting(
            mishap.says.as_ref().map_or(EngineLine::WhyWentWrong.with([]), |says| {
                says.fill(&truth, &bound_action.slots)
            }),
        )),
        Some(other) => Ok((
            outcome(&other.effects, &truth, &bound_action.slots)
                .within_limits(&story.world)
                .map_err(Obstacle::from_limit)?,
            luck,
        )),
    }
}

pub(super) fn succeed(
    story: &mut Story,
    bound_action: &BoundAction,
    changes: &Changes,
    luck: Option<usize>,
    causes: Causes,
    is_planned: bool,
) -> EventId {
    if bound_action.action == ActionId::GO {
        story.world.arrive(bound_action.actor());
    }
    let rules = Arc::clone(story.rules());
    let luck = luck.map(|index| &rules.actions[bound_action.action].outcomes[index]);
    let told = luck
        .and_then(|luck| luck.says.as_ref())
        .map(|says| says.fill(&story.world.truth(bound_action.actor()), &bound_action.slots));
    let phrase = told.unwrap_or_else(|| account_of(&story.world, bound_action));
    let event = match &bound_action.errand {
        Some(job) => return send_on_errand(story, bound_action, job, changes, causes),
        None if bound_action.action == ActionId::HAND_OVER => {
            hand_over(story, bound_action, causes)
        }
        None if is_planned && bound_action.patron() != bound_action.actor() => {
            do_for_patron(story, bound_action, changes, phrase, causes)
        }
        None => enact(story, bound_action, changes, phrase, causes),
    };
    reveal(story, bound_action, luck.map_or(&[], |luck| &luck.reveals), event);
    if is_planned {
        advance_plan(story, bound_action, event);
    }
    event
}

//! Takes a character from its plan to the plan's next step.

use super::begin::begin;
use super::check::check;
use super::failure::{balk, fail};
use super::messages::Messages;
use super::range::{Stance, is_in_range};
use super::routine;
use super::seeking::approach;
use super::sequences::unfold;
use super::together;
use super::unseen::wait_to_be_unseen;
use crate::mind::Mind;
use crate::rules::{ActionId, EntityId, Tick};
use crate::sim::knowledge;
use crate::sim::story::Story;
use crate::world::BoundAction;

/// How often a character that waits out a cooldown, or for its turn, looks up.
const LOOKS_A_SECOND: Tick = 2;

/// At the end of a walk a character does what it came for. Gives whether it should think instead.
pub fn carry_on(story: &mut Story, messages: &mut Messages, who: EntityId) -> bool {
    if story.rules().takes_turns || !story.is_free(who) || story.steps.stays_put(&story.world, who)
    {
        return false;
    }
    let has_walked = story.minds.intention(who).is_some_and(|intention| intention.walks > 0);
    if has_walked {
        take_next_step(story, messages, who);
    }
    !has_walked
}

pub fn take_next_step(story: &mut Story, messages: &mut Messages, who: EntityId) {
    if !story.is_free(who) || story.steps.stays_put(&story.world, who) {
        return;
    }
    let Some(intention) = story.minds.intention(who) else {
        return story.steps.nap(&story.world, who);
    };
    let causes = intention.causes.clone();
    let Some(bound_action) = intention.plan.front().cloned() else {
        return story.drop_plan(who);
    };
    match unfold(&story.world, &bound_action) {
        Some(Ok(_)) if !is_willing(story, &bound_action) => {
            return balk(story, &bound_action, causes);
        }
        Some(Ok(steps)) => {
            if let Some(mind) = story.minds.get_mut(who) {
                mind.take_in_turn(steps);
            }
            return take_next_step(story, messages, who);
        }
        Some(Err(obstacle)) => return fail(story, &bound_action, causes, true, obstacle),
        None => {}
    }
    let venue =
        story.minds.get(who).and_then(|mind| bound_action.venue(&mind.view(story.world.public())));
    let venue = venue.or_else(|| routine::place_for(story, &bound_action));
    let far = venue.filter(|&venue| {
        story.minds.get(who).is_some_and(|mind| mind.view(story.world.public()).exists(venue))
            && !is_in_range(story, &bound_action, venue)
    });
    let stance = venue.and_then(|venue| Stance::of(&story.world, &bound_action, venue));
    if let Some(stance) = stance.filter(|it| far.is_none() && it.should_back_off(story)) {
        story.minds.get_mut(who).into_iter().for_each(|mind| _ = mind.begin_walk());
        begin(story, messages, BoundAction::toward(ActionId::GO, who, stance.venue), causes, true);
        return;
    }
    let is_order = story.minds.get(who).is_some_and(Mind::is_obeying);
    let its_turn = || {
        let crowd = is_order.then(|| story.steps.crowded(&story.world, &bound_action))?;
        crowd.map(|(_, ends)| ends.max(story.world.tick()).saturating_add(1))
    };
    if let Some(until) = story.ready_at(&bound_action).or_else(its_turn).filter(|_| far.is_none()) {
        // Meanwhile it keeps an eye on its distance, and on its other goals.
        let look =
            story.world.tick() + story.rules().clock.ticks_per_second.div_ceil(LOOKS_A_SECOND);
        story.minds.get_mut(who).into_iter().for_each(Mind::forget_walks);
        return story.steps.agenda.wake(who, until.min(look));
    }
    // Guests are asked before anyone walks. A refusal ends the step as soon as it has begun.
    if far.is_some() && together::invite(story, &bound_action).is_err() {
        begin(story, messages, bound_action, causes, true);
        return;
    }
    if far.is_none() {
        if wait_to_be_unseen(story, &bound_action) {
            return;
        }
        knowledge::make_mistakes_true(&mut story.recorder(), &bound_action);
    }
    let next =
        far.map_or(Ok(Some(bound_action.clone())), |venue| approach(story, &bound_action, venue));
    match next.and_then(|next| next.map(|next| check(story, &next).map(|_| next)).transpose()) {
        Ok(Some(next)) if !next.is_closing && !is_willing(story, &next) => {
            balk(story, &next, causes)
        }
        Ok(Some(next)) => _ = begin(story, messages, next, causes, true),
        Ok(None) => {}
        Err(obstacle) => fail(story, &bound_action, causes, true, obstacle),
    }
}

/// The roll before a good or bad action. Sending a friend is as good or bad as the job.
pub(super) fn is_willing(story: &mut Story, bound_action: &BoundAction) -> bool {
    let action = bound_action.errand.as_ref().map_or(bound_action.action, |job| job.action);
    let world = story.world.public();
    story.minds.get_mut(bound_action.actor()).is_some_and(|mind| mind.is_willing(world, action))
}

//! Begins a step.

use super::appearances::label_for_actor;
use super::chasing;
use super::messages::Messages;
use super::timing::duration;
use super::together;
use crate::rules::{ActionId, TypeId};
use crate::sim::notice::Notice;
use crate::sim::step::Step;
use crate::sim::story::Story;
use crate::world::{BoundAction, Causes, StepId};

/// Starts an action that has passed its check, for an actor with no step.
pub(super) fn begin(
    story: &mut Story,
    messages: &mut Messages,
    bound_action: BoundAction,
    causes: Causes,
    is_planned: bool,
) -> StepId {
    let now = story.world.tick();
    let id = story.steps.reserve(story.world.rules(), &bound_action);
    let is_walk = bound_action.action == ActionId::GO;
    let ticks = if is_walk { 1 } else { duration(story, &bound_action, is_planned).max(1) };

    detain_other_party(story, id, &bound_action, false);
    let mut step = Step {
        id,
        label: label_for_actor(story, &bound_action),
        began: now,
        ends: now.saturating_add(ticks),
        destination: None,
        crossing: None,
        chase: None,
        is_claimed: false,
        paused_at: None,
        awaiting: messages.ask_consent(&story.world, id, &bound_action),
        is_planned,
        witnesses: None,
        then: Vec::new(),
        causes,
        bound_action,
    };
    together::open(story, &mut step);
    if is_walk {
        chasing::set_off(story, &mut step);
    }
    story.notices.push(Notice::StepBegan(step.clone()));
    story.steps.put(step);
    story.settle(None);
    id
}

/// Has the character that a step is done at stand still, if it agrees or the action holds it.
pub(super) fn detain_other_party(
    story: &mut Story,
    id: StepId,
    bound_action: &BoundAction,
    has_consent: bool,
) {
    let venue = bound_action.venue(&story.world.truth(id.actor));
    let Some(other) = venue.filter(|&other| other != id.actor) else { return };
    let Some(mind) = story.minds.get(other) else { return };
    let action = &story.rules().actions[bound_action.action];
    let is_asked = action.consent.as_ref().is_some_and(|it| bound_action.entity(it.slot) == other);
    // An answer takes two ticks, in which the willing should not walk out of reach.
    let is_willing = || {
        has_consent
            || !story.world.is(other, TypeId::PLAYER)
                && mind.agrees(story.world.public(), bound_action)
    };
    let asked_for_it = bound_action.action == ActionId::HAND_OVER;
    if !(action.holds || asked_for_it || is_asked && is_willing()) {
        return;
    }
    story.steps.detain(other, id);
    if story.steps.of(other).is_some_and(|step| step.destination.is_some()) {
        story.interrupt(other);
    }
}

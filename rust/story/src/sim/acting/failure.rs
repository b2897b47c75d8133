//! A step fails, is refused, or is one that its actor balks at.

use super::check::Obstacle;
use super::effects::action_event;
use crate::mind::Wait;
use crate::rules::{EngineLine, EntityId, EventKind};
use crate::sim::knowledge;
use crate::sim::notice::{Notice, StepOutcome};
use crate::sim::story::Story;
use crate::world::{BoundAction, Causes, Event, EventId, StepId, World};

pub(super) fn end_failed(story: &mut Story, id: StepId, obstacle: Obstacle) {
    let Some(step) = story.steps.take(&story.world, id) else { return };
    story.world.halt(id.actor);
    if matches!(obstacle.wait, Wait::TheRetryTime) {
        story.quest_log.note_botch(&story.world, &step.bound_action);
    }
    story.notices.push(Notice::StepEnded(step.clone(), StepOutcome::Failed(obstacle.why.clone())));
    fail(story, &step.bound_action, step.causes, step.is_planned, obstacle);
}

pub(super) fn fail(
    story: &mut Story,
    bound_action: &BoundAction,
    causes: Causes,
    is_planned: bool,
    obstacle: Obstacle,
) {
    let who = bound_action.actor();
    let label = bound_action.label(&story.world.truth(who));
    let phrase = EngineLine::Failed.with([who.into(), label.into(), obstacle.why.into()]);
    let event = story.happen(
        action_event(&story.world, EventKind::Failed, bound_action, phrase).because(causes),
    );
    let (mut recorder, senses) = story.split();
    knowledge::learn_the_hard_way(&mut recorder, senses, who, obstacle.lessons, event);
    give_up(story, bound_action, is_planned, obstacle.wait, event);
}

pub(super) fn end_refused(story: &mut Story, id: StepId) {
    let Some(step) = story.steps.take(&story.world, id) else { return };
    let consent = story.rules().actions[step.bound_action.action].consent.as_ref();
    let asked = consent.map(|consent| step.bound_action.entity(consent.slot));
    let refuser = step.awaiting.map(|(who, _)| who).or(asked).unwrap_or_default();
    let refused = refusal(&story.world, &step.bound_action, refuser);
    let outcome = StepOutcome::Refused(refused.phrase.clone());
    story.notices.push(Notice::StepEnded(step.clone(), outcome));
    let event = story.happen(refused.because(step.causes.iter().copied()));
    give_up(story, &step.bound_action, step.is_planned, Wait::TheRetryTime, event);
}

pub(super) fn refusal(world: &World, bound_action: &BoundAction, refuser: EntityId) -> Event {
    let (actor, action) = (bound_action.actor(), &world.rules().actions[bound_action.action]);
    let truth = world.truth(actor);
    let refusal_of = |line: EngineLine, what: &BoundAction| {
        line.with([actor.into(), refuser.into(), what.label(&truth).into()])
    };
    let phrase = match (&action.refusal, &bound_action.errand) {
        (Some(refusal), _) => refusal.fill(&truth, &bound_action.slots),
        (None, Some(job)) => refusal_of(EngineLine::ErrandRefused, job),
        (None, None) => refusal_of(EngineLine::Refused, bound_action),
    };
    Event { target: refuser, ..action_event(world, EventKind::Refused, bound_action, phrase) }
}

/// The character leaves the action alone for a while, with any target, and finds another route.
pub(super) fn balk(story: &mut Story, bound_action: &BoundAction, causes: Causes) {
    let (who, action) = (
        bound_action.actor(),
        bound_action.errand.as_ref().map_or(bound_action.action, |job| job.action),
    );
    let phrase =
        EngineLine::Balked.with([who.into(), bound_action.label(&story.world.truth(who)).into()]);
    let event = story.happen(
        action_event(&story.world, EventKind::Balked, bound_action, phrase).because(causes),
    );
    let until = story.world.tick().saturating_add(story.rules().actions[action].retry.max(1));
    if let Some(mind) = story.minds.get_mut(who) {
        mind.beliefs_mut().avoid(action, EntityId::WORLD, until);
    }
    give_up(story, bound_action, true, Wait::TheRetryTime, event);
}

/// Remembers a setback, and drops the plan that led to it.
fn give_up(story: &mut Story, failed: &BoundAction, is_planned: bool, wait: Wait, event: EventId) {
    if let Some(mind) = story.minds.get_mut(failed.actor()).filter(|_| is_planned) {
        mind.note_setback(story.world.public(), failed, wait, event);
        if mind.is_obeying()
            && let Some(Event { kind, phrase, .. }) = story.history.chronicle.get(event)
        {
            let is_refusal = kind == EventKind::Refused;
            let outcome =
                if is_refusal { StepOutcome::Refused(phrase) } else { StepOutcome::Failed(phrase) };
            story.end_order(failed.actor(), 0, outcome);
        }
        story.drop_plan(failed.actor());
    }
}

//! What an action does to the story, once it is sure to succeed.

use std::sync::Arc;

use crate::rules::{EngineLine, EventKind, FactExpr, Phrase, Topic};
use crate::sim::story::Story;
use crate::sim::{conversation, knowledge, population};
use crate::world::{BoundAction, Causes, Changes, Event, EventId, World};

/// How to tell of an action. It is asked before the effects, so its holes read as they do.
pub(super) fn account_of(world: &World, bound_action: &BoundAction) -> Phrase {
    let truth = world.truth(bound_action.actor());
    match &world.rules().actions[bound_action.action].says {
        Some(says) => says.fill(&truth, &bound_action.slots),
        None => {
            EngineLine::Did.with([bound_action.actor().into(), bound_action.label(&truth).into()])
        }
    }
}

/// Applies an action's changes, and puts it in the chronicle.
pub(super) fn enact(
    story: &mut Story,
    bound_action: &BoundAction,
    changes: &Changes,
    mut phrase: Phrase,
    causes: Causes,
) -> EventId {
    let rules = Arc::clone(story.rules());
    let action = &rules.actions[bound_action.action];
    interrupt_others(story, bound_action);
    start_cooldown(story, bound_action);
    let amount = bound_action.amount(&story.world.truth(bound_action.actor()));
    knowledge::infer_effects(&mut story.recorder(), bound_action.actor(), changes);
    if let Some(mind) = story.minds.get_mut(bound_action.actor()) {
        mind.beliefs_mut().misconceived.retain(|&action| action != bound_action.action);
    }
    let guise = knowledge::guise_of(&story.world, bound_action.actor());
    story.world.commit(changes);
    let made = population::create_pending(story);
    phrase.rename(&made);
    for &(unborn, made) in &made {
        if let Some(mind) = story.minds.get_mut(bound_action.actor()) {
            mind.note_created(story.world.public(), unborn, made);
        }
    }
    let event = story.happen(Event {
        quiet: action.quiet,
        amount,
        ..action_event(&story.world, EventKind::Did, bound_action, phrase).because(causes)
    });
    reveal(story, bound_action, &action.reveals, event);
    conversation::exchange_word(story, bound_action, event);
    conversation::change_guise(story, bound_action.actor(), guise, event);
    conversation::handle_evidence(story, bound_action, event, &made);
    conversation::call_out(story, bound_action, event);
    population::meet_fates(story);
    event
}

/// Those in a role that says so drop their plans, and a step that this action breaks off ends.
fn interrupt_others(story: &mut Story, bound_action: &BoundAction) {
    let rules = Arc::clone(story.rules());
    for role in &rules.actions[bound_action.action].roles {
        let other = bound_action.entity(role.slot);
        let is_broken_off = story.steps.of(other).is_some_and(|step| {
            let by = &rules.actions[step.bound_action.action].interrupted_by;
            other != bound_action.actor() && by.contains(&Topic::Action(bound_action.action))
        });
        if role.interrupted {
            story.drop_plan(other);
        }
        if role.interrupted || is_broken_off {
            story.interrupt(other);
        }
    }
}

fn start_cooldown(story: &mut Story, bound_action: &BoundAction) -> Option<()> {
    let (rules, who) = (story.world.rules(), bound_action.actor());
    let seconds = rules.actions[bound_action.action].cooldown.as_ref()?;
    let ticks = rules.clock.seconds(seconds.value(&story.world.truth(who), &bound_action.slots));
    let until = story.world.tick().saturating_add(ticks);
    story.minds.get_mut(who)?.beliefs_mut().cool_down(bound_action.action, until);
    for guest in &story.world.rules().actions[bound_action.action].guests {
        if let Some(mind) = story.minds.get_mut(bound_action.entity(guest.slot)) {
            mind.note_joined(story.world.public(), bound_action.action, until);
        }
    }
    Some(())
}

/// Has the actor of an action find out some facts for itself.
pub(super) fn reveal(
    story: &mut Story,
    bound_action: &BoundAction,
    facts: &[FactExpr],
    cause: EventId,
) {
    let (mut recorder, senses) = story.split();
    knowledge::reveal(&mut recorder, senses, bound_action, facts, cause);
}

pub(super) fn action_event(
    world: &World,
    kind: EventKind,
    bound_action: &BoundAction,
    phrase: Phrase,
) -> Event {
    let parties = [bound_action.actor(), bound_action.target(world.rules())];
    let mut cast = bound_action.clone();
    cast.slots.truncate(world.rules().actions[cast.action].cast_size());
    Event {
        bound_action: Some(cast),
        ..Event::new(kind, Topic::Action(bound_action.action), parties, phrase)
    }
}

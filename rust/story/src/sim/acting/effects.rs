//! What an action does to the story, once it is sure to succeed.

use std::sync::Arc;

use crate::rules::{EngineLine, EventKind, FactExpr, Phrase, Topic};
use crate::sim::story::Story;
use crate::sim::{conversation, knowledge};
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
    phrase: Phrase,
    causes: Causes,
) -> EventId {
    let rules = Arc::clone(story.rules());
    let action = &rules.actions[bound_action.action];
    for role in action.roles.iter().filter(|role| role.interrupted) {
        story.drop_plan(bound_action.entity(role.slot));
        story.interrupt(bound_action.entity(role.slot));
    }
    knowledge::infer_effects(&mut story.recorder(), bound_action.actor(), changes);
    if let Some(mind) = story.minds.get_mut(bound_action.actor()) {
        mind.beliefs_mut().misconceived.retain(|&action| action != bound_action.action);
    }
    story.world.commit(changes);
    let event = story.happen(Event {
        quiet: action.quiet,
        ..action_event(&story.world, EventKind::Did, bound_action, phrase).because(causes)
    });
    reveal(story, bound_action, &action.reveals, event);
    conversation::exchange_word(story, bound_action, event);
    event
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
    Event {
        bound_action: Some(bound_action.clone()),
        ..Event::new(kind, Topic::Action(bound_action.action), parties, phrase)
    }
}

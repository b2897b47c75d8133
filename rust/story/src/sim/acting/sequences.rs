//! Takes an action that is a sequence apart into its steps.

use super::begin::begin;
use super::check::{Obstacle, check, unmet};
use super::failure::fail;
use super::messages::Messages;
use super::range::is_in_range;
use super::walking::check_way;
use crate::rules::{ActionId, EntityId};
use crate::sim::story::Story;
use crate::world::{BoundAction, Causes, StepId, World};

/// The steps of a sequence, if its own needs hold. Each step then checks its own.
pub(super) fn unfold(
    world: &World,
    bound_action: &BoundAction,
) -> Option<Result<Vec<BoundAction>, Obstacle>> {
    let (truth, action) =
        (world.truth(bound_action.actor()), &world.rules().actions[bound_action.action]);
    let steps = bound_action.unfold(&truth)?;
    let own = &action.needs[..action.sequence.as_ref()?.own_needs];
    let failing = own.iter().find(|need| !need.expr.holds(&truth, &bound_action.slots));
    Some(failing.map_or(Ok(steps), |need| Err(unmet(world, need, bound_action))))
}

/// Whether a character is part way through a sequence.
pub fn is_mid_sequence(story: &Story, who: EntityId) -> bool {
    let planned = story.minds.get(who).and_then(|mind| mind.intention()).map(|it| &it.plan);
    let scripted =
        story.steps.of(who).into_iter().flat_map(|it| it.then.iter().chain([&it.bound_action]));
    planned.into_iter().flatten().chain(scripted).any(|bound_action| bound_action.is_closing)
}

/// Begins the first of the actions that a script asked for, after a walk if it takes one. The
/// rest follow, unless the character is interrupted. `after` is the one that has just ended.
pub(super) fn begin_in_turn(
    story: &mut Story,
    messages: &mut Messages,
    mut bound_actions: Vec<BoundAction>,
    after: Option<&BoundAction>,
) -> Result<StepId, Box<(BoundAction, Obstacle)>> {
    while let Some(steps) = unfold(&story.world, &bound_actions[0]) {
        let steps = steps.map_err(|obstacle| (bound_actions[0].clone(), obstacle))?;
        bound_actions.splice(..1, steps);
    }
    let who = bound_actions[0].actor();
    let may_walk = after.is_some_and(|after| after.action != ActionId::GO);
    let venue = bound_actions[0].venue(&story.world.truth(who));
    let next = match venue.filter(|&it| may_walk && !is_in_range(story, &bound_actions[0], it)) {
        Some(venue) => BoundAction::toward(ActionId::GO, who, venue),
        None => bound_actions.remove(0),
    };
    check(story, &next)
        .and_then(|_| check_way(story, &next, false))
        .map_err(|obstacle| (next.clone(), obstacle))?;
    story.interrupt(who);
    if let Some(mind) = story.minds.get_mut(who).filter(|_| after.is_none()) {
        mind.note_order(story.world.tick());
    }
    let id = begin(story, messages, next, Causes::new(), false);
    if let Some(step) = story.steps.get_mut(id) {
        step.then = bound_actions;
    }
    Ok(id)
}

pub(super) fn carry_on_with(
    story: &mut Story,
    messages: &mut Messages,
    rest: Vec<BoundAction>,
    after: &BoundAction,
) {
    if !rest.is_empty()
        && story.world.is_alive(after.actor())
        && let Err(failure) = begin_in_turn(story, messages, rest, Some(after))
    {
        fail(story, &failure.0, Causes::new(), false, failure.1);
    }
}

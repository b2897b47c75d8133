//! An action that takes no time and no step, as when a player uses a menu.

use super::appearances::Appearances;
use super::check::{check_cast, check_needs};
use super::failure::refusal;
use super::finish::{succeed, try_luck};
use crate::rules::{ActionId, TypeId};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::world::{BoundAction, Causes, EventId};

/// All is checked but distance, which the game has judged for itself.
pub(super) fn carry_out(
    story: &mut Story,
    bound_action: &BoundAction,
) -> Result<EventId, Rejected> {
    let (rules, who) = (story.rules().clone(), bound_action.actor());
    let (name, action) =
        (rules.actions.name(bound_action.action), &rules.actions[bound_action.action]);
    let asked = action.consent.as_ref().map(|consent| bound_action.entity(consent.slot));
    if bound_action.action == ActionId::GO
        || action.sequence.is_some()
        || !action.guests.is_empty()
        || asked.is_some_and(|it| story.world.is(it, TypeId::PLAYER))
    {
        let kinds = "a walk, a sequence, or an action that others join or a player must agree to";
        return Err(format!("`{name}` takes time, as {kinds} does; use `perform`").into());
    }
    let changes = check_cast(&story.world, bound_action)
        .and_then(|()| check_needs(story, bound_action))
        .map_err(|obstacle| match Appearances::to_player(story, who) {
            Some(appearances) => appearances.plain_obstacle(bound_action).unwrap_or(obstacle),
            None => obstacle,
        })
        .map_err(|obstacle| Rejected::NotNow(story.world.words(&obstacle.why)))?;
    let agrees = |other| {
        story.minds.get(other).is_some_and(|it| it.agrees(story.world.public(), bound_action))
    };
    if let Some(refuser) = asked.filter(|&other| !agrees(other)) {
        let refused = refusal(&story.world, bound_action, refuser);
        let why = story.world.words(&refused.phrase);
        story.happen(refused);
        return Err(Rejected::NotNow(why));
    }
    let (changes, luck) = try_luck(story, bound_action, changes)
        .map_err(|obstacle| Rejected::NotNow(story.world.words(&obstacle.why)))?;
    story.history.statistics.steps += 1;
    // The one whom it is done to is there, however far off the story has them.
    let far = bound_action.venue(&story.world.truth(who)).filter(|&it| {
        story.minds.has(it)
            && !story.senses.has_sight(it)
            && !story.senses.can_see(&story.world, it, who)
    });
    far.into_iter().for_each(|it| _ = story.senses.set_sight(it, Some(vec![who])));
    let event = succeed(story, bound_action, &changes, luck, Causes::new(), false);
    far.into_iter().for_each(|it| _ = story.senses.set_sight(it, None));
    Ok(event)
}

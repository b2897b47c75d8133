//! Has other characters do their part in a quest's routes.

use crate::mind::Intention;
use crate::rules::{EntityId, ONE, Value};
use crate::sim::acting;
use crate::sim::story::Story;
use crate::world::BoundAction;

/// A helper leaves only lesser business than this.
const HELPING: Value = 2 * ONE;

/// Sends for whoever has the next step of the route that the player is on.
pub(super) fn prompt_helper(story: &mut Story, index: usize) {
    let quest = &story.quest_log.open()[index];
    if let Some(bound_action) =
        quest.routes.first().and_then(|route| quest.help_due(route)).cloned()
        && acting::check_needs(story, &bound_action).is_ok()
    {
        set_to_help(story, bound_action);
    }
}

/// Has a character do its part in any route, now that the player has come to ask.
pub fn ask_for_help(story: &mut Story, helper: EntityId, player: EntityId) {
    let theirs = story.quest_log.open().iter().filter(|quest| quest.player == player);
    let mut due =
        theirs.flat_map(|quest| quest.routes.iter().filter_map(|route| quest.help_due(route)));
    let Some(bound_action) = due.find(|bound_action| bound_action.actor() == helper).cloned()
    else {
        return;
    };
    match acting::check_needs(story, &bound_action) {
        Ok(_) => set_to_help(story, bound_action),
        Err(_) => story.quest_log.close_routes(&story.world, &bound_action, helper),
    }
}

fn set_to_help(story: &mut Story, bound_action: BoundAction) {
    let helper = bound_action.actor();
    let is_free = story.minds.get(helper).is_some_and(|mind| {
        mind.is_free_for(HELPING)
            && !mind
                .view(story.world.public())
                .avoids(bound_action.action, bound_action.target(story.rules()))
    });
    if is_free {
        story.drop_plan(helper);
        story.resume(helper, Some(Intention::new(None, [bound_action], HELPING)));
    }
}

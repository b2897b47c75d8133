//! Keeps characters from offering quests that only seem possible.

use crate::mind::Occasion;
use crate::quest::{Leg, Quest, Route};
use crate::rules::{EntityId, TypeId};
use crate::sim::story::Story;
use crate::world::BoundAction;

/// Whether every route is sure to end in a refusal, or in questions that nobody will answer.
pub(super) fn is_a_dead_end(story: &Story, quest: &Quest) -> bool {
    // Otherwise the player is left to lie.
    let needs_witness =
        story.rules().quests[quest.rule].story.as_ref().is_some_and(|it| it.needs_witness);
    let fails = |route: &Route| match route.legs.last() {
        Some(Leg::Tell(_, None)) => needs_witness && !has_a_witness(story, quest),
        _ => route.bound_actions().any(|it| would_be_refused(story, quest, it)),
    };
    quest.routes.iter().all(fails)
}

/// Whether someone who could be asked would tell the player another account than the giver's.
fn has_a_witness(story: &Story, quest: &Quest) -> bool {
    let Some(inquiry) = &quest.inquiry else { return true };
    let (world, about) = (&story.world, Some(inquiry.claim.about));
    let occasion = Occasion { listener: quest.player, asked: true, about, ..Occasion::default() };
    let scene = inquiry.claim.place.some().unwrap_or(quest.giver);
    let mut around = world.neighbours(scene, TypeId::CHARACTER);
    around.retain(|&who| story.is_about(who) && ![quest.giver, inquiry.judge].contains(&who));
    let minds = around.into_iter().filter_map(|who| story.minds.get(who));
    minds.flat_map(|mind| mind.tellings(world.public(), &occasion)).any(|telling| {
        ![EntityId::NOBODY, inquiry.claim.actor, inquiry.judge].contains(&telling.claim.actor)
            && telling.claim.news == inquiry.claim.news
    })
}

/// A refusal that the giver foresees is one that the route's earlier steps are meant to mend.
fn would_be_refused(story: &Story, quest: &Quest, bound_action: &BoundAction) -> bool {
    let consent = story.rules().actions[bound_action.action].consent.as_ref();
    let agrees =
        |who| story.minds.get(who).is_some_and(|it| it.agrees(story.world.public(), bound_action));
    let asked = consent.map(|consent| bound_action.entity(consent.slot));
    asked.is_some_and(|asked| asked != quest.player && agrees(quest.giver) && !agrees(asked))
}

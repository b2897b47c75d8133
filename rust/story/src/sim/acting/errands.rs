//! Sending a friend: the stake goes out with the friend, and the result comes back.

use super::check::stake;
use super::effects::{account_of, enact};
use super::progress::conclude;
use crate::mind::Mind;
use crate::rules::{EngineLine, EntityId, Phrase};
use crate::sim::story::Story;
use crate::world::{BoundAction, Causes, Changes, EventId};

pub(super) fn send_on_errand(
    story: &mut Story,
    request: &BoundAction,
    job: &BoundAction,
    changes: &Changes,
    causes: Causes,
) -> EventId {
    let (friend, patron) = (job.actor(), job.patron());
    let asking = &story.rules().actions[request.action];
    let priority = asking.errand_priority;
    let phrase = match asking.says {
        Some(_) => account_of(&story.world, request),
        None => EngineLine::ErrandAgreed.with([
            patron.into(),
            friend.into(),
            job.label(&story.world.truth(patron)).into(),
        ]),
    };
    let owed = stake(&story.world, job);
    let cause = enact(story, request, changes, phrase, causes);

    story.drop_plan(friend);
    if let Some(mind) = story.minds.get_mut(friend) {
        mind.take_errand(story.world.public(), job, owed, priority, cause);
    }
    if let Some(mind) = story.minds.get_mut(patron) {
        mind.await_friend(story.world.public(), job);
    }
    cause
}

pub(super) fn do_for_patron(
    story: &mut Story,
    job: &BoundAction,
    changes: &Changes,
    account: Phrase,
    causes: Causes,
) -> EventId {
    let friend = job.actor();
    let gains = changes.gains(&story.world.truth(friend), friend);
    let phrase = EngineLine::OnBehalf.with([job.patron().into(), account.into()]);
    let event = enact(story, job, changes, phrase, causes);
    if let Some(mind) = story.minds.get_mut(friend) {
        mind.note_job_done(gains, event);
    }
    event
}

/// A friend who was robbed on the way hands over what is left.
pub(super) fn hand_over(story: &mut Story, bound_action: &BoundAction, causes: Causes) -> EventId {
    let (friend, patron) = (bound_action.actor(), bound_action.target(story.rules()));
    let errand = story.minds.get_mut(friend).and_then(Mind::end_errand);
    let (truth, mut changes) = (story.world.truth(friend), Changes::default());
    let owed = errand.iter().flat_map(|errand| &errand.owed);
    let handed = owed
        .map(|&(good, owed)| (good, changes.transfer_up_to(&truth, good, owed, [friend, patron])));
    let handed: Vec<_> = handed.filter(|(_, amount)| *amount > 0).collect();
    let phrase = match story.rules().goods_phrase(&handed) {
        Some(goods) => EngineLine::HandedOver.with([friend.into(), patron.into(), goods.into()]),
        None => account_of(&story.world, bound_action),
    };
    let event = enact(story, bound_action, &changes, phrase, causes);
    hear_back(story, patron, friend, errand.is_some_and(|errand| errand.succeeded), event);
    event
}

/// The patron takes up the rest of its plan, unless the job failed or it has better to do.
fn hear_back(
    story: &mut Story,
    patron: EntityId,
    friend: EntityId,
    succeeded: bool,
    event: EventId,
) {
    let Some(mind) = story.minds.get_mut(patron) else { return };
    let Some((rest, is_free)) = mind.hear_back(story.world.public(), friend, succeeded, event)
    else {
        return;
    };
    if let Some(rest) = conclude(story, patron, rest).filter(|_| is_free) {
        story.drop_plan(patron);
        story.resume(patron, Some(rest));
    }
}

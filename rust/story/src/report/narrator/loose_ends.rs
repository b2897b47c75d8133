//! Says how a matter was left, when nothing came of it for whoever did it.

use rustc_hash::FxHashMap;

use super::account::Account;
use super::annals::Annals;
use super::beat::{Beat, Passage, is_telling};
use super::scenes::Plot;
use crate::rules::{EngineLine, EntityId, EventKind, NewsId, Topic};
use crate::world::Event;

/// Each goes at the end of the passage in which its matter begins.
pub(super) fn add(annals: &Annals, plot: &Plot, passages: &mut [Passage]) {
    let answered = answered(annals, plot);
    for passage in passages {
        if let Some(matter) = passage.matter.filter(|&it| !answered[it]) {
            let is_its_start =
                plot.matters[matter].events.first().is_some_and(|it| it.id == passage.first);
            passage.beats.extend(loose_end(annals, plot, matter).filter(|_| is_its_start));
        }
    }
}

/// Whether an event gives someone the right name.
pub(super) fn shows_the_truth_to(who: EntityId, event: &Event) -> bool {
    let learner = if is_telling(event) { event.target } else { event.actor };
    let names_the_doer = |claim: Account| {
        claim.is_true && claim.actor != EntityId::NOBODY && claim.news != NewsId::LIE
    };
    learner == who && Account::given_in(event).is_some_and(names_the_doer)
}

fn loose_end(annals: &Annals, plot: &Plot, index: usize) -> Option<Beat> {
    let matter = &plot.matters[index];
    let (Account { actor, target, .. }, first) = (matter.claim, *matter.events.first()?);
    let is_fresh = annals.world.tick() - first.tick < annals.world.rules().clock.ticks_per_day;
    let is_outcome = |it: &&Event| {
        it.id > first.id
            && plot.is_outcome(it)
            && [it.actor, it.target].iter().any(|&it| matter.is_culprit(it))
    };
    let is_exposure = |it: &&Event| it.kind == EventKind::Exposed && it.target == actor;
    let is_caught_lying = annals.follower.is_none() && matter.events.iter().any(is_exposure);
    if is_fresh || is_caught_lying || matter.events.iter().any(is_outcome) {
        return None;
    }
    let knows = |who| matter.events.iter().any(|event| shows_the_truth_to(who, event));
    let is_puzzled = |who| {
        !knows(who)
            && matter.events.iter().any(|it| (it.kind, it.actor) == (EventKind::Inferred, who))
    };
    let is_known = || matter.events.iter().any(|it| knows(it.actor) || knows(it.target));
    let what = match annals.follower {
        Some(who) if is_puzzled(who) => EngineLine::StoryNeverLearnt.with([who.into()]),
        Some(_) => return None,
        None if matter.deed.is_none() || actor == EntityId::NOBODY => return None,
        None if !is_known() => EngineLine::StoryNeverFoundOut.with([actor.into()]),
        None if is_puzzled(target) => EngineLine::StoryNeverLearnt.with([target.into()]),
        // What nobody would hide, such as a gift, calls for no answer.
        None if annals.world.rules().news[matter.claim.news].secret.is_none() => return None,
        None => EngineLine::StoryNothingCame.with([actor.into()]),
    };
    Some(Beat::remark(what, &[first]))
}

/// For each matter, whether its culprit met with an outcome that rested on it, if only in part.
fn answered(annals: &Annals, plot: &Plot) -> Vec<bool> {
    let mut answered = vec![false; plot.matters.len()];
    let mut last_time = FxHashMap::<(Topic, EntityId), _>::default();
    for outcome in annals.events().filter(|it| annals.is_response(it) && plot.is_outcome(it)) {
        // What went into an earlier outcome of the kind has been dealt with.
        let since = last_time.insert((outcome.topic, outcome.target), outcome.id);
        let prompts = annals.prompts(outcome).filter(|prompt| Some(prompt.id) > since);
        for matter in prompts.filter_map(|prompt| plot.matter_of(prompt.id)) {
            answered[matter] |= plot.matters[matter].is_culprit(outcome.target);
        }
    }
    answered
}

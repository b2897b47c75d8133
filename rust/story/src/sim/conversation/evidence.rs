//! Leaving, finding and showing evidence, and unmasking.

use std::sync::Arc;

use super::allegations::{Allegation, accuse};
use super::confronting::confront;
use crate::rules::{
    Detail, EngineLine, EntityId, EventKind, EvidenceStep, Expr, NewsId, PropertyId, Topic,
    TraceRule, TypeId,
};
use crate::sim::arguments::{check_pair, living};
use crate::sim::knowledge::{self, Trace, guise_of};
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::world::{BoundAction, Claim, Event, EventId};

/// Plays out what an action that has succeeded does with evidence. `made` is what it created.
pub fn handle_evidence(
    story: &mut Story,
    bound_action: &BoundAction,
    event: EventId,
    made: &[(EntityId, EntityId)],
) {
    if story.rules().actions[bound_action.action].evidence.is_empty() {
        return;
    }
    let (rules, actor) = (Arc::clone(story.rules()), bound_action.actor());
    for step in &rules.actions[bound_action.action].evidence {
        let thing = |story: &Story, expr: &Expr| {
            let id = expr.entity(&story.world.truth(actor), &bound_action.slots);
            made.iter().find(|(unborn, _)| *unborn == id).map_or(id, |(_, made)| *made)
        };
        match step {
            EvidenceStep::Trace(rule) => {
                _ = leave(story, rule, thing(story, &rule.on), bound_action, event)
            }
            EvidenceStep::Wipes(expr) => story.traces.wipe(thing(story, expr)),
            EvidenceStep::Examines(expr, slot) => {
                examine(story, bound_action.entity(*slot), thing(story, expr), Some(event));
            }
            // Nobody answers for a player.
            EvidenceStep::Confronts(slot)
                if story.world.is(bound_action.entity(*slot), TypeId::PLAYER) => {}
            EvidenceStep::Confronts(slot) => {
                _ = confront(story, bound_action.entity(*slot), actor, None)
            }
            EvidenceStep::Unmasks(slot) => {
                let who = bound_action.entity(*slot);
                guise_of(&story.world, who)
                    .into_iter()
                    .for_each(|it| unmask(story, who, it, Some(event)));
            }
            EvidenceStep::Accuses(slot, news) => {
                if let Some(known) = latest_known(story, actor, news) {
                    let blame = Allegation::Blame(known.about, bound_action.entity(*slot));
                    _ = accuse(story, actor, &blame);
                }
            }
        }
        story.settle(None);
    }
}

/// The account that a character believes of the latest event of some news.
pub fn latest_known(story: &Story, who: EntityId, news: &[NewsId]) -> Option<Claim> {
    let held = story.minds.get(who)?.memories().iter();
    let believed = held.filter(|it| it.credence > 0 && news.contains(&it.claim.news));
    believed.max_by_key(|it| it.claim.tick).map(|it| it.claim.clone())
}

fn leave(
    story: &mut Story,
    rule: &TraceRule,
    thing: EntityId,
    bound_action: &BoundAction,
    event: EventId,
) -> Option<()> {
    let (actor, slots) = (bound_action.actor(), &bound_action.slots);
    story.world.entity(thing)?;
    rule.when
        .as_ref()
        .is_none_or(|when| when.holds(&story.world.truth(actor), slots))
        .then_some(())?;
    let mut event = story.history.chronicle.get(event)?;
    // A trace that tells of something else than the witnesses do is no rival to their accounts.
    if rule.blames.is_none()
        && story.rules().news_of(event.kind, event.topic).all(|it| it != rule.news)
    {
        let phrase = EngineLine::Marked.with([actor.into(), thing.into()]);
        let marked = Event::new(EventKind::Marked, Topic::News(rule.news), [actor, thing], phrase);
        event.id = story.recorder().record(marked.because([event.id]).quietly()).id;
    }
    let truth = story.world.truth(actor);
    let mut claim = match &rule.blames {
        None => {
            Claim::of_event(&truth, rule.news, &event, [actor, event.target], Some(bound_action))
        }
        Some(blamed) => {
            let known = latest_known(story, actor, &[rule.news])?;
            Claim {
                lie: event.id,
                ..known.with(&Detail::Actor, blamed.value(&truth, slots), &truth)
            }
        }
    };
    let news = &story.rules().news[rule.news];
    let is_shown = |part: &Detail| {
        let is_target = |it: &Detail| match it {
            Detail::Role(name) => news.target_roles.contains(name),
            other => *other == Detail::Target,
        };
        rule.shows.iter().any(|it| it == part || is_target(it) && is_target(part))
            || *part == Detail::Actor && rule.blames.is_some()
    };
    let roles = claim.roles(story.rules()).map(|(name, _)| Detail::Role(name.to_owned()));
    let parts: Vec<_> =
        roles.chain([Detail::Actor, Detail::Target, Detail::Place, Detail::Amount]).collect();
    for part in parts.iter().filter(|part| !is_shown(part)) {
        claim = claim.with(part, 0, &truth);
    }
    let span = story.rules().clock.hours(rule.within);
    if span > 0 {
        let from = claim.tick - claim.tick % span;
        claim = claim.between([from, from.saturating_add(span)], &truth);
    }
    let claim = Claim { witness: thing, ..claim };
    let forger = if rule.blames.is_some() { actor } else { EntityId::NOBODY };
    story.traces.leave(Trace { claim, weight: rule.weight, is_plain: rule.is_plain, forger });
    Some(())
}

/// Has a character read the traces on a thing, or on a place and the objects and bodies in it.
fn examine(
    story: &mut Story,
    who: EntityId,
    thing: EntityId,
    cause: Option<EventId>,
) -> Vec<Claim> {
    let world = &story.world;
    let within =
        thing.some().into_iter().flat_map(|it| world.linked(PropertyId::PLACE, it)).copied();
    let within = within.filter(|&it| world.is(it, TypeId::OBJECT) || !world.is_alive(it));
    let things: Vec<_> = [thing].into_iter().chain(within).collect();
    let (mut recorder, _, traces, _) = story.split_all();
    things.into_iter().flat_map(|it| traces.examine(&mut recorder, who, it, cause)).collect()
}

/// Has one character show another a thing, or look at it itself. Gives what its traces tell.
pub fn show(
    story: &mut Story,
    who: EntityId,
    viewer: EntityId,
    thing: EntityId,
) -> Result<Vec<Claim>, Rejected> {
    living(story, who)?;
    if !story.world.is_onstage(thing) {
        return Err(Rejected::NotNow(story.world.words(&story.world.why_missing(thing))));
    }
    let mut cause = None;
    if viewer != who {
        check_pair(story, who, viewer)?;
        let phrase = EngineLine::Showed.with([who.into(), viewer.into(), thing.into()]);
        cause =
            Some(story.happen(Event::new(EventKind::Showed, Topic::None, [who, viewer], phrase)));
    }
    let found = examine(story, viewer, thing, cause);
    story.settle(None);
    Ok(found)
}

/// Has all who can see a character learn that it is behind a guise.
pub fn unmask(story: &mut Story, who: EntityId, guise: EntityId, cause: Option<EventId>) {
    let phrase = EngineLine::Unmasked.with([who.into(), guise.into()]);
    story.happen(Event::new(EventKind::Unmasked, Topic::None, [who, guise], phrase).because(cause));
}

/// To be seen putting on a guise, or taking it off, gives it away.
pub fn change_guise(story: &mut Story, who: EntityId, before: Option<EntityId>, cause: EventId) {
    let now = guise_of(&story.world, who);
    if now != before {
        if !story.senses.onlookers(&story.world, who).is_empty() {
            before.into_iter().chain(now).for_each(|guise| unmask(story, who, guise, Some(cause)));
        }
        let (mut recorder, senses) = story.split();
        knowledge::note_change_of_looks(&mut recorder, senses, who);
    }
}

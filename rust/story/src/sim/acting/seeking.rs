//! Getting to someone or something whose whereabouts may be only a belief.

use super::check::{Obstacle, unmet};
use super::{chasing, walking};
use crate::mind::{Belief, Casting, GUESSWORK, Intention, Mind};
use crate::rules::{ActionId, EngineLine, EntityId, Expr, Fact, ONE, PropertyId};
use crate::sim::conversation;
use crate::sim::story::Story;
use crate::world::{BoundAction, EventId, Source};

/// How often a returning friend misses a patron before business that is as pressing gives way.
const MISSES: u8 = 2;

/// The walk toward an action's venue, or nothing if the venue is on its way here.
pub(super) fn approach(
    story: &mut Story,
    bound_action: &BoundAction,
    venue: EntityId,
) -> Result<Option<BoundAction>, Obstacle> {
    let who = bound_action.actor();
    let lost = || Obstacle::lasting(EngineLine::WhyNotFound.with([venue.into()]));
    if story.minds.get(who).is_some_and(|mind| !mind.view(story.world.public()).can_walk()) {
        return Err(Obstacle::passing(EngineLine::WhyOutOfReach.with([venue.into()])));
    }
    if let Some(friend) = returning_friend(story, who) {
        wait_for(story, who, friend);
        return Ok(None);
    }
    if !story.minds.get_mut(who).is_some_and(Mind::begin_walk) {
        return Err(lost());
    }
    let walk_to = |story: &Story, target| {
        let walk = BoundAction::toward(ActionId::GO, who, target);
        walking::check_way(story, &walk, true).map(|()| Some(walk))
    };
    let has_range = story.rules().actions[bound_action.action].range.is_some();
    if has_range && chasing::is_tracked(story, who, venue)
        || chasing::is_worth_chasing(story, who, venue) && !is_expected(story, who, venue)
    {
        return walk_to(story, venue);
    }
    if let Some(expected) = missed_at(story, who, venue) {
        story.minds.get_mut(who).ok_or_else(lost)?.note_searched(expected);
        let has_lead =
            ask_the_way(story, who, venue).is_some() || guess_again(story, who, venue).is_some();
        check_absence(story, bound_action, venue)?;
        has_lead.then_some(()).ok_or_else(lost)?;
    }
    let view = story.minds.get(who).ok_or_else(lost)?.view(story.world.public());
    let (site, is_in_view) = (
        view.site(venue),
        !view.is_hidden(venue) || story.senses.can_see(&story.world, who, venue),
    );
    let is_coming_here =
        is_in_view && site.place.some().is_some_and(|place| story.world.is_in_reach(who, place));
    if !is_coming_here || story.world.arrival(venue).is_none() {
        return walk_to(story, site.place.some().unwrap_or(venue));
    }
    wait_for(story, who, venue);
    Ok(None)
}

/// A friend whom a patron knows to be on the way here from an errand. Were the patron to walk off,
/// the friend might trail it all day.
fn returning_friend(story: &Story, patron: EntityId) -> Option<EntityId> {
    let (friend, own_business) = story.minds.get(patron)?.awaited_friend()?;
    let Intention { plan, walks, .. } = story.minds.intention(friend)?;
    let can_wait = own_business.is_lt() || own_business.is_eq() && *walks > MISSES;
    let next = plan.front().filter(|_| can_wait)?;
    let is_returning = *next == BoundAction::toward(ActionId::HAND_OVER, friend, patron)
        && story.steps.of(friend).is_some_and(|it| it.destination.is_some() && !it.is_paused());
    (is_returning
        && is_expected(story, patron, friend)
        && chasing::is_tracked(story, patron, friend))
    .then_some(friend)
}

/// Has a character stand until a walker should have arrived.
fn wait_for(story: &mut Story, who: EntityId, walker: EntityId) {
    let (world, now) = (&story.world, story.world.tick());
    let arrival = match story.steps.of(walker).and_then(|step| step.crossing) {
        Some(_) => {
            let left = world.distance(world.position(walker), world.site(walker).point);
            now.saturating_add(walking::ticks_to_walk(world, walker, left))
        }
        None => world.arrival(walker).unwrap_or(now),
    };
    let soonest = now + world.rules().clock.ticks_per_second;
    story.steps.agenda.wake(who, arrival.saturating_add(1).max(soonest));
}

/// Whether someone is on the way to the place where a character is.
fn is_expected(story: &Story, who: EntityId, other: EntityId) -> bool {
    story.world.site(other).place.some().is_some_and(|place| story.world.is_in_reach(who, place))
}

/// The place where a character expected someone to be, if it can see that they are not there.
fn missed_at(story: &Story, who: EntityId, sought: EntityId) -> Option<EntityId> {
    let view = story.minds.get(who)?.view(story.world.public());
    let expected = view.site(sought);
    let is_there = match expected.place.some() {
        Some(place) => story.world.is_in_reach(who, place),
        None => story.world.position(who).is_within(ONE, expected.point),
    };
    // A game that keeps someone out of sight may yet let them be found by walking up to them.
    let is_screened = story.senses.has_watchers(sought) || story.senses.has_sight(who);
    let has_looked = is_there || (!is_screened && story.world.is_in_sight(who, expected.point));
    (view.is_hidden(sought) && has_looked && !story.senses.can_see(&story.world, who, sought))
        .then_some(expected.place)
}

/// Asks those at hand. Someone friendly who has seen the one sought lately says where.
fn ask_the_way(story: &mut Story, who: EntityId, sought: EntityId) -> Option<EventId> {
    let (fact, now) = (Fact::of(sought, PropertyId::PLACE), story.world.tick());
    let leads = story.world.company(who).into_iter().filter_map(|other| {
        let mind =
            story.minds.get(other).filter(|mind| mind.confides_in(story.world.public(), who))?;
        let belief = mind.beliefs().of(fact, now).filter(|belief| belief.source == Source::Seen)?;
        let place = EntityId::from_value(belief.value).some()?;
        is_worth_searching(story, who, place).then_some((belief.tick, other))
    });
    let (_, teller) = leads.max()?;
    story.minds.get_mut(who)?.beliefs_mut().forget(fact);
    let (event, place) = conversation::tell_whereabouts(story, teller, who, sought)?;
    story.minds.get_mut(who)?.note_searched(place);
    Some(event.id)
}

/// Infers that someone is at the likeliest of their haunts that has not been searched.
fn guess_again(story: &mut Story, who: EntityId, sought: EntityId) -> Option<EntityId> {
    let (rules, now) = (story.world.rules(), story.world.tick());
    let view = story.minds.get(who)?.view(story.world.public());
    let casts = Casting::new(view).casts(&rules.hearsay.haunts, &[who.value(), sought.value()]);
    let haunts = casts.iter().filter_map(|cast| cast.get(2).copied().map(EntityId::from_value));
    let guess = haunts
        .chain(story.world.link(sought, PropertyId::HOME).some())
        .find(|&place| is_worth_searching(story, who, place));
    let fact = Fact::of(sought, PropertyId::PLACE);
    let belief = Belief {
        confidence: GUESSWORK,
        ..Belief::new(rules, fact, guess.unwrap_or_default().value(), Source::Inferred, now)
    };
    let mind = story.minds.get_mut(who)?;
    mind.beliefs_mut().learn(belief, story.world.public());
    mind.note_searched(guess?);
    guess
}

fn is_worth_searching(story: &Story, who: EntityId, place: EntityId) -> bool {
    let intention = story.minds.get(who).and_then(|mind| mind.intention());
    !intention.is_some_and(|intention| intention.searched.contains(&place))
        && !match story.senses.has_sight(who) {
            true => story.world.is_in_reach(who, place),
            false => story.world.is_in_sight(who, story.world.position(place)),
        }
}

/// Fails an action that needs someone to be where they plainly are not, as a keeper in a shop.
fn check_absence(
    story: &Story,
    bound_action: &BoundAction,
    sought: EntityId,
) -> Result<(), Obstacle> {
    let Some(view) =
        story.minds.get(bound_action.actor()).map(|mind| mind.view(story.world.public()))
    else {
        return Ok(());
    };
    let turns_on_it = |expr: &Expr| {
        let mut reads = false;
        expr.each_fact(|fact| {
            reads |= fact.fact(&view, &bound_action.slots) == Fact::of(sought, PropertyId::PLACE)
        });
        reads
    };
    let needs = &story.rules().actions[bound_action.action].needs;
    let failing = needs
        .iter()
        .find(|need| turns_on_it(&need.expr) && !need.expr.holds(&view, &bound_action.slots));
    failing
        .map_or(Ok(()), |need| Err(Obstacle::passing(unmet(&story.world, need, bound_action).why)))
}

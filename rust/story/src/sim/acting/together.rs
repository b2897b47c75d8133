//! Actions that others join: they agree, meet, wait for each other, and are busy together.

use super::begin::begin;
use super::check::Obstacle;
use super::failure::end_failed;
use super::messages::Messages;
use super::routine;
use crate::mind::Mind;
use crate::rules::{ACTOR, ActionId, Duration, EngineLine, EntityId, PATRON, Phrase, Tick, TypeId};
use crate::sim::cast::{Gathering, Guest};
use crate::sim::notice::{Notice, StepOutcome};
use crate::sim::step::Step;
use crate::sim::story::Story;
use crate::world::{BoundAction, Causes, StepId};

/// What a host's step awaits while its guests are on their way.
const GUESTS: (EntityId, Tick) = (EntityId::NOBODY, Tick::MAX);
/// How often a guest sets out, before it leaves the host to give up.
const MOST_WALKS: u8 = 6;

/// Asks those who are to join an action, unless they have been asked. The error is who refused.
pub(super) fn invite(story: &mut Story, bound_action: &BoundAction) -> Result<(), EntityId> {
    let (host, action) = (bound_action.actor(), &story.rules().actions[bound_action.action]);
    let held = story.steps.gatherings.held_by(host);
    if action.guests.is_empty()
        || held.is_some_and(|it| it.bound_action == *bound_action && it.step.is_none())
    {
        return Ok(());
    }
    let ids: Vec<_> = action.guests.iter().map(|it| bound_action.entity(it.slot)).collect();
    disband(story, host, &StepOutcome::Cancelled);
    if let Some(refuser) = (0..ids.len()).find(|&nth| !would_join(story, bound_action, nth)) {
        return Err(ids[refuser]);
    }
    let is_npc = |id| !story.world.is(id, TypeId::PLAYER);
    let guests: Vec<_> =
        ids.iter().map(|&id| Guest { id, was_asked: is_npc(id), walks: 0, step: None }).collect();
    for guest in guests.iter().filter(|guest| guest.was_asked) {
        routine::announce_leaving(story, guest.id, joining(host), &[]);
        story.drop_plan(guest.id);
    }
    let bound_action = bound_action.clone();
    let gathering = Gathering { bound_action, guests, step: None, until: 0, has_begun: false };
    story.steps.gatherings.insert(gathering);
    Ok(())
}

fn joining(host: EntityId) -> Phrase {
    EngineLine::Joining.with([host.into()])
}

/// A guest must be willing, and have nothing on hand that matters more than this does to the host.
fn would_join(story: &Story, bound_action: &BoundAction, nth: usize) -> bool {
    let asked = &story.rules().actions[bound_action.action].guests[nth];
    let (who, gatherings) = (bound_action.entity(asked.slot), &story.steps.gatherings);
    let Some(mind) = story.minds.get(who).filter(|_| story.is_about(who)) else { return false };
    let hosts_plan = story.minds.intention(bound_action.actor());
    let urgency = hosts_plan.filter(|it| it.plan.front() == Some(bound_action));
    let is_busy = story.steps.is_stopped(who)
        || mind.is_on_errand()
        || mind.is_obeying()
        || story.steps.of(who).is_some_and(|step| !step.is_planned)
        || mind.intention().zip(urgency).is_some_and(|(own, host)| own.priority > host.priority);
    let is_willing = || asked.expr.holds(&mind.view(story.world.public()), &bound_action.slots);
    gatherings.attended_by(who).or(gatherings.held_by(who)).is_none()
        && (story.world.is(who, TypeId::PLAYER) || !is_busy && is_willing())
}

/// Has a step that is about to begin wait for its guests, or for the refusal that ends it.
pub(super) fn open(story: &mut Story, step: &mut Step) {
    let (now, action) = (story.world.tick(), &story.rules().actions[step.bound_action.action]);
    if action.guests.is_empty() {
        return;
    }
    let until = now.saturating_add(action.patience);
    if let Err(refuser) = invite(story, &step.bound_action) {
        step.awaiting = Some((refuser, now));
    } else if let Some(gathering) = story.steps.gatherings.remove(step.id.actor) {
        step.awaiting = step.awaiting.or(Some(GUESTS));
        story.steps.gatherings.insert(Gathering { step: Some(step.id), until, ..gathering });
    }
}

/// Whether a step cannot end yet: a guest's ends with the host's, which waits for them all.
pub(super) fn holds_up(story: &mut Story, id: StepId) -> bool {
    let gatherings = &story.steps.gatherings;
    let is_early =
        gatherings.held_by(id.actor).is_some_and(|it| it.step == Some(id) && !it.has_begun);
    let is_guests = gatherings.is_guests(id);
    if let Some(step) = story.steps.get_mut(id).filter(|_| is_early) {
        step.awaiting = Some(GUESTS);
    }
    is_early || is_guests
}

/// Lets the guests go, if a step that has succeeded had any.
pub(super) fn conclude(story: &mut Story, id: StepId) {
    if story.steps.gatherings.held_by(id.actor).is_some_and(|it| it.step == Some(id)) {
        disband(story, id.actor, &StepOutcome::Succeeded);
    }
}

fn disband(story: &mut Story, host: EntityId, outcome: &StepOutcome) {
    for guest in story.steps.gatherings.remove(host).into_iter().flat_map(|it| it.guests) {
        // It may have settled on a plan in the very tick in which it was asked.
        story.minds.get_mut(guest.id).into_iter().for_each(|mind| mind.set_intention(None));
        let is_on_the_way = story.steps.of(guest.id).is_some_and(|it| it.destination.is_some());
        match guest.step.and_then(|id| story.steps.take(&story.world, id)) {
            Some(step) => story.notices.push(Notice::StepEnded(step, outcome.clone())),
            None if is_on_the_way && guest.walks > 0 => story.interrupt(guest.id),
            None if story.steps.of(guest.id).is_some() => {}
            None => story.steps.agenda.wake(guest.id, story.world.tick()),
        }
    }
}

/// Moves each gathering on: brings the guests, begins when all have come, and ends if one leaves.
pub fn gather(story: &mut Story, messages: &mut Messages) {
    for host in story.steps.gatherings.hosts() {
        let Some(mut gathering) = story.steps.gatherings.held_by(host).cloned() else { continue };
        let is_on = match gathering.step {
            Some(id) => story.steps.get(id).is_some(),
            None => {
                story.minds.intention(host).and_then(|it| it.plan.front())
                    == Some(&gathering.bound_action)
            }
        };
        if !is_on {
            disband(story, host, &StepOutcome::Cancelled);
            continue;
        }
        let venue = venue(story, &gathering.bound_action);
        let flaw = match gathering.has_begun {
            true => deserter(story, &gathering, venue).map(|it| (EngineLine::WhyLeft, it)),
            false => assemble(story, messages, &mut gathering, venue)
                .err()
                .map(|it| (EngineLine::WhyStayedAway, it)),
        };
        let step = gathering.step;
        story.steps.gatherings.insert(gathering);
        if let Some(((why, guest), id)) = flaw.zip(step) {
            disband(story, host, &StepOutcome::Cancelled);
            end_failed(story, id, Obstacle::lasting(why.with([guest.into()])));
        }
    }
}

fn venue(story: &Story, bound_action: &BoundAction) -> EntityId {
    let own = bound_action.venue(&story.world.truth(bound_action.actor()));
    own.or_else(|| routine::place_for(story, bound_action)).unwrap_or(bound_action.actor())
}

fn deserter(story: &Story, gathering: &Gathering, venue: EntityId) -> Option<EntityId> {
    let stays = |guest: &&Guest| {
        guest.step.is_some_and(|id| story.steps.get(id).is_some())
            && story.world.is_in_reach(guest.id, venue)
    };
    gathering.guests.iter().find(|guest| !stays(guest)).map(|guest| guest.id)
}

/// The error is a guest whom the host has waited long enough for.
fn assemble(
    story: &mut Story,
    messages: &mut Messages,
    gathering: &mut Gathering,
    venue: EntityId,
) -> Result<(), EntityId> {
    let mut missing = None;
    for guest in &mut gathering.guests {
        let is_idle = story.is_about(guest.id) && story.steps.is_idle(guest.id);
        if is_idle && story.world.is_in_reach(guest.id, venue) {
            continue;
        }
        missing = missing.or(Some(guest.id));
        let can_walk = |mind: &Mind| mind.view(story.world.public()).can_walk();
        let is_driven = !story.world.is(guest.id, TypeId::PLAYER);
        if is_idle
            && is_driven
            && guest.walks < MOST_WALKS
            && story.minds.get(guest.id).is_some_and(can_walk)
        {
            guest.walks += 1;
            let walk = BoundAction::toward(
                ActionId::GO,
                guest.id,
                story.world.site(venue).place.some().unwrap_or(venue),
            );
            begin(story, messages, walk, Causes::new(), false);
        }
    }
    let Some(step) = gathering.step.and_then(|id| story.steps.get_mut(id)) else { return Ok(()) };
    if step.is_paused() || step.awaiting.is_some_and(|it| it.0 != GUESTS.0) {
        gathering.until = gathering.until.saturating_add(1);
        return Ok(());
    }
    let id = step.id;
    step.awaiting = Some(match gathering.guests.iter_mut().find(|guest| !guest.was_asked) {
        Some(player) => {
            (player.was_asked, missing) = (true, Some(player.id));
            gathering.until = gathering.until.max(story.world.tick() + 1);
            messages.ask(&story.world, id, &step.bound_action, player.id)
        }
        None => GUESTS,
    });
    match missing {
        Some(late) if story.world.tick() >= gathering.until => return Err(late),
        Some(_) => {}
        None => begin_together(story, gathering, id),
    }
    story.steps.schedule(id);
    Ok(())
}

/// The host's step takes its whole length from now, and each guest has one like it.
fn begin_together(story: &mut Story, gathering: &mut Gathering, id: StepId) {
    let (now, bound_action) = (story.world.tick(), &gathering.bound_action);
    let action = &story.world.rules().actions[bound_action.action];
    let length = match &action.duration {
        Duration::Seconds(seconds) if routine::ticks_left(story, bound_action).is_none() => {
            let seconds = seconds.value(&story.world.truth(id.actor), &bound_action.slots);
            Some(story.rules().clock.seconds(seconds).max(1))
        }
        _ => None,
    };
    let Some(step) = story.steps.get_mut(id) else { return };
    step.ends = length.map_or(step.ends.max(now), |ticks| now.saturating_add(ticks));
    (step.began, step.awaiting, gathering.has_begun) = (now, None, true);
    let hosts = step.clone();
    for (guest, role) in gathering.guests.iter_mut().zip(&action.guests) {
        let mut own = hosts.bound_action.clone();
        own.slots.swap(ACTOR, role.slot);
        own.slots[PATRON] = guest.id.value();
        let step = Step {
            id: StepId { actor: guest.id, number: story.steps.next_number() },
            bound_action: own,
            label: joining(id.actor),
            is_claimed: false,
            is_planned: false,
            then: Vec::new(),
            witnesses: None,
            ..hosts.clone()
        };
        guest.step = Some(step.id);
        story.notices.push(Notice::StepBegan(step.clone()));
        story.steps.put(step);
    }
}

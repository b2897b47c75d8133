//! What one character knows of the events. The narrator is given nothing else, so it has no secret to let slip.

use rustc_hash::FxHashSet;

use super::phrases::last_clause;
use crate::rules::{ACTOR, EngineLine, EntityId, EventKind, PATRON, Topic};
use crate::world::{Event, EventId, World};

pub(super) fn known_to(who: EntityId, world: &World, events: Vec<Event>) -> Vec<Event> {
    let mut known_ids = FxHashSet::default();
    let as_known = |event: Event| {
        let is_own = event.actor == who;
        let mut event = is_known(who, world, &event).then(|| as_it_seemed(who, event))?;
        // Nobody knows another's reasons.
        event.causes.retain(|cause| is_own && known_ids.contains(cause));
        known_ids.insert(event.id);
        Some(event)
    };
    events.into_iter().filter_map(as_known).collect()
}

fn is_known(who: EntityId, world: &World, event: &Event) -> bool {
    use EventKind::*;
    let is_party = [event.actor, event.target].contains(&who);
    match event.kind {
        Sifted | Ended | Intervened => false,
        Died | Told | Lied | Accused | Asked | Demanded | Talked | Advised | Refused => is_party,
        QuestOffered | QuestAccepted | QuestDeclined | QuestCompleted => is_party,
        Showed | Confronted | Confessed => is_party,
        QuestFailed | QuestDropped => event.target == who,
        Did => event.actor == who || (event.target == who && is_to_their_face(world, event)),
        _ => event.actor == who,
    }
}

/// News reaches its target only as an account, which may be wrong or name nobody.
fn is_to_their_face(world: &World, event: &Event) -> bool {
    let (rules, Some(deed)) = (world.rules(), &event.bound_action) else { return false };
    let action = &rules.actions[deed.action];
    let is_asked = action.consent.as_ref().is_some_and(|it| Some(it.slot) == action.target);
    let is_met = deed.venue(&world.truth(event.actor)) == Some(event.target);
    // No event says what its actor was disguised as.
    let may_be_hidden = rules.may_be_news(event.kind, event.topic) || rules.hearsay.guise.is_some();
    !may_be_hidden && (is_asked || is_met)
}

fn as_it_seemed(who: EntityId, mut event: Event) -> Event {
    if let Some(claim) = &mut event.claim {
        (claim.real_actor, claim.lie, claim.is_distorted) = (claim.actor, EventId::NONE, false);
    }
    if let Some(deed) = event.bound_action.as_mut().filter(|deed| deed.actor() != who) {
        deed.slots[PATRON] = deed.slots[ACTOR];
        event.phrase = event.phrase.without_patron();
    }
    let reworded = |line: EngineLine| {
        let what = last_clause(&event.phrase).unwrap_or_else(|| EngineLine::NoReply.with([]));
        line.with([event.actor.into(), event.target.into(), what.into()])
    };
    match event.kind {
        EventKind::Lied | EventKind::Told if event.actor != who => {
            // Word of what is already believed is quiet only when it is honest.
            let (phrase, quiet) =
                (reworded(EngineLine::Told), event.quiet && event.claim.is_none());
            Event { kind: EventKind::Told, motive: None, phrase, quiet, ..event }
        }
        EventKind::Doubted => {
            Event { kind: EventKind::Exposed, phrase: reworded(EngineLine::Exposed), ..event }
        }
        EventKind::Died if event.actor == who => {
            let phrase = EngineLine::Died.with([who.into()]);
            let (target, topic, causes) = (EntityId::NOBODY, Topic::None, Default::default());
            Event { phrase, target, topic, causes, ..event }
        }
        _ => event,
    }
}

//! "Why?" is a walk along the causes of an event.

use std::collections::BTreeSet;

use crate::mind::Memory;
use crate::rules::{ACTOR, EngineLine, EntityId, EventKind, NewsId, PATRON};
use crate::sim::arguments::character;
use crate::sim::notice::Rejected;
use crate::sim::story::Story;
use crate::world::{Event, EventId, Source};

/// One event in a chain of causes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// How many steps back it lies. It is a cause of the nearest link above with a lesser depth.
    pub depth: usize,
    /// The event.
    pub event: Event,
}

pub fn why(
    story: &Story,
    id: EventId,
    knower: Option<EntityId>,
    most_depth: usize,
) -> Result<Vec<Link>, Rejected> {
    let memories = match knower {
        Some(who) => Some((who, character(story, who)?.memories())),
        None => None,
    };
    let lost = || {
        if id < story.history.chronicle.next_id() && id != EventId::NONE {
            "is no longer remembered"
        } else {
            "has not happened"
        }
    };
    let event = story
        .history
        .chronicle
        .get(id)
        .ok_or_else(|| Rejected::NotNow(format!("event {} {}", id.0, lost())))?;
    let mut open = match memories {
        // Of what it only heard of, a character can say how it heard.
        Some((who, memories)) if as_known(story, &event, who, memories).is_none() => memories
            .iter()
            .rev()
            .filter(|memory| memory.claim.about == id)
            .map(|memory| (0, memory.cause))
            .collect(),
        _ => vec![(0, id)],
    };
    let (mut chain, mut seen) = (Vec::new(), BTreeSet::new());
    let nearest = depths(story, &open, most_depth);
    while let Some((depth, id)) = open.pop() {
        let Some(event) = story
            .history
            .chronicle
            .get(id)
            .filter(|_| nearest.contains(&(depth, id)) && seen.insert(id))
        else {
            continue;
        };
        let known = memories
            .map_or(Some(event.clone()), |(who, memories)| as_known(story, &event, who, memories));
        let Some(event) = known else { continue };
        open.extend(event.causes.iter().rev().map(|&cause| (depth + 1, cause)));
        chain.push(Link { depth, event });
    }
    Ok(chain)
}

/// Each event behind some, with the least depth at which it is found.
fn depths(
    story: &Story,
    starts: &[(usize, EventId)],
    most_depth: usize,
) -> BTreeSet<(usize, EventId)> {
    let mut frontier: Vec<_> = starts.iter().map(|(_, id)| *id).collect();
    let (mut found, mut seen) = (BTreeSet::new(), BTreeSet::from_iter(frontier.clone()));
    for depth in 0..=most_depth {
        if frontier.is_empty() {
            break;
        }
        found.extend(frontier.iter().map(|&id| (depth, id)));
        let causes = frontier
            .iter()
            .filter_map(|&id| story.history.chronicle.get(id))
            .flat_map(|event| event.causes);
        frontier = causes.filter(|&cause| seen.insert(cause)).collect();
    }
    found
}

/// An event as a character knows it, if it does. It does not know another's reasons, nor that
/// a lie was one until it has found that out.
fn as_known(story: &Story, event: &Event, who: EntityId, memories: &[Memory]) -> Option<Event> {
    let saw = |about| {
        memories.iter().any(|memory| {
            memory.claim.about == about && memory.source == Source::Seen && memory.claim.is_true()
        })
    };
    let is_news = story.rules().may_be_news(event.kind, event.topic);
    // An arc is told by a narrator who knows everything.
    if event.kind == EventKind::Sifted {
        return None;
    }
    let is_private_thought = matches!(
        event.kind,
        EventKind::Decided
            | EventKind::Achieved
            | EventKind::Stuck
            | EventKind::Balked
            | EventKind::GaveUp
            | EventKind::Failed
            | EventKind::Exposed
            | EventKind::Doubted
            | EventKind::Noticed
            | EventKind::Deduced
            | EventKind::Marked
            | EventKind::Inferred
    );
    let is_party = [event.target, event.patron()].contains(&who) && !is_news && !is_private_thought;
    let mut known = (event.actor == who || is_party || saw(event.id)).then(|| event.clone())?;
    known.causes.retain(|cause| {
        story
            .history
            .chronicle
            .get(*cause)
            .is_some_and(|cause| cause.actor == who || cause.target == who || event.actor == who)
    });
    // Onlookers see who does an action, and not who sent them.
    if let Some(bound_action) = known
        .bound_action
        .as_mut()
        .filter(|bound_action| ![bound_action.actor(), bound_action.patron()].contains(&who))
    {
        bound_action.slots[PATRON] = bound_action.slots[ACTOR];
        known.phrase = known.phrase.without_patron();
    }
    // A lie about a private fact sounds like the truth.
    if let (EventKind::Lied, None, [teller, listener, what]) =
        (event.kind, &event.claim, &event.phrase.arguments[..])
        && event.actor != who
    {
        let phrase = EngineLine::Told.with([teller.clone(), listener.clone(), what.clone()]);
        (known.kind, known.motive, known.phrase) = (EventKind::Told, None, phrase);
    }
    let Some(claim) = &mut known.claim else { return Some(known) };
    let what = claim.phrase(&story.world.truth(who), who).into();
    let is_charge = |memory: &Memory| {
        (memory.claim.about, memory.claim.news, memory.claim.actor)
            == (claim.about, NewsId::LIE, event.actor)
            && memory.credence > 0
    };
    let parties = |line: EngineLine| line.with([event.actor.into(), event.target.into(), what]);
    match event.kind {
        EventKind::Lied if event.actor == who => {}
        EventKind::Lied | EventKind::Told
            if event.actor != who && memories.iter().any(is_charge) =>
        {
            (known.kind, known.motive, known.phrase) =
                (EventKind::Lied, None, parties(EngineLine::Lied));
        }
        EventKind::Lied => {
            (known.kind, known.motive, known.phrase) =
                (EventKind::Told, None, parties(EngineLine::Told))
        }
        EventKind::Doubted => {
            (known.kind, known.phrase) = (EventKind::Exposed, parties(EngineLine::Exposed))
        }
        _ => {}
    }
    Some(known)
}

//! One character tells another a story, true or not.

use crate::mind::{Memory, Mind, Occasion, Telling};
use crate::rules::{EngineLine, EntityId, EventKind, Phrase, Topic, TypeId};
use crate::sim::knowledge;
use crate::sim::story::Story;
use crate::world::{Claim, Event, EventId, Source, World};

/// The most stories that one question draws out, or one report holds.
pub(super) const MOST_STORIES: usize = 3;

/// Tells the stories that matter most to the teller, among those that are new to the listener.
pub fn recount(
    story: &mut Story,
    teller: EntityId,
    occasion: &Occasion,
    most: usize,
    prompt: Option<EventId>,
) -> Vec<Event> {
    let tellings = story
        .minds
        .get(teller)
        .map(|mind| mind.tellings(story.world.public(), occasion))
        .unwrap_or_default();
    let mut told = Vec::new();
    for telling in tellings {
        if told.len() < most && is_news_to(story, occasion.listener, teller, &telling) {
            told.push(say(story, teller, occasion.listener, telling, prompt));
        }
    }
    told
}

pub(super) fn is_news_to(
    story: &Story,
    listener: EntityId,
    teller: EntityId,
    telling: &Telling,
) -> bool {
    let world = story.world.public();
    let is_new = |mind: &Mind| {
        !mind.accounts().has_on_good_authority(&telling.claim)
            && mind.would_heed(world, &mind.impression(world, teller, telling, EventId::NONE))
    };
    story.minds.get(listener).is_some_and(is_new)
}

/// Has one character say something to another, who makes of it what it will.
pub fn say(
    story: &mut Story,
    teller: EntityId,
    listener: EntityId,
    mut telling: Telling,
    prompt: Option<EventId>,
) -> Event {
    let (id, now) = (story.history.chronicle.next_id(), story.world.tick());
    let is_new_lie = telling.is_lie && telling.claim.lie().is_none();
    if is_new_lie {
        let about = if telling.claim.about == EventId::NONE { id } else { telling.claim.about };
        telling.claim = Claim { about, lie: id, ..telling.claim };
    }
    let claim = telling.claim.clone();
    story.history.statistics.rumours += 1;
    let (kind, line) = if telling.is_lie {
        (EventKind::Lied, EngineLine::Lied)
    } else {
        (EventKind::Told, EngineLine::Told)
    };
    let phrase = line.with([
        teller.into(),
        listener.into(),
        claim.phrase(&story.world.truth(teller), teller).into(),
    ]);
    let event = Event::new(kind, Topic::News(claim.news), [teller, listener], phrase)
        .because(telling.basis.or(prompt));
    // A second witness to what the listener already believes makes no story.
    let quiet = telling.is_quiet
        || !telling.is_lie && story.minds.get(listener).is_some_and(|mind| mind.believes(&claim));
    let event = story.recorder().record(Event {
        claim: Some(claim.clone()),
        motive: telling.motive,
        quiet,
        ..event
    });
    if is_new_lie {
        knowledge::take_in(
            &mut story.recorder(),
            teller,
            Memory::new(claim, Source::MadeUp, now, id),
        );
    }
    let heard = story
        .minds
        .get(listener)
        .map(|mind| (mind, mind.impression(story.world.public(), teller, &telling, id)));
    if let Some((_, memory)) =
        heard.filter(|(mind, memory)| mind.would_heed(story.world.public(), memory))
    {
        knowledge::take_in(&mut story.recorder(), listener, memory);
    }
    story.quest_log.review_inquiries(|judge| story.minds.get(judge), Some(&event));
    story.settle(Some(&event));
    event
}

/// A claim in the words of one who tells it. A lie sounds just like the truth.
pub fn spoken(world: &World, teller: EntityId, claim: &Claim) -> Phrase {
    let what = claim.phrase(&world.truth(teller), teller).into();
    if claim.witness == teller {
        EngineLine::SaysOwn.with([what])
    } else if [TypeId::OBJECT, TypeId::PLACE].iter().any(|&it| world.is(claim.witness, it)) {
        EngineLine::SaysFound.with([what, claim.witness.into()])
    } else {
        EngineLine::SaysHeard.with([what, claim.witness.into()])
    }
}

//! Private facts that pass by word of mouth.

use crate::mind::{Belief, Occasion};
use crate::rules::{
    Argument, EngineLine, EntityId, EventKind, Fact, ONE, Phrase, PropertyId, Topic, Value,
};
use crate::sim::story::Story;
use crate::world::{Event, EventId, Source};

/// Has one character tell another a fact, if it knows it. It may lie, and does if what is `said` is
/// not what it believes.
pub(super) fn tell_fact(
    story: &mut Story,
    teller: EntityId,
    occasion: &Occasion,
    (fact, said, words): (Fact, Option<Value>, Option<Phrase>),
    prompt: EventId,
) -> Option<()> {
    let (listener, now, world) = (occasion.listener, story.world.tick(), story.world.public());
    let (mind, property) = (story.minds.get(teller)?, &story.rules().properties[fact.property]);
    let (value, confidence, motive) = match said {
        Some(said) => (said.clamp(property.min, property.max), ONE, None),
        None => mind.answer(world, fact, occasion)?,
    };
    let is_lie = motive.is_some() || said.is_some() && value != mind.believed(world, fact);
    let what = Argument::from(words.unwrap_or_else(|| {
        EngineLine::FactIs.with([
            fact.subject.into(),
            story.rules().noun(fact.property),
            Argument::of(property.kind, value),
        ])
    }));
    let (kind, line) = if is_lie {
        (EventKind::Lied, EngineLine::Lied)
    } else {
        (EventKind::Told, EngineLine::Told)
    };
    let phrase = line.with([teller.into(), listener.into(), what.clone()]);
    let event = Event { motive, ..Event::new(kind, Topic::None, [teller, listener], phrase) };
    let cause = story.recorder().record(event.because([prompt])).id;

    let (world, mind) = (story.world.public(), story.minds.get_mut(listener)?);
    let confidence = confidence * mind.trust_in(world, teller) / ONE;
    let heard = Belief {
        confidence,
        cause: Some(cause),
        ..Belief::new(world.rules(), fact, value, Source::Told(teller), now)
    };
    mind.beliefs_mut().learn(heard.clone(), world);
    if world.rules().knowledge.told.contains(&fact.property) && fact.toward == EntityId::NOBODY {
        let is_doubted = read_listener(story, [teller, listener], heard)?;
        if is_doubted && is_lie {
            let phrase = EngineLine::Exposed.with([listener.into(), teller.into(), what]);
            story.recorder().record(
                Event::new(EventKind::Exposed, Topic::None, [listener, teller], phrase)
                    .because([cause]),
            );
        }
        story.rouse(listener);
    }
    Some(())
}

/// Has a teller note whether it was believed. Gives whether it was not.
fn read_listener(
    story: &mut Story,
    [teller, listener]: [EntityId; 2],
    heard: Belief,
) -> Option<bool> {
    let world = story.world.public();
    let value = story.minds.get(listener)?.believed(world, heard.fact);
    let is_doubted = value != heard.value;
    let source = if is_doubted { Source::Told(listener) } else { Source::Inferred };
    let (fact, beliefs) =
        (Fact { toward: listener, ..heard.fact }, story.minds.get_mut(teller)?.beliefs_mut());
    beliefs.forget(fact);
    beliefs.learn(Belief { fact, value, source, confidence: ONE, ..heard }, world);
    Some(is_doubted)
}

/// Has one character tell another where it last knew someone to be.
pub fn tell_whereabouts(
    story: &mut Story,
    teller: EntityId,
    listener: EntityId,
    sought: EntityId,
) -> Option<(Event, EntityId)> {
    let now = story.world.tick();
    let known =
        story.minds.get(teller)?.beliefs().of(Fact::of(sought, PropertyId::PLACE), now)?.clone();
    let place = EntityId::from_value(known.value).some()?;
    let what = EngineLine::Whereabouts.with([sought.into(), place.into()]);
    let told = Event::new(
        EventKind::Told,
        Topic::None,
        [teller, listener],
        EngineLine::Told.with([teller.into(), listener.into(), what.into()]),
    );
    let event = story.recorder().record(told.because(known.cause).quietly());
    let mind = story.minds.get_mut(listener)?;
    let confidence = known.confidence * mind.trust_in(story.world.public(), teller) / ONE;
    mind.beliefs_mut().learn(
        Belief { source: Source::Told(teller), confidence, cause: Some(event.id), ..known },
        story.world.public(),
    );
    Some((event, place))
}

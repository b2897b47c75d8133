//! Private facts that pass by word of mouth.

use crate::mind::{Belief, Occasion};
use crate::rules::{Argument, EngineLine, EntityId, EventKind, Fact, ONE, PropertyId, Topic};
use crate::sim::story::Story;
use crate::world::{Event, EventId, Source};

/// Has one character tell another a fact, if it knows it. It may lie.
pub(super) fn tell_fact(
    story: &mut Story,
    teller: EntityId,
    occasion: &Occasion,
    fact: Fact,
    prompt: EventId,
) -> Option<()> {
    let (listener, now) = (occasion.listener, story.world.tick());
    let (value, confidence, motive) =
        story.minds.get(teller)?.answer(story.world.public(), fact, occasion)?;
    let kind = story.rules().properties[fact.property].kind;
    let what = EngineLine::FactIs.with([
        fact.subject.into(),
        story.rules().noun(fact.property),
        Argument::of(kind, value),
    ]);
    let (kind, line) = if motive.is_some() {
        (EventKind::Lied, EngineLine::Lied)
    } else {
        (EventKind::Told, EngineLine::Told)
    };
    let event = Event::new(
        kind,
        Topic::None,
        [teller, listener],
        line.with([teller.into(), listener.into(), what.into()]),
    );
    let cause = Some(story.recorder().record(Event { motive, ..event.because([prompt]) }).id);
    let mind = story.minds.get_mut(listener)?;
    let confidence = confidence * mind.trust_in(story.world.public(), teller) / ONE;
    mind.beliefs_mut().learn(
        Belief {
            confidence,
            cause,
            ..Belief::new(story.world.rules(), fact, value, Source::Told(teller), now)
        },
        story.world.public(),
    );
    Some(())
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

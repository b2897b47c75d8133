//! Sounds. One tells that something happened and where, but not who did it.

use super::senses::Senses;
use crate::rules::{EngineLine, EntityId, EventKind, ONE, Point, Topic, TypeId, Value};
use crate::sim::history::Recorder;
use crate::world::{Event, EventId, World};

/// A noise that carries some way.
#[derive(Clone, Copy)]
pub struct Sound {
    pub point: Point,
    /// How far it carries to ordinary ears.
    pub loudness: Value,
    /// Whoever made it, who pays it no heed.
    pub maker: EntityId,
    pub topic: Topic,
    pub cause: Option<EventId>,
}

impl Sound {
    /// What an event sounds like, if it is a loud action.
    pub fn of(world: &World, event: &Event) -> Option<Self> {
        let done = event.bound_action.as_ref().filter(|_| event.kind == EventKind::Did)?;
        let loudness = world.rules().actions[done.action].loudness.as_ref()?;
        Some(Self {
            point: world.position(event.actor),
            loudness: loudness.value(&world.truth(event.actor), &done.slots),
            maker: event.actor,
            topic: event.topic,
            cause: Some(event.id),
        })
    }

    /// The living who hear it, in order of id. It goes through floors, and through passages
    /// whether they are open or shut.
    pub fn hearers(&self, world: &World, senses: &Senses) -> Vec<EntityId> {
        let heard_at = |hearing: Value| self.loudness.clamp(0, Point::FARTHEST) * hearing / ONE;
        let farthest = heard_at(senses.keenest_hearing());
        let mut hearers = Vec::new();
        for (from, left) in world.network().within(self.point, farthest) {
            let hears = |&who: &EntityId| {
                let range = heard_at(senses.hearing_of(who));
                range > 0 && farthest - left + from.distance(world.position(who)) <= range
            };
            hearers.extend(world.within(TypeId::CHARACTER, from, left).into_iter().filter(hears));
        }
        hearers.retain(|&who| who != self.maker && world.is_alive(who));
        hearers.sort_unstable();
        hearers.dedup();
        hearers
    }
}

/// Has each of some characters hear a sound, which it puts down to the nearest place.
pub fn hear(recorder: &mut Recorder, sound: Sound, hearers: &[EntityId]) {
    let place = hearers.first().map(|_| recorder.world.nearest_place(sound.point));
    for &who in hearers {
        let phrase = match place.and_then(EntityId::some) {
            Some(place) => EngineLine::HeardAt.with([who.into(), place.into()]),
            None => EngineLine::Heard.with([who.into()]),
        };
        let parties = [who, place.unwrap_or_default()];
        let event = Event::new(EventKind::Heard, sound.topic, parties, phrase);
        recorder.record(event.because(sound.cause));
        recorder.rouse(who);
    }
}

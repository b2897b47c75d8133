//! Remembering who was where, in a storyworld with news `on="present"`.

use super::believing::take_in;
use super::disguises::as_it_seemed;
use super::senses::Senses;
use crate::mind::Memory;
use crate::perception;
use crate::rules::{EngineLine, EntityId, EventKind, NewsId, PropertyId, Topic, TypeId};
use crate::sim::history::Recorder;
use crate::world::{Claim, Event, ONGOING, Source};

/// Has one who came, went or died, and all at the places concerned, note the change.
pub fn note_comings_and_goings(
    recorder: &mut Recorder,
    senses: &Senses,
    who: EntityId,
    left: EntityId,
) {
    if recorder.world.rules().hearsay.presence.is_none() || !recorder.minds.has(who) {
        return;
    }
    let places = [left, recorder.world.link(who, PropertyId::PLACE)];
    let others = places.into_iter().flat_map(|place| people_at(recorder, place));
    for watcher in Vec::from_iter([who].into_iter().chain(others.filter(|&it| it != who))) {
        note_company(recorder, senses, watcher);
    }
}

/// Ends what others saw of someone whose looks have changed, and has them look again.
pub fn note_change_of_looks(recorder: &mut Recorder, senses: &Senses, who: EntityId) {
    if recorder.world.rules().hearsay.presence.is_some() {
        for watcher in people_at(recorder, recorder.world.link(who, PropertyId::PLACE)) {
            end_stays(recorder, watcher, |stay| stay.real_actor == who && watcher != who);
            note_company(recorder, senses, watcher);
        }
    }
}

fn people_at(recorder: &Recorder, place: EntityId) -> Vec<EntityId> {
    let world = &*recorder.world;
    let there = place.some().into_iter().flat_map(|place| world.linked(PropertyId::PLACE, place));
    there.copied().filter(|&it| world.is(it, TypeId::CHARACTER) && world.is_alive(it)).collect()
}

/// Brings a character's memory of its own stay, and of those who share it, up to date.
pub fn note_company(recorder: &mut Recorder, senses: &Senses, who: EntityId) {
    let Some(news) = recorder.world.rules().hearsay.presence else { return };
    let here = recorder.world.link(who, PropertyId::PLACE);
    let mut present = people_at(recorder, here);
    let is_here = present.contains(&who);
    present.retain(|&it| is_here && (it == who || senses.can_see(recorder.world, who, it)));
    let is_alone = present.len() == 1;
    // Noise may have changed the place that it remembers, but any move ends all its stays.
    end_stays(recorder, who, |stay| {
        !present.contains(&stay.real_actor)
            || stay.place != here && !stay.is_distorted
            || stay.real_actor == who && stay.is_alone() != is_alone
    });
    for seen in present {
        let held = recorder.minds.get(who).map_or(&[][..], |mind| mind.memories());
        if !held.iter().any(|it| is_ongoing(it) && it.claim.real_actor == seen) {
            begin_stay(recorder, senses, news, [who, seen, here], is_alone);
        }
    }
}

fn is_ongoing(memory: &Memory) -> bool {
    memory.source == Source::Seen && memory.claim.end() == ONGOING
}

fn end_stays(recorder: &mut Recorder, who: EntityId, is_over: impl Fn(&Claim) -> bool) {
    let (now, ends) = (recorder.world.tick(), |it: &Memory| is_ongoing(it) && is_over(&it.claim));
    if recorder.minds.get(who).is_some_and(|mind| mind.memories().iter().any(ends))
        && let Some(mind) = recorder.minds.get_mut(who)
    {
        let memories = &mut mind.accounts_mut().0;
        // What lasted no time at all is not worth its room.
        memories.retain(|it| !(ends(it) && it.claim.tick == now && it.effects.is_empty()));
        for memory in memories.iter_mut().filter(|it| ends(it)) {
            memory.claim.extras_mut().until = Some(now);
        }
    }
}

fn begin_stay(
    recorder: &mut Recorder,
    senses: &Senses,
    news: NewsId,
    [who, seen, place]: [EntityId; 3],
    is_alone: bool,
) -> Option<()> {
    let (world, about) = (&*recorder.world, recorder.history.chronicle.next_id());
    let (truth, now) = (world.truth(who), world.tick());
    let mut stay = Claim { about, ..Claim::new(news, [seen, EntityId::NOBODY, place], now) };
    (stay.extras_mut().until, stay.extras_mut().is_alone) = (Some(ONGOING), is_alone);
    let (rule, slots) = (&world.rules().news[news], stay.slots(&truth, who));
    rule.when.iter().chain([&rule.noticed]).all(|it| it.holds(&truth, &slots)).then_some(())?;
    let stay = as_it_seemed(world, &stay.with_words_fixed(&truth), who);
    let mind = recorder.minds.get_mut(who)?;
    let memory = Memory::new(stay, Source::Seen, now, about);
    let memory = perception::sense_event(mind, world, senses.noises, memory)?;
    let memory = mind.appraise(world.public(), memory);
    mind.accounts().has_use_for(&memory, world.rules(), now).then_some(())?;
    let phrase = EngineLine::Saw.with([who.into(), memory.claim.phrase(&truth, who).into()]);
    let event = Event::new(EventKind::Present, Topic::News(news), [who, EntityId::NOBODY], phrase);
    recorder.record(Event { claim: Some(memory.claim.clone()), ..event.quietly() });
    take_in(recorder, who, memory);
    Some(())
}

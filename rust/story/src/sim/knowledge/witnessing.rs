//! Where a witness forms a memory: of an event as it happens, or of a body that it comes upon.

use std::sync::Arc;

use super::believing::take_in;
use super::disguises::as_it_seemed;
use super::hearing::{Sound, hear};
use super::learning::sight_of;
use super::senses::Senses;
use crate::mind::{Memory, Mind};
use crate::perception;
use crate::rules::{EngineLine, EntityId, EventKind, Expr, Fact, Party, PropertyId, Topic, TypeId};
use crate::sim::history::Recorder;
use crate::world::{Claim, Event, Source};

/// A newsworthy event, and what each of those about made of it.
struct Sighting {
    claim: Claim,
    memories: Vec<(EntityId, Memory)>,
}

impl Sighting {
    /// Whether someone knows, rightly, who did it.
    fn is_known_to(&self, who: EntityId) -> bool {
        who == self.claim.actor
            || self
                .memories
                .iter()
                .any(|(witness, memory)| *witness == who && memory.claim.actor == self.claim.actor)
    }
}

/// Records an event, has its parties react and its witnesses remember.
pub fn record_seen(recorder: &mut Recorder, senses: &mut Senses, event: Event) -> Event {
    let event = recorder.write(event);
    let sound = Sound::of(recorder.world, &event);
    let hearers = sound.map(|sound| sound.hearers(recorder.world, senses)).unwrap_or_default();
    let sighting = sighting(recorder, senses, &event, &hearers);
    recorder.react(&event, |who| sighting.as_ref().is_some_and(|seen| !seen.is_known_to(who)));
    sighting.into_iter().for_each(|sighting| witness(recorder, sighting));
    sound.into_iter().for_each(|sound| hear(recorder, sound, &hearers));
    recorder.find_arcs(&event);
    event
}

/// Decides who witnesses an event. A victim who does not is still left with the loss, and those
/// who only hear it do not know who did it.
fn sighting(
    recorder: &mut Recorder,
    senses: &mut Senses,
    event: &Event,
    hearers: &[EntityId],
) -> Option<Sighting> {
    let rules = Arc::clone(recorder.world.rules());
    rules.may_be_news(event.kind, event.topic).then_some(())?;
    let [actor, target] = if event.kind == EventKind::Died {
        [event.target, event.actor]
    } else {
        [event.actor, event.target]
    };
    let (about, tick) = (event.id, event.tick);
    let cause = event.causes.first().filter(|_| event.kind == EventKind::Died);
    let blow = cause
        .and_then(|&id| recorder.history.chronicle.get(id))
        .filter(|it| it.topic == event.topic);
    let action = blow.as_ref().unwrap_or(event).bound_action.as_ref();
    let claim = rules.news_of(event.kind, event.topic).find_map(|news| {
        let (rule, truth) = (&rules.news[news], recorder.world.truth(actor));
        let cast = action.filter(|_| !rule.roles.is_empty());
        let claim = Claim::of_event(&truth, news, event, [actor, target], cast);
        let holds = |when: &Expr| when.holds(&truth, &claim.slots(&truth, actor));
        rule.when.as_ref().is_none_or(holds).then_some(claim)
    })?;
    let news = claim.news;
    let seen = actor.some().unwrap_or(target);
    // Where the game names the witnesses, its word is final.
    let is_supplied = senses.has_watchers(seen);
    let mut memories = Vec::from_iter(
        actor.some().map(|actor| (actor, Memory::new(claim.clone(), Source::Seen, tick, about))),
    );
    for who in senses.onlookers(recorder.world, seen) {
        let truth = recorder.world.truth(who);
        let is_noticed =
            is_supplied || rules.news[news].noticed.holds(&truth, &claim.slots(&truth, who));
        let memory =
            Memory::new(as_it_seemed(recorder.world, &claim, who), Source::Seen, tick, about);
        let mind = recorder.minds.get_mut(who).filter(|_| is_noticed);
        memories.extend(
            mind.and_then(|mind| {
                perception::sense_event(mind, recorder.world, senses.noises, memory)
            })
            .map(|memory| (who, memory)),
        );
    }
    let has_victim = recorder.minds.has(target) && event.kind != EventKind::Unmasked;
    let aftermath = || claim.aftermath(&recorder.world.truth(target));
    if !recorder.world.is_alive(target) {
        // An author who leaves traces says what can be told from the body.
        let is_traced = action.is_some_and(|it| rules.actions[it.action].leaves_trace_of(news));
        senses.demises.extend((has_victim && !is_traced).then(|| (target, aftermath())));
    } else if has_victim && memories.iter().all(|(who, _)| *who != target) {
        memories.push((target, Memory::new(aftermath(), Source::Inferred, tick, about)));
    }
    for &who in hearers {
        if memories.iter().all(|(witness, _)| *witness != who) {
            let overheard = Claim { witness: who, ..aftermath() };
            memories.push((who, Memory::new(overheard, Source::Inferred, tick, about)));
        }
    }
    Some(Sighting { claim, memories })
}

fn witness(recorder: &mut Recorder, sighting: Sighting) {
    for (who, memory) in sighting.memories {
        if who == sighting.claim.actor {
            take_in(recorder, who, memory);
        } else {
            find_out(recorder, who, memory);
        }
    }
}

/// Records that a character saw something, or found its traces, and has it remember.
fn find_out(recorder: &mut Recorder, who: EntityId, memory: Memory) {
    let claim = memory.claim.clone();
    let (kind, line) = if memory.source == Source::Seen {
        (EventKind::Saw, EngineLine::Saw)
    } else {
        (EventKind::Inferred, EngineLine::Inferred)
    };
    let phrase = line.with([who.into(), claim.phrase(&recorder.world.truth(who), who).into()]);
    let event = Event::new(kind, Topic::News(claim.news), [who, EntityId::NOBODY], phrase)
        .because([claim.about]);
    let cause = recorder.record(Event { claim: Some(claim), ..event }).id;
    take_in(recorder, who, Memory { cause, ..memory });
}

/// Has a character take in whatever can be seen of those in sight, the dead included.
pub fn look_around(recorder: &mut Recorder, senses: &mut Senses, who: EntityId) {
    let rules = Arc::clone(recorder.world.rules());
    let (visible, minds_comings) = (&rules.sights.visible, rules.sights.minds_comings);
    let here = recorder.world.link(who, PropertyId::PLACE);
    if let Some(mind) = recorder.minds.get_mut(who) {
        // A faulty memory of a place does not survive being there.
        mind.beliefs_mut().illusions.retain(|(fact, _, noise)| {
            fact.subject != here
                || rules.noise[*noise].period.is_none()
                || rules.noise[*noise].comes_true
        });
    }
    if visible.is_empty() && senses.demises.is_empty() && !minds_comings {
        return;
    }
    let mut others = recorder.world.in_range(who, TypeId::CHARACTER);
    let mut things = Vec::new();
    if rules.sights.include_objects() {
        things = recorder.world.in_range(who, TypeId::OBJECT);
        things.extend(recorder.world.passages_in_sight(who));
    }
    for other in senses.shown_to(who) {
        let is_thing = recorder.world.is(other, TypeId::OBJECT);
        if is_thing { &mut things } else { &mut others }.push(other);
    }
    for list in [&mut others, &mut things] {
        list.sort_unstable();
        list.dedup();
    }
    others.extend(things);
    if visible.iter().any(|(_, family)| *family == TypeId::PLACE) {
        others.extend(recorder.world.in_range(who, TypeId::PLACE));
    }
    others.retain(|&other| other != who && senses.can_see(recorder.world, who, other));
    for &other in &others {
        for &(property, family) in visible {
            if recorder.world.is(other, family) {
                let belief = sight_of(recorder, Fact::of(other, property));
                let Some(mind) = recorder.minds.get_mut(who) else { return };
                perception::sense(mind, recorder.world, senses.noises, belief);
            }
        }
        come_upon(recorder, senses, who, other);
    }
    if minds_comings {
        others.retain(|&other| !recorder.world.is(other, TypeId::PLACE));
        note_comings_and_goings(recorder, senses, who, others);
    }
}

/// Records who and what has come into a character's sight since its last look, or gone out of it.
fn note_comings_and_goings(
    recorder: &mut Recorder,
    senses: &mut Senses,
    who: EntityId,
    mut seen: Vec<EntityId>,
) {
    seen.sort_unstable();
    let before = senses.last_seen.insert(who, seen.clone()).unwrap_or_default();
    for (kind, line, these, but_not) in [
        (EventKind::LostSight, EngineLine::LostSight, &before, &seen),
        (EventKind::Spotted, EngineLine::Spotted, &seen, &before),
    ] {
        for &other in these.iter().filter(|other| but_not.binary_search(other).is_err()) {
            let phrase = line.with([who.into(), other.into()]);
            let event = Event::new(kind, Topic::None, [who, other], phrase);
            let mut reactions = recorder.world.rules().reactions_to(kind, Topic::None);
            let is_heeded = reactions.any(|it| {
                let reactor = if it.who == Party::Target { other } else { who };
                let slots = [reactor, who, other, who].map(EntityId::value);
                recorder.reaction(it, reactor, &slots).is_some()
            });
            drop(reactions);
            if is_heeded {
                recorder.record(event);
                recorder.rouse(who);
            }
        }
    }
}

fn come_upon(recorder: &mut Recorder, senses: &Senses, who: EntityId, body: EntityId) {
    let Some(demise) = senses.demises.get(&body).filter(|_| !recorder.world.is_alive(body)) else {
        return;
    };
    let (world, now) = (recorder.world.public(), recorder.world.tick());
    let memory =
        Memory::new(Claim { witness: who, ..demise.clone() }, Source::Inferred, now, demise.about);
    let is_news = |mind: &Mind| {
        mind.accounts().has_use_for(&mind.appraise(world, memory.clone()), world.rules(), now)
    };
    if recorder.minds.get(who).is_some_and(is_news) {
        find_out(recorder, who, memory);
    }
}

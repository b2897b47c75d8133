//! Taking in an account: weighing it, and seeing through a lie.

use super::disguises;
use super::opinions::change_opinions;
use crate::mind::Memory;
use crate::rules::{EngineLine, EntityId, EventKind, NewsId, ONE, Topic, TypeId, Value};
use crate::sim::history::Recorder;
use crate::sim::notice::Notice;
use crate::world::{Claim, Event, EventId, Source};

/// Adds an account to a character's memory, if it is any use, and plays out what follows.
pub fn take_in(recorder: &mut Recorder, who: EntityId, memory: Memory) {
    let (world, now) = (recorder.world.public(), recorder.world.tick());
    let Some(mind) = recorder.minds.get_mut(who) else { return };
    let memory = disguises::unmasked(mind, recorder.world, memory);
    let memory = mind.appraise(world, memory);
    mind.accounts_mut().fade(world.rules(), now);
    if !mind.accounts().has_use_for(&memory, world.rules(), now) {
        return;
    }
    let is_slander = matches!(memory.source, Source::Told(_)) && mind.knows_better(&memory.claim);
    let is_contradicted = |old: &&Memory| {
        old.claim.is_rival_of(&memory.claim) && memory.source == Source::Told(old.claim.witness)
    };
    let recanted =
        mind.accounts().about(memory.claim.about).filter(is_contradicted).last().cloned();
    mind.accounts_mut().add(memory.clone(), world.rules(), now);
    // A witness who changes their story was lying the first time.
    if let Some(old) = recanted {
        see_through(recorder, who, &old, Some(memory.cause), ONE);
    }
    if is_slander {
        see_through(recorder, who, &memory, None, ONE);
    }
    reconsider(recorder, who, memory.claim.about);
    if recorder.world.rules().hearsay.presence.is_some() && memory.source != Source::MadeUp {
        compare_with_the_rest(recorder, who, &memory);
        if memory.claim.news != NewsId::LIE {
            while drop_a_charge(recorder, who).is_some() {}
        }
    }
    let held = recorder
        .minds
        .get(who)
        .and_then(|mind| mind.memories().iter().rfind(|held| held.claim == memory.claim));
    let memory = held.cloned().unwrap_or(memory);
    if memory.credence > 0 && recorder.world.rules().news[memory.claim.news].is_unmasking() {
        disguises::carry_over(recorder, who, &memory);
    }
    if memory.claim.actor != who || memory.source != Source::Seen {
        recorder
            .notices
            .extend((memory.source != Source::MadeUp).then_some(Notice::Heard(who, memory)));
    }
}

/// Notices that a new account contradicts others, and sees through any that are outweighed.
fn compare_with_the_rest(recorder: &mut Recorder, who: EntityId, new: &Memory) -> Option<()> {
    let accounts = recorder.minds.get(who)?.accounts();
    let others = accounts.against(&new.claim, recorder.world.public());
    let others = others.filter(|it| it.claim.witness != new.claim.witness);
    let others: Vec<_> = others.filter(|it| !accounts.is_discredited(&it.claim)).cloned().collect();
    let (first, truth) = (others.first()?, recorder.world.truth(who));
    let [old_words, new_words] = [first, new].map(|it| it.claim.phrase(&truth, who).into());
    let phrase = EngineLine::Noticed.with([who.into(), old_words, new_words]);
    let event = Event::new(
        EventKind::Noticed,
        Topic::News(new.claim.news),
        [who, new.claim.witness],
        phrase,
    );
    let event = Event { claim: Some(new.claim.clone()), ..event.because([first.cause, new.cause]) };
    let noticed = recorder.record(event).id;
    for story in [new].into_iter().chain(&others) {
        let accounts = recorder.minds.get(who)?.accounts();
        if let Some(weight) = accounts.outweighing(&story.claim, recorder.world.public()) {
            see_through(recorder, who, story, Some(noticed), weight.min(ONE));
        }
    }
    Some(())
}

/// Has a character stop taking someone for a liar, if what spoke against them no longer does.
fn drop_a_charge(recorder: &mut Recorder, who: EntityId) -> Option<()> {
    let index =
        recorder.minds.get(who)?.accounts().groundless_charge(who, recorder.world.public())?;
    change_opinions(recorder, who, &[(index, 0)]);
    let charge = recorder.minds.get_mut(who)?.accounts_mut().0.remove(index);
    reconsider(recorder, who, charge.claim.about);
    Some(())
}

/// Brings a character's opinions into line with what it now believes of an event.
fn reconsider(recorder: &mut Recorder, who: EntityId, about: EventId) {
    let Some(mind) = recorder.minds.get(who) else { return };
    let verdict = mind.accounts().weigh(about, recorder.world.rules(), recorder.world.tick());
    let credence = |index| {
        verdict
            .believed
            .iter()
            .find(|(believed, _)| *believed == index)
            .map_or(0, |(_, credence)| *credence)
    };
    let memories = mind.memories();
    let changed = (0..memories.len()).filter(|&index| {
        memories[index].claim.about == about && memories[index].credence != credence(index)
    });
    let changed: Vec<_> = changed.map(|index| (index, credence(index))).collect();
    let is_at_odds = |[story, winner]: &&[usize; 2]| {
        memories[*story].claim.contradicts(&memories[*winner].claim, recorder.world.public())
    };
    let damned = verdict.damned.iter().filter(is_at_odds).map(|&[story, winner]| {
        (memories[story].clone(), memories[winner].cause, credence(winner))
    });
    let damned: Vec<_> = damned.collect();

    change_opinions(recorder, who, &changed);
    if !changed.is_empty() {
        recorder.rouse(who);
    }
    for (story, evidence, confidence) in damned {
        see_through(recorder, who, &story, Some(evidence), confidence);
    }
}

/// Has a character conclude that an account's witness lied. It may be wrong in that.
fn see_through(
    recorder: &mut Recorder,
    who: EntityId,
    story: &Memory,
    evidence: Option<EventId>,
    confidence: Value,
) {
    let (old, now) = (story.claim.clone(), recorder.world.tick());
    let liar = old.witness;
    let is_a_trace = [TypeId::OBJECT, TypeId::PLACE].iter().any(|&it| recorder.world.is(liar, it))
        || story.source == Source::Inferred && story.claim.target == liar;
    if liar == who
        || is_a_trace
        || recorder.minds.get(who).is_none_or(|mind| mind.has_seen_through(&old))
    {
        return;
    }
    let real_actor = old.lie().map_or(EntityId::NOBODY, |_| liar);
    let charge = Claim {
        news: NewsId::LIE,
        actor: liar,
        target: old.actor,
        tick: now,
        witness: who,
        real_actor,
        lie: EventId::NONE,
        is_distorted: false,
        extras: None,
        ..old
    };
    let (kind, line) = if old.lie().is_some() {
        (EventKind::Exposed, EngineLine::Exposed)
    } else {
        (EventKind::Doubted, EngineLine::Doubted)
    };
    let phrase =
        line.with([who.into(), liar.into(), old.phrase(&recorder.world.truth(who), who).into()]);
    let event = Event::new(kind, Topic::News(old.news), [who, liar], phrase)
        .because([story.cause].into_iter().chain(evidence));
    let cause = recorder.record(Event { claim: Some(old), ..event }).id;
    take_in(
        recorder,
        who,
        Memory { confidence, ..Memory::new(charge, Source::Inferred, now, cause) },
    );
}

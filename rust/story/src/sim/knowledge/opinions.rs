//! Reacting to what is believed. A character reacts to an event once, however many tell of it.
//! Further word only makes the difference, and a story that proves false is taken back.

use std::sync::Arc;

use super::inference::publish_knowledge;
use crate::mind::Memory;
use crate::rules::{EntityId, EventKind, Fact, Kind, NewsId, Reaction, Rules, Topic, Value};
use crate::sim::history::Recorder;
use crate::world::{Changes, Claim, World};

/// Gives some of a character's memories, by position, a new credence.
pub(super) fn change_opinions(recorder: &mut Recorder, who: EntityId, changed: &[(usize, Value)]) {
    let Some(mind) = recorder.minds.get_mut(who) else { return };
    let (mut earlier, mut believed) = (Vec::new(), Vec::new());
    for &(index, credence) in changed {
        let memory = &mut mind.accounts_mut().0[index];
        earlier.extend((memory.credence > 0).then(|| memory.clone()));
        (memory.credence, memory.effects) = (credence, Vec::new());
        believed.extend((credence > 0).then(|| (index, memory.clone())));
    }
    publish_knowledge(recorder.world, recorder.minds);
    let with_forerunner = |(index, new): (usize, Memory)| {
        let old = earlier.iter().position(|old| is_of_same_matter(old, &new));
        (index, old.map(|old| earlier.remove(old)), new)
    };
    let believed: Vec<_> = believed.into_iter().map(with_forerunner).collect();
    for old in earlier {
        recorder.history.stand_down(who, old.claim.about);
        take_back(recorder, old.effects);
    }
    for (index, old, new) in believed {
        let effects = react_to(recorder, who, old, &new);
        recorder.minds.get_mut(who).into_iter().for_each(|mind| {
            mind.accounts_mut().0[index].effects = effects.clone();
        });
    }
}

pub(super) fn take_back(recorder: &mut Recorder, effects: impl IntoIterator<Item = (Fact, Value)>) {
    for (fact, change) in effects {
        let property = &recorder.world.rules().properties[fact.property];
        let value = recorder.world.fact(fact).saturating_sub(change);
        recorder.world.write(fact, value.clamp(property.min, property.max));
    }
}

/// Gives all that believing the matter has now done to the character's opinions.
fn react_to(
    recorder: &mut Recorder,
    who: EntityId,
    old: Option<Memory>,
    new: &Memory,
) -> Vec<(Fact, Value)> {
    let is_cleared =
        |fact: &Fact| old.as_ref().is_some_and(|old| concerns_only(fact, old, new, who));
    let (void, mut effects): (Vec<_>, Vec<_>) =
        old.iter().flat_map(|old| old.effects.clone()).partition(|(fact, _)| is_cleared(fact));
    take_back(recorder, void);
    let rules = Arc::clone(recorder.world.rules());
    for reaction in rules.reactions_to(EventKind::Believed, Topic::News(new.claim.news)) {
        let truth = recorder.world.truth(who);
        let read = |it: &Memory| it.claim.slots_after(&slots(it, who), &reaction.details, &truth);
        let (slots, old_slots) = (read(new), old.as_ref().map(read));
        if !recorder.may_react(reaction, new.claim.about, &slots) {
            continue;
        }
        let mut changes = recorder.reaction(reaction, who, &slots).unwrap_or_default();
        if let Some(mut done) = old_slots.and_then(|slots| recorder.reaction(reaction, who, &slots))
        {
            done.retain(|fact, _| {
                !is_opinion(&rules, reaction, fact)
                    || effects.iter().any(|(other, _)| *other == fact)
            });
            leave_out(&mut changes, &done, reaction, recorder.world);
        }
        let Some(changes) = recorder.allowed(changes, who, new.cause) else { continue };
        recorder.note_reaction(reaction, new.claim.about, &slots, &changes);
        for fact in changes.facts().filter(|&fact| is_opinion(&rules, reaction, fact)) {
            let shift = shift(&changes, fact, recorder.world);
            match effects.iter_mut().find(|(other, _)| *other == fact) {
                Some((_, so_far)) => *so_far = so_far.saturating_add(shift),
                None => effects.push((fact, shift)),
            }
        }
        recorder.world.commit(&changes);
    }
    effects
}

/// Of one event there is one story, and there may be several charges of lying.
fn is_of_same_matter(old: &Memory, new: &Memory) -> bool {
    old.claim.news == new.claim.news
        && (new.claim.news != NewsId::LIE || old.claim.agrees_with(&new.claim))
}

fn slots(memory: &Memory, who: EntityId) -> [Value; 6] {
    let Claim { actor, target, amount, .. } = memory.claim;
    [
        who.value(),
        actor.value(),
        target.value(),
        memory.source.teller().value(),
        memory.credence,
        amount,
    ]
}

/// Whether a fact is about someone whom the old account names, and the new one does not.
fn concerns_only(fact: &Fact, old: &Memory, new: &Memory, who: EntityId) -> bool {
    let names = |memory: &Memory, end: EntityId| {
        slots(memory, who)[..4].contains(&end.value()) || memory.claim.names_in_detail(end)
    };
    let mut ends = [fact.subject, fact.toward].into_iter().filter_map(EntityId::some);
    ends.any(|end| names(old, end) && !names(new, end))
}

/// Whether a reaction shifts a number by an amount, which can be taken back.
fn is_opinion(rules: &Rules, reaction: &Reaction, fact: Fact) -> bool {
    reaction.adds_to(&fact)
        && rules.properties[fact.property].kind == Kind::Number
        && !rules.is_good(fact.property)
}

fn shift(changes: &Changes, fact: Fact, world: &World) -> Value {
    changes.after(&world.truth(fact.subject), fact).saturating_sub(world.fact(fact))
}

/// Takes from a reaction's changes what it has already done.
fn leave_out(changes: &mut Changes, done: &Changes, reaction: &Reaction, world: &World) {
    let (rules, truth) = (world.rules(), world.truth(EntityId::WORLD));
    changes.forget_fates_of(done);
    let is_done = |fact: Fact| done.facts().any(|other| other == fact);
    let has_paid = changes.facts().filter(|it| rules.is_good(it.property)).all(is_done);
    changes.retain(|fact, value| match rules.is_good(fact.property) {
        true => !has_paid,
        false => {
            is_opinion(rules, reaction, fact) || !is_done(fact) || done.after(&truth, fact) != value
        }
    });
    for fact in done.facts().filter(|&fact| is_opinion(rules, reaction, fact)) {
        changes.add(&truth, fact, shift(done, fact, world).saturating_neg());
    }
}

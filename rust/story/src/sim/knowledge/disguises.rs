//! Who someone seems to be, and what follows when the truth comes out.

use super::believing::take_in;
use super::opinions::change_opinions;
use crate::mind::{Memory, Mind};
use crate::rules::{Detail, EntityId, TypeId};
use crate::sim::history::Recorder;
use crate::world::{Claim, World};

/// What a character is disguised as.
pub fn guise_of(world: &World, who: EntityId) -> Option<EntityId> {
    let guise = world.rules().hearsay.guise.as_ref()?;
    guise.entity(&world.truth(who), &[who.value()]).some().filter(|&guise| guise != who)
}

/// An account of what someone did, as an onlooker would have it.
pub(super) fn as_it_seemed(world: &World, claim: &Claim, witness: EntityId) -> Claim {
    let (rules, truth) = (world.rules(), world.truth(witness));
    let is_fooled_by = |guise: &EntityId| {
        let slots = [witness, claim.actor, *guise].map(EntityId::value);
        let recognises = rules.hearsay.recognises.as_ref();
        ![claim.actor, *guise].contains(&witness)
            && !rules.news[claim.news].is_unmasking()
            && !recognises.is_some_and(|it| it.holds(&truth, &slots))
    };
    let seen = Claim { witness, ..claim.clone() };
    match guise_of(world, claim.actor).filter(is_fooled_by) {
        Some(guise) => seen.with(&Detail::Actor, guise.value(), &truth),
        None => seen,
    }
}

/// Whether an unmasking bears on an account. A costume's deeds all go to its wearer, rightly or not.
/// Someone who was impersonated keeps their own.
fn covers(unmasking: &Claim, claim: &Claim, world: &World) -> bool {
    claim.actor == unmasking.target
        && ![EntityId::NOBODY, unmasking.target].contains(&unmasking.actor)
        && claim.about != unmasking.about
        && (!world.is(claim.actor, TypeId::CHARACTER) || claim.real_actor == unmasking.actor)
}

/// A new account, with a guise that the character has seen through put right.
pub(super) fn unmasked(mind: &Mind, world: &World, mut memory: Memory) -> Memory {
    let bears_on_it = |it: &&Memory| {
        it.credence > 0
            && world.rules().news[it.claim.news].is_unmasking()
            && covers(&it.claim, &memory.claim, world)
    };
    let known = world
        .rules()
        .hearsay
        .guise
        .as_ref()
        .and_then(|_| mind.memories().iter().rfind(bears_on_it));
    if let Some(known) = known {
        let (person, truth) = (known.claim.actor, world.truth(mind.me()));
        memory.claim = memory.claim.with(&Detail::Actor, person.value(), &truth);
    }
    memory
}

/// Has a character blame the real person for what it knows of a guise.
pub(super) fn carry_over(recorder: &mut Recorder, who: EntityId, unmasking: &Memory) {
    let next = |recorder: &Recorder| {
        let mut held = recorder.minds.get(who)?.memories().iter();
        held.position(|it| covers(&unmasking.claim, &it.claim, recorder.world))
    };
    while let Some(index) = next(recorder) {
        change_opinions(recorder, who, &[(index, 0)]);
        let Some(mind) = recorder.minds.get_mut(who) else { return };
        let old = mind.accounts_mut().0.remove(index);
        let person = unmasking.claim.actor.value();
        let claim = old.claim.with(&Detail::Actor, person, &recorder.world.truth(who));
        if claim.actor != old.claim.actor {
            take_in(recorder, who, Memory { claim, ..old });
        }
    }
}

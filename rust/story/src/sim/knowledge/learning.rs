//! Private facts that a character learns by seeing, by failing and by acting.

use super::senses::Senses;
use crate::mind::{Belief, GUESSWORK};
use crate::perception;
use crate::rules::{EntityId, Fact, FactExpr, PropertyId};
use crate::sim::history::Recorder;
use crate::world::{BoundAction, Changes, EventId, Source};

/// A fact as it looks now. A walker is seen to be heading somewhere.
pub(super) fn sight_of(recorder: &Recorder, fact: Fact) -> Belief {
    let seen = Belief::new(
        recorder.world.rules(),
        fact,
        recorder.world.fact(fact),
        Source::Seen,
        recorder.world.tick(),
    );
    if fact.property != PropertyId::PLACE {
        return Belief { cause: recorder.history.last_change_to(fact), ..seen };
    }
    let site = recorder.world.site(fact.subject);
    let point = (site.place == EntityId::NOBODY).then(|| Box::new(site.point));
    Belief { value: site.place.value(), point, ..seen }
}

/// Has a chaser note where its quarry is, if that is not known to all.
pub fn keep_in_view(recorder: &mut Recorder, who: EntityId, quarry: EntityId) {
    let belief = sight_of(recorder, Fact::of(quarry, PropertyId::PLACE));
    let world = recorder.world.public();
    if let Some(mind) = recorder.minds.get_mut(who).filter(|it| it.view(world).is_hidden(quarry)) {
        mind.beliefs_mut().learn(belief, world);
    }
}

/// Has a character learn the truth of the facts that thwarted it.
pub fn learn_the_hard_way(
    recorder: &mut Recorder,
    senses: &Senses,
    who: EntityId,
    facts: Vec<Fact>,
    cause: EventId,
) {
    for fact in facts {
        // That someone is not here does not tell where they are.
        let is_unseen = fact.property == PropertyId::PLACE
            && !senses.can_see(recorder.world, who, fact.subject);
        let belief = Belief { cause: Some(cause), ..sight_of(recorder, fact) };
        let Some(mind) = recorder.minds.get_mut(who) else { return };
        mind.beliefs_mut().dispel(fact);
        if mind.view(recorder.world.public()).is_private(fact) && !is_unseen {
            mind.beliefs_mut().learn(belief, recorder.world.public());
        }
    }
}

/// Has a character work out what its action is about to do to others' private facts. It knows by
/// how much a purse changed, but not how full it was.
pub fn infer_effects(recorder: &mut Recorder, who: EntityId, changes: &Changes) {
    let (world, cause) = (&*recorder.world, Some(recorder.history.chronicle.next_id()));
    let Some(mind) = recorder.minds.get_mut(who) else { return };
    for fact in changes.facts() {
        mind.beliefs_mut().dispel(fact);
        let view = mind.view(world.public());
        if view.is_private(fact) {
            let value = changes.as_seen_by(&view, world, fact);
            let confidence =
                mind.beliefs().of(fact, world.tick()).map_or(GUESSWORK, |belief| belief.confidence);
            mind.beliefs_mut().learn(
                Belief {
                    cause,
                    confidence,
                    ..Belief::new(world.rules(), fact, value, Source::Inferred, world.tick())
                },
                world.public(),
            );
        }
    }
}

/// Has the actor of an action find out some facts for itself.
pub fn reveal(
    recorder: &mut Recorder,
    senses: &Senses,
    bound_action: &BoundAction,
    facts: &[FactExpr],
    cause: EventId,
) {
    for fact in facts {
        let fact = fact.fact(&recorder.world.truth(bound_action.actor()), &bound_action.slots);
        let belief = Belief { cause: Some(cause), ..sight_of(recorder, fact) };
        if let Some(mind) = recorder.minds.get_mut(bound_action.actor()) {
            perception::sense(mind, recorder.world, senses.noises, belief);
        }
    }
}

/// Has a character note that its companions can see the same private facts that it just has.
pub fn note_what_others_see(recorder: &mut Recorder, senses: &Senses, who: EntityId) -> Option<()> {
    let (world, now) = (&*recorder.world, recorder.world.tick());
    world.rules().knowledge.told.first()?;
    let is_fresh = |it: &&Belief| {
        (it.tick, it.source, it.fact.toward) == (now, Source::Seen, EntityId::NOBODY)
            && world.rules().knowledge.told.contains(&it.fact.property)
            && world.rules().properties[it.fact.property].visible
    };
    let seen: Vec<_> =
        recorder.minds.get(who)?.beliefs().facts.iter().filter(is_fresh).cloned().collect();
    seen.first()?;
    for other in
        senses.onlookers(world, who).into_iter().filter(|&it| senses.can_see(world, who, it))
    {
        for belief in seen
            .iter()
            .filter(|it| it.fact.subject != other && senses.can_see(world, other, it.fact.subject))
        {
            let theirs = Belief {
                fact: Fact { toward: other, ..belief.fact },
                source: Source::Told(other),
                ..belief.clone()
            };
            recorder.minds.get_mut(who)?.beliefs_mut().learn(theirs, world.public());
        }
    }
    Some(())
}

/// Where a step rests on a mistake that `comes-true`, changes the world to match all of that noise.
pub fn make_mistakes_true(recorder: &mut Recorder, bound_action: &BoundAction) -> Option<()> {
    let (world, who) = (&*recorder.world, bound_action.actor());
    let mind = recorder.minds.get(who)?;
    let (rules, illusions) = (world.rules(), &mind.beliefs().illusions);
    illusions.iter().find(|(.., noise)| rules.noise[*noise].comes_true)?;
    let (view, mut read) = (mind.view(world.public()), Vec::new());
    for need in &rules.actions[bound_action.action].needs {
        need.expr.each_fact(|fact| read.push(fact.fact(&view, &bound_action.slots)));
    }
    let (.., noise) = illusions
        .iter()
        .find(|(fact, _, noise)| rules.noise[*noise].comes_true && read.contains(fact))?;
    let made: Vec<_> = illusions.iter().filter(|it| it.2 == *noise).copied().collect();
    for (fact, value, _) in made {
        recorder.world.write(fact, value);
        recorder.minds.get_mut(who)?.beliefs_mut().dispel(fact);
    }
    Some(())
}

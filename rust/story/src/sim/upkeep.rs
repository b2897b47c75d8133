//! What the clock brings, with nobody choosing it.

use std::sync::Arc;

use crate::rules::{EngineLine, EntityId, EventKind, PropertyId, Topic, Upkeep, UpkeepId};
use crate::sim::population;
use crate::sim::story::Story;
use crate::world::Event;

pub fn run(story: &mut Story) {
    let (rules, now) = (Arc::clone(story.rules()), story.world.tick());
    for (id, upkeep) in rules.upkeep.iter() {
        for _ in 0..upkeep.times_due(rules.clock, now) {
            for entity in story.world.all(upkeep.each).to_vec() {
                keep_up(story, (id, upkeep), entity);
            }
        }
    }
    population::meet_fates(story);
}

fn keep_up(story: &mut Story, (id, upkeep): (UpkeepId, &Upkeep), entity: EntityId) {
    let (truth, slots) = (story.world.truth(entity), [entity.value()]);
    // Time stands still for whoever is off stage, unless this is what brings them back.
    let is_a_return = || upkeep.effects.iter().any(|it| it.target.property == PropertyId::PLACE);
    if !story.world.is_alive(entity)
        || story.steps.is_offstage(entity) && !is_a_return()
        || upkeep.when.as_ref().is_some_and(|when| !when.holds(&truth, &slots))
    {
        return;
    }
    let label = || upkeep.label.fill(&truth, &slots).into();
    let event =
        |kind, phrase| Event::new(kind, Topic::Upkeep(id), [entity, EntityId::NOBODY], phrase);
    let (changes, remainders) = story.world.upkeep_outcome(&upkeep.effects, entity);
    match changes.imposed(&story.world) {
        Ok(changes) => {
            let mut phrase = match &upkeep.says {
                Some(says) => says.fill(&truth, &slots),
                None => EngineLine::Happened.with([entity.into(), label()]),
            };
            story.world.commit(&changes);
            remainders.into_iter().for_each(|(fact, it)| story.world.keep_remainder(fact, it));
            phrase.rename(&population::create_pending(story));
            let quiet = upkeep.says.is_none();
            story.happen(Event { quiet, ..event(EventKind::Happened, phrase) });
        }
        Err((_, why)) => {
            let phrase = EngineLine::UpkeepFailed.with([entity.into(), label(), why.into()]);
            story.happen(event(EventKind::Failed, phrase));
        }
    }
}

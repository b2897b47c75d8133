//! What the clock brings, with nobody choosing it.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::rules::{EngineLine, EntityId, EventKind, PropertyId, Tick, Topic, Upkeep, UpkeepId};
use crate::sim::population;
use crate::sim::story::Story;
use crate::world::Event;

/// How many entities a tick looks at, for every thousand characters or fewer.
const LOOKS_A_TICK: u32 = 1200;
/// One that is changed counts as this many.
const CHANGE: i64 = 6;

/// Upkeep that has fallen due and has not been done, in order. Only a crowd leaves any for later.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Backlog(VecDeque<Round>);

/// One upkeep, and those whom it has yet to reach.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Round {
    upkeep: UpkeepId,
    due: Tick,
    left: VecDeque<EntityId>,
}

impl Backlog {
    /// Adds what is due now, and does a tick's share.
    pub fn run(&mut self, story: &mut Story) {
        let (rules, due) = (Arc::clone(story.rules()), story.world.tick());
        let mut allowance = story.world.scaled_to_cast(LOOKS_A_TICK);
        for (upkeep, rule) in rules.upkeep.iter() {
            for _ in 0..rule.times_due(rules.clock, due) {
                // No upkeep falls a whole round behind.
                while self.0.iter().any(|round| round.upkeep == upkeep) {
                    allowance -= self.do_next(story);
                }
                let left = story.world.all(rule.each).iter().copied().collect();
                self.0.push_back(Round { upkeep, due, left });
                self.work(story, &mut allowance);
            }
        }
        self.work(story, &mut allowance);
        population::meet_fates(story);
    }

    /// Does all that is left.
    pub fn clear(&mut self, story: &mut Story) {
        self.work(story, &mut { i64::MAX });
        population::meet_fates(story);
    }

    fn work(&mut self, story: &mut Story, allowance: &mut i64) {
        while *allowance > 0 && !self.0.is_empty() {
            *allowance -= self.do_next(story);
        }
    }

    /// Gives what it cost.
    fn do_next(&mut self, story: &mut Story) -> i64 {
        let Some(round) = self.0.front_mut() else { return 0 };
        let Some(entity) = round.left.pop_front() else {
            self.0.pop_front();
            return 0;
        };
        let rules = Arc::clone(story.rules());
        let upkeep = (round.upkeep, &rules.upkeep[round.upkeep]);
        if keep_up(story, upkeep, entity, round.due) { CHANGE } else { 1 }
    }
}

/// Its rules read the clock as it was when it fell due. Gives whether it applied.
fn keep_up(
    story: &mut Story,
    (id, upkeep): (UpkeepId, &Upkeep),
    entity: EntityId,
    due: Tick,
) -> bool {
    let (truth, slots) = (story.world.truth(entity).at(due), [entity.value()]);
    // Time stands still for whoever is off stage, unless this is what brings them back.
    let is_a_return = || upkeep.effects.iter().any(|it| it.target.property == PropertyId::PLACE);
    if !story.world.is_alive(entity)
        || !story.world.is(entity, upkeep.each)
        || story.steps.is_offstage(entity) && !is_a_return()
        || upkeep.when.as_ref().is_some_and(|when| !when.holds(&truth, &slots))
    {
        return false;
    }
    let label = || upkeep.label.fill(&truth, &slots).into();
    let event =
        |kind, phrase| Event::new(kind, Topic::Upkeep(id), [entity, EntityId::NOBODY], phrase);
    let (changes, remainders) = story.world.upkeep_outcome(&upkeep.effects, entity, due);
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
    true
}

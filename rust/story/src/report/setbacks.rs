//! Counts stalls and failures, by goal and cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::Run;
use crate::rules::{Argument, EntityId, EventKind, GoalId, Phrase, Topic, TypeId};
use crate::world::{Event, EventId, World};

/// One cause of one goal's going wrong, over all the runs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Setback {
    /// The kind of event: `stuck`, `failed` or `refused`.
    pub kind: &'static str,
    /// The goal, or nothing for a step of an errand, a player or a script.
    pub goal: Option<String>,
    /// Why, in words.
    pub cause: String,
    /// How often it happened.
    pub count: u64,
    /// In how many runs.
    pub runs: u64,
    /// The seed of the first of them.
    pub seed: u64,
}

/// By goal, kind of event and cause.
pub(super) type Counts = BTreeMap<(Option<String>, &'static str, String), u64>;

#[derive(Default)]
pub(super) struct Setbacks {
    pub counts: Counts,
    /// Each character's latest decision for each goal, which its steps give as a cause.
    decisions: BTreeMap<EntityId, BTreeMap<GoalId, EventId>>,
}

impl Setback {
    pub(super) fn totals(runs: &[Run]) -> Vec<Self> {
        let mut totals = BTreeMap::new();
        for run in runs {
            for (key @ (goal, kind, cause), count) in &run.setbacks {
                let total = totals.entry(key).or_insert_with(|| {
                    let (goal, cause) = (goal.clone(), cause.clone());
                    Self { kind, goal, cause, count: 0, runs: 0, seed: run.seed }
                });
                (total.count, total.runs) = (total.count + count, total.runs + 1);
            }
        }
        let mut totals: Vec<_> = totals.into_values().collect();
        totals.sort_by_key(|total| Reverse(total.count));
        totals
    }
}

impl Setbacks {
    pub fn note(&mut self, world: &World, event: &Event) {
        let rules = world.rules();
        let why = || event.phrase.arguments.last().map(|why| words(world, why)).unwrap_or_default();
        let (goal, kind, cause) = match (event.kind, event.topic) {
            (EventKind::Decided, Topic::Goal(goal)) => {
                self.decisions.entry(event.actor).or_default().insert(goal, event.id);
                return;
            }
            (EventKind::Stuck, Topic::Goal(goal)) => (Some(goal), "stuck", why()),
            (EventKind::Failed, Topic::Action(id)) => {
                (self.goal_of(event), "failed", format!("{}: {}", rules.actions.name(id), why()))
            }
            (EventKind::Failed, Topic::Upkeep(id)) => {
                (None, "failed", format!("{}: {}", rules.upkeep.name(id), why()))
            }
            (EventKind::Refused, Topic::Action(id)) => {
                (self.goal_of(event), "refused", format!("{} was refused", rules.actions.name(id)))
            }
            _ => return,
        };
        let goal = goal.map(|goal| rules.goals.name(goal).to_owned());
        *self.counts.entry((goal, kind, cause)).or_default() += 1;
    }

    fn goal_of(&self, event: &Event) -> Option<GoalId> {
        let mut decisions = self.decisions.get(&event.actor)?.iter();
        decisions.find(|(_, decision)| event.causes.contains(decision)).map(|(goal, _)| *goal)
    }
}

fn words(world: &World, why: &Argument) -> String {
    match why {
        Argument::Words(words) => words.clone(),
        Argument::Phrase(phrase) => world.words(&nameless(world, phrase.clone())),
        _ => String::new(),
    }
}

/// With "someone" for each character, so that one cause is counted as one.
fn nameless(world: &World, mut phrase: Phrase) -> Phrase {
    for argument in &mut phrase.arguments {
        match argument {
            Argument::Entity(who) if world.is(*who, TypeId::CHARACTER) => *who = EntityId::SOMEONE,
            Argument::Phrase(inner) => *inner = nameless(world, inner.clone()),
            _ => {}
        }
    }
    phrase
}

//! What every report counts, whatever the storyworld.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use crate::quest::{Quest, QuestState};
use crate::rules::{ActionId, EntityId, EventKind, NewsId, Rules, Tick, Topic, TypeId};
use crate::sim::Notice;
use crate::world::{Event, EventId, World};

#[derive(Default)]
pub(super) struct Tallies {
    pub trades: f64,
    pub failed_plans: f64,
    /// The ticks that characters have spent on steps that are not idle.
    pub busy: Tick,
    /// Who has heard of each event.
    pub rumours: BTreeMap<EventId, BTreeSet<EntityId>>,
    pub lies: BTreeSet<EventId>,
    pub exposed: BTreeSet<EventId>,
    pub bound_actions: BTreeMap<(EntityId, ActionId), f64>,
    /// Counts of named things, under `arcs`, `quests_done` and so on.
    pub named: BTreeMap<&'static str, BTreeMap<String, f64>>,
    /// Tells one story from another by who did what to whom, in order.
    pub plot: FxHasher,
    /// A line of each arc that was found.
    pub stories: BTreeMap<String, String>,
}

impl Tallies {
    pub fn note(&mut self, world: &World, notice: &Notice) {
        let rules = world.rules();
        match notice {
            Notice::Happened(event) => self.note_event(world, event),
            Notice::StepEnded(step, _)
                if !rules.actions[step.bound_action.action].idle
                    && !world.is(step.id.actor, TypeId::PLAYER) =>
            {
                self.busy += world.tick().saturating_sub(step.began + 1);
            }
            Notice::Heard(who, memory)
                if memory.claim.news != NewsId::LIE && !world.is(*who, TypeId::PLAYER) =>
            {
                self.rumours.entry(memory.claim.about).or_default().insert(*who);
            }
            Notice::Quest(quest) if !quest.state.is_open() => {
                self.count("quest_endings", quest.state.name());
                if quest.state == QuestState::Done {
                    self.count_quest("quests_done", rules, quest);
                }
            }
            _ => {}
        }
    }

    pub fn count(&mut self, group: &'static str, name: &str) {
        *self.named.entry(group).or_default().entry(name.to_owned()).or_default() += 1.0;
    }

    pub fn count_quest(&mut self, group: &'static str, rules: &Rules, quest: &Quest) {
        let rule = &rules.quests[quest.rule];
        let both = format!("{}: {}", rule.motive, rule.kind);
        self.count(group, if rule.motive == rule.kind { &rule.kind } else { &both });
    }

    pub fn total(&self, group: &str) -> f64 {
        self.named.get(group).map_or(0.0, |counts| counts.values().sum())
    }

    fn note_event(&mut self, world: &World, event: &Event) {
        let (rules, lie) = (world.rules(), event.claim.as_ref().and_then(|claim| claim.lie()));
        match (event.kind, event.topic) {
            (EventKind::Did, Topic::Action(id)) => {
                let action = &rules.actions[id];
                let moves_goods = || action.changes().any(|property| rules.is_good(property));
                self.trades += f64::from(action.consent.is_some() && moves_goods());
                *self.bound_actions.entry((event.actor, id)).or_default() += 1.0;
                if !event.quiet {
                    (
                        event.actor,
                        id,
                        event.bound_action.as_ref().map(|bound_action| &bound_action.slots),
                    )
                        .hash(&mut self.plot);
                }
            }
            (EventKind::Failed | EventKind::Refused | EventKind::Stuck, _) => {
                self.failed_plans += 1.0
            }
            (EventKind::Lied, _) => self.lies.extend(lie),
            (EventKind::Exposed, _) => self.exposed.extend(lie),
            (EventKind::Sifted, Topic::Arc(id)) => {
                self.count("arcs", rules.arcs.name(id));
                let told = format!(
                    "day {}: {}",
                    rules.clock.day(event.tick),
                    world.sentence(&event.phrase)
                );
                self.stories.entry(rules.arcs.name(id).to_owned()).or_insert(told);
            }
            _ => {}
        }
    }

    pub fn fingerprint(&self) -> u64 {
        self.plot.finish()
    }
}

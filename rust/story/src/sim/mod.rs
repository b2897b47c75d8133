//! The tick. Commands go in, as calls between ticks, and notices come out.

mod agenda;
mod appearances;
mod believing;
mod check;
mod conduct;
mod confiding;
mod consequences;
mod cues;
mod drama;
mod errands;
mod facts;
mod glancing;
mod gossip;
mod hearsay;
mod insight;
mod intervention;
mod lateness;
mod notice;
mod offers;
mod opinions;
mod orders;
mod outcome;
mod patterns;
mod pausing;
mod people;
mod perception;
mod post;
mod pursuit;
mod quests;
mod retyping;
mod routing;
mod save;
mod seeking;
mod sequences;
mod settling;
mod sifting;
mod stalls;
mod step;
mod talk;
mod thinking;
mod threads;
mod trial;
mod vacancies;
mod warnings;
mod watching;
mod why;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use cues::Cues;
pub use hearsay::{Allegation, Question};
pub use insight::{Hop, Reckoning};
pub use intervention::Counsel;
pub use notice::{Notice, Rejected, StepOutcome};
pub use people::Newcomer;
pub use save::{Loaded, MOST_SAVE_BYTES, SAVE_FORMAT, SAVE_SIGNATURE, Save, SaveError, Scene};
pub use settling::MOST_POPULATION;
pub use step::Step;
pub use talk::Conversation;
pub use thinking::{Budget, Statistics, Thinker};
pub use threads::{MOST_THREADS, Threads};
pub use trial::Trial;
pub use why::Link;

use crate::mind::Noises;
use crate::quest::{Quest, QuestCooldown, RouteSearch};
use crate::rules::{EndingId, EntityId, Fact, Planner, Rules};
use crate::source::Problems;
use crate::world::{Chronicle, Event, EventId, World};

/// A running story. The same rules, seed and calls always give the same one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Simulation {
    world: World,
    people: people::People,
    agenda: agenda::Agenda,
    thinking: thinking::Thinking,
    stalls: stalls::Stalls,
    post: post::Post,
    chronicle: Chronicle,
    /// Those that are offered or active.
    quests: Vec<Quest>,
    quest_cooldowns: Vec<QuestCooldown>,
    route_searches: Vec<RouteSearch>,
    sifter: sifting::Sifter,
    unmatched: patterns::Unmatched,
    /// Each entity in an exclusive role, and who is using it.
    in_use: BTreeMap<EntityId, EntityId>,
    /// The event that last changed each fact.
    #[serde(with = "as_pairs")]
    last_changed: BTreeMap<Fact, EventId>,
    noises: Noises,
    default_planner: Option<Planner>,
    /// Whose turn it is, in a storyworld of turns.
    turn: EntityId,
    ending: Option<EndingId>,
    steps_begun: u64,
    quests_offered: u64,
    /// Each watcher that the game has named, and whom it can see.
    #[serde(skip)]
    watching: BTreeSet<(EntityId, EntityId)>,
    #[serde(skip)]
    notices: Vec<Notice>,
}

/// The whole state of a simulation, for any `serde` format. It holds ids and not names, so it is
/// of use only with the rules and the build that it came from. [`Simulation::save`] is for keeps.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot(Simulation);

impl Simulation {
    /// Starts a story with the storyworld's places and objects, and no characters.
    pub fn new(rules: Arc<Rules>, seed: u64) -> Result<Self, Problems> {
        let mut simulation = Self {
            world: World::new(rules, seed),
            people: people::People::default(),
            agenda: agenda::Agenda::default(),
            thinking: thinking::Thinking::default(),
            stalls: stalls::Stalls::default(),
            post: post::Post::default(),
            chronicle: Chronicle::default(),
            quests: Vec::new(),
            quest_cooldowns: Vec::new(),
            route_searches: Vec::new(),
            sifter: sifting::Sifter::default(),
            unmatched: patterns::Unmatched::default(),
            in_use: BTreeMap::new(),
            last_changed: BTreeMap::new(),
            noises: Noises::default(),
            default_planner: None,
            turn: EntityId::NOBODY,
            ending: None,
            steps_begun: 0,
            quests_offered: 0,
            watching: BTreeSet::new(),
            notices: Vec::new(),
        };
        simulation.set_scene()?;
        simulation.notices.clear();
        Ok(simulation)
    }

    /// Runs one tick. A character costs nothing until its step ends or something reaches it.
    pub fn tick(&mut self) {
        self.tick_with(|thinkers| Threads::default().think(thinkers));
    }

    /// The same, with the thinking left to the caller, who may time it or give it to [`Threads`].
    pub fn tick_with(&mut self, share_out: impl FnOnce(&mut [Thinker])) {
        if self.ending.is_some() {
            return;
        }
        self.deliver_messages();
        self.run_upkeep();
        self.match_patterns();
        self.glance_about();
        for (alarm, who) in self.wake_those_due() {
            self.end_step_if_due(who);
            self.carry_on(who, alarm);
        }
        self.check_endings();
        self.pass_turn();
        for (who, thought) in self.think(share_out) {
            self.act_on(who, thought);
        }
        self.tell_of_stalls();
        self.deliver_messages();
        self.review_quests_within(self.share_for_routes());
        self.prune_chronicle();
        self.world.advance_clock();
    }

    /// Everything that has happened since the last call, in order.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// The truth.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Has all words use these, by the keys of [`Rules::translatable`].
    pub fn set_translations(&mut self, translations: BTreeMap<String, String>) {
        self.world.set_translations(translations);
    }

    /// The rules that the story runs by.
    pub fn rules(&self) -> &Arc<Rules> {
        self.world.rules()
    }

    /// The latest thousand or so events, oldest first.
    pub fn recent_events(&self) -> impl DoubleEndedIterator<Item = &Event> {
        self.chronicle.recent()
    }

    /// Copies the whole state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(Self { notices: Vec::new(), ..self.clone() })
    }

    /// Carries on from a snapshot, with the rules that it was taken under.
    pub fn restore(Snapshot(mut simulation): Snapshot, rules: Arc<Rules>) -> Self {
        simulation.world.attach(rules);
        simulation.index_watchers();
        simulation
    }
}

/// Some formats, JSON among them, allow only plain keys in a map.
mod as_pairs {
    use super::*;

    type Map = BTreeMap<Fact, EventId>;

    pub fn serialize<S: serde::Serializer>(map: &Map, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(map)
    }

    pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Map, D::Error> {
        Vec::deserialize(deserializer).map(Map::from_iter)
    }
}

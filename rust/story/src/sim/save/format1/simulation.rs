//! Format 1's whole story, with its people, queues and messages.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::beliefs::Noises;
use super::events::{Chronicle, Claim, Deed, Phrase, Sifter};
use super::ids::{EndingId, EntityId, EventId, Fact, QuestRuleId, StepId};
use super::minds::{Mind, Planner};
use super::quests::{Lately, PlayerModel, Quest, QuestState};
use super::world::{Site, World};

#[derive(Deserialize)]
pub struct Simulation {
    pub world: World,
    pub people: People,
    pub agenda: Agenda,
    pub thinking: Thinking,
    pub post: Post,
    pub chronicle: Chronicle,
    pub quests: Vec<Quest>,
    pub quests_lately: Vec<Lately>,
    pub sifter: Sifter,
    pub unmatched: Unmatched,
    pub in_use: BTreeMap<EntityId, EntityId>,
    pub last_changed: Vec<(Fact, EventId)>,
    pub noises: Noises,
    pub default_planner: Option<Planner>,
    pub turn: EntityId,
    pub ending: Option<EndingId>,
    pub steps_begun: u64,
    pub quests_offered: u64,
}

#[derive(Deserialize)]
pub struct Scene {
    pub message_log: Vec<Message>,
    pub node_paths: Vec<(EntityId, String)>,
    pub furnished: Vec<EntityId>,
}

#[derive(Deserialize)]
pub struct People(pub Vec<Option<Person>>);

#[derive(Deserialize)]
pub struct Person {
    pub id: EntityId,
    pub mind: Mind,
    pub step: Option<Step>,
    pub held: bool,
    pub detained_by: Vec<StepId>,
    pub queued: bool,
    pub idle_spells: u8,
    pub offers_from: u64,
    pub quest_states: Vec<(QuestRuleId, QuestState)>,
    pub habits: Option<PlayerModel>,
    pub gossips_from: u64,
    pub watchers: Option<Vec<EntityId>>,
    pub demise: Option<Claim>,
}

#[derive(Deserialize)]
pub struct Step {
    pub id: StepId,
    pub deed: Deed,
    pub label: Phrase,
    pub began: u64,
    pub ends: u64,
    pub destination: Option<Site>,
    pub is_claimed: bool,
    pub awaiting: Option<(EntityId, u64)>,
    pub is_planned: bool,
    pub causes: Vec<EventId>,
    pub then: Vec<Deed>,
    pub witnesses: Option<Vec<EntityId>>,
}

#[derive(Deserialize)]
pub struct Agenda {
    pub in_order: Vec<(u64, EntityId)>,
    pub alarms: BTreeMap<EntityId, u64>,
}

#[derive(Deserialize)]
pub struct Thinking {
    pub budget: Budget,
    pub debt: i64,
    pub queue: Vec<(EntityId, u64)>,
    pub statistics: Statistics,
}

#[derive(Deserialize)]
pub struct Budget {
    pub nodes_per_search: u32,
    pub nodes_per_tick: u32,
}

#[derive(Deserialize)]
pub struct Statistics {
    pub decisions: u64,
    pub searches: u64,
    pub plans: u64,
    pub nodes: u64,
    pub steps: u64,
    pub rumours: u64,
    pub longest_wait: u64,
}

#[derive(Deserialize)]
pub struct Post {
    pub waiting: Vec<Message>,
    pub player_timeout: i64,
}

#[derive(Deserialize)]
pub struct Message {
    pub sender: EntityId,
    pub receiver: EntityId,
    pub contents: Contents,
    pub place: EntityId,
    pub tick: u64,
}

#[derive(Serialize, Deserialize)]
pub enum Contents {
    Request(StepId, Deed),
    Accept(StepId, Deed),
    Refuse(StepId, Deed),
    Custom(String),
}

#[derive(Deserialize)]
pub struct Unmatched {
    pub facts: Vec<Fact>,
    pub newcomers: Vec<EntityId>,
    pub drift_due: u64,
    pub tries: u64,
}

//! Format 1's quests, and what is known of a player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::events::{Claim, Deed, Phrase};
use super::ids::{ActionId, EntityId, EventId, NewsId, PropertyId, QuestId, QuestRuleId, Slots};

#[derive(Deserialize)]
pub struct Quest {
    pub id: QuestId,
    pub rule: QuestRuleId,
    pub state: QuestState,
    pub giver: EntityId,
    pub player: EntityId,
    pub receiver: EntityId,
    pub deadline: u64,
    pub reward: Option<(PropertyId, i64)>,
    pub title: Phrase,
    pub request: Phrase,
    pub reason: Phrase,
    pub failure: Option<Phrase>,
    pub routes: Vec<Route>,
    pub slots: Slots,
    pub inquiry: Option<Inquiry>,
    pub steps_taken: Vec<Phrase>,
    pub closed: Vec<(ActionId, EntityId)>,
    pub is_deed_done: bool,
    pub was_met: bool,
    pub was_ready: bool,
    pub rival: Option<EntityId>,
    pub reroute_at: u64,
    pub is_in_doubt: bool,
    pub cause: Option<EventId>,
}

#[derive(Serialize, Deserialize)]
pub enum QuestState {
    Offered,
    Active,
    Declined,
    Lapsed,
    Done,
    Impossible,
    Expired,
    Overtaken,
    Abandoned,
}

#[derive(Deserialize)]
pub struct Route {
    pub legs: Vec<Leg>,
}

#[derive(Serialize, Deserialize)]
pub enum Leg {
    Do(Deed),
    Ask(EntityId),
    Tell(EntityId, Option<Claim>),
}

#[derive(Deserialize)]
pub struct Inquiry {
    pub claim: Claim,
    pub judge: EntityId,
    pub is_settled: bool,
    pub asked: Vec<EntityId>,
    pub tried: Vec<(NewsId, EntityId)>,
}

#[derive(Deserialize)]
pub struct Lately {
    pub rule: QuestRuleId,
    pub giver: EntityId,
    pub story: Option<EventId>,
    pub until: u64,
}

#[derive(Deserialize)]
pub struct PlayerModel {
    pub personalisation: Personalisation,
    pub actions: BTreeMap<String, Experience>,
}

#[derive(Serialize, Deserialize)]
pub enum Personalisation {
    Positive,
    Negative,
}

#[derive(Deserialize)]
pub struct Experience {
    pub succeeded: u32,
    pub failed: u32,
}

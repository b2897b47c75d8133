//! Format 1's beliefs and memories.

use serde::{Deserialize, Serialize};

use super::events::Claim;
use super::ids::{ActionId, EntityId, EventId, Fact};
use super::world::Point;

#[derive(Deserialize)]
pub struct Beliefs {
    pub facts: Vec<Belief>,
    pub illusions: Vec<(Fact, i64, u64)>,
    pub misconceived: Vec<ActionId>,
    pub setbacks: Vec<Setback>,
}

#[derive(Deserialize)]
pub struct Belief {
    pub fact: Fact,
    pub value: i64,
    pub source: Source,
    pub tick: u64,
    pub confidence: i64,
    pub cause: Option<EventId>,
    pub point: Option<Point>,
    pub until: u64,
}

#[derive(Deserialize)]
pub struct Setback {
    pub action: ActionId,
    pub target: EntityId,
    pub until: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Memories(pub Vec<Memory>);

#[derive(Deserialize)]
pub struct Memory {
    pub claim: Claim,
    pub source: Source,
    pub tick: u64,
    pub confidence: i64,
    pub credence: i64,
    pub hops: u8,
    pub cause: EventId,
    pub importance: i64,
    pub effects: Vec<(Fact, i64)>,
}

#[derive(Serialize, Deserialize)]
pub enum Source {
    Seen,
    Inferred,
    Told(EntityId),
    MadeUp,
}

#[derive(Deserialize)]
pub struct Noises {
    pub omission: bool,
    pub divergence: bool,
}

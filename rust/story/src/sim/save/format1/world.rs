//! Format 1's entities, and where they are.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::ids::{EntityId, PropertyId, StereotypeId, TypeId};

#[derive(Deserialize)]
pub struct World {
    pub seed: u64,
    pub tick: u64,
    pub entities: Vec<Entity>,
    pub vacant: Vec<EntityId>,
    pub unnamed: u64,
    pub awaited: BTreeMap<String, Vec<Awaited>>,
    pub settlements: Settlements,
}

#[derive(Deserialize)]
pub struct Entity {
    pub id: EntityId,
    pub key: String,
    pub name: String,
    pub types: Vec<TypeId>,
    pub stereotype: Option<StereotypeId>,
    pub present: bool,
    pub facts: Vec<i64>,
    pub relations: Vec<((PropertyId, EntityId), i64)>,
    pub point: Point,
    pub journey: Option<Journey>,
    pub anchor: Point,
}

#[derive(Deserialize)]
pub struct Point {
    pub x: i64,
    pub y: i64,
    pub zone: u32,
}

#[derive(Deserialize)]
pub struct Site {
    pub place: EntityId,
    pub point: Point,
}

#[derive(Deserialize)]
pub struct Journey {
    pub to: Site,
    pub since: u64,
    pub arrives: u64,
}

#[derive(Deserialize)]
pub struct Awaited {
    pub subject: EntityId,
    pub relation: PropertyId,
    pub value: i64,
    pub origin: String,
}

#[derive(Deserialize)]
pub struct Settlements {
    pub tiling: Option<Tiling>,
    pub counterparts: Vec<BTreeMap<EntityId, EntityId>>,
}

#[derive(Deserialize)]
pub struct Tiling {
    pub corner: [i64; 2],
    pub size: [i64; 2],
}

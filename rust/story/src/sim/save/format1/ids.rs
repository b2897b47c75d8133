//! Format 1's references to rules, entities and events. The reader has made them today's numbers.

use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct TypeId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct PropertyId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct ActionId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct GoalId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct QuestRuleId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct ReplyId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct UpkeepId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct NewsId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct LieId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct TaskId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct AdviceId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct EndingId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct ArcId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct StereotypeId(pub u32);

#[derive(Serialize, Deserialize)]
pub struct LineId(pub u32);

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EntityId(pub i64);

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EventId(pub u64);

#[derive(Serialize, Deserialize)]
pub struct QuestId(pub u64);

#[derive(Deserialize)]
pub struct StepId {
    pub actor: EntityId,
    pub number: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Slots(pub Vec<i64>);

#[derive(Deserialize)]
pub struct Fact {
    pub subject: EntityId,
    pub property: PropertyId,
    pub toward: EntityId,
}

//! Format 1's minds: what a character wants and means to do.

use serde::{Deserialize, Serialize};

use super::beliefs::{Beliefs, Memories};
use super::events::Deed;
use super::ids::{ActionId, EntityId, EventId, GoalId, PropertyId, Slots, TaskId};

#[derive(Deserialize)]
pub struct Mind {
    pub me: EntityId,
    pub goals: Vec<GoalId>,
    pub actions: Vec<ActionId>,
    pub intention: Option<Intention>,
    pub beliefs: Beliefs,
    pub memories: Memories,
    pub wandered: Option<u64>,
    pub errand: Option<Errand>,
    pub sent: Option<Sent>,
    pub urged: Option<GoalId>,
    pub urged_roles: Vec<(String, EntityId)>,
    pub given: Vec<Given>,
    pub networks: Vec<Network>,
    pub planners: Vec<(Option<GoalId>, Planner)>,
    pub default_planner: Option<Planner>,
    pub entrusted: Vec<GoalId>,
    pub resting: Vec<Rest>,
    pub content: Vec<(GoalId, u64)>,
    pub stream: Stream,
}

#[derive(Deserialize)]
pub struct Aim {
    pub goal: GoalId,
    pub slots: Slots,
}

#[derive(Deserialize)]
pub struct Intention {
    pub aim: Option<Aim>,
    pub plan: Vec<Deed>,
    pub priority: i64,
    pub is_subtask: bool,
    pub causes: Vec<EventId>,
    pub walks: u8,
    pub searched: Vec<EntityId>,
}

#[derive(Deserialize)]
pub struct Given {
    pub goal: GoalId,
    pub roles: Vec<(String, EntityId)>,
    pub is_from_pattern: bool,
}

#[derive(Deserialize)]
pub struct Rest {
    pub goal: GoalId,
    pub budget_spent: bool,
    pub seconds: i64,
    pub until: u64,
}

#[derive(Deserialize)]
pub struct Errand {
    pub patron: EntityId,
    pub job: Option<Deed>,
    pub succeeded: bool,
    pub owed: Vec<(PropertyId, i64)>,
    pub priority: i64,
    pub cause: EventId,
    pub not_before: u64,
    pub until: u64,
}

#[derive(Deserialize)]
pub struct Sent {
    pub friend: EntityId,
    pub job: Deed,
    pub rest: Intention,
    pub until: u64,
}

#[derive(Deserialize)]
pub struct Network {
    pub aim: Aim,
    pub causes: Vec<EventId>,
    pub stack: Vec<Frame>,
}

#[derive(Deserialize)]
pub struct Frame {
    pub task: TaskId,
    pub slots: Slots,
    pub tried: Vec<(u64, Slots)>,
    pub next: Option<u64>,
    pub repair: Repair,
}

#[derive(Deserialize)]
pub struct Repair {
    pub failed: Vec<Slots>,
    pub is_patient: bool,
    pub since: Option<u64>,
    pub busy_until: u64,
    pub aim: Option<(Aim, u64)>,
}

#[derive(Serialize, Deserialize)]
pub enum Planner {
    Goap,
    Graphplan,
    Htn,
}

#[derive(Serialize, Deserialize)]
pub struct Stream(pub Lcg64Xsh32);

#[derive(Deserialize)]
pub struct Lcg64Xsh32 {
    pub state: u64,
    pub increment: u64,
}

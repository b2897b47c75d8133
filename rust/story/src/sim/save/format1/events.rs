//! Format 1's chronicle: what was done, what is claimed of it, and the words for both.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::ids::{
    ActionId, AdviceId, ArcId, EndingId, EntityId, EventId, GoalId, LieId, LineId, NewsId,
    PropertyId, QuestRuleId, ReplyId, Slots, UpkeepId,
};

#[derive(Deserialize)]
pub struct Chronicle {
    pub events: BTreeMap<EventId, Event>,
    pub count: u64,
    pub kept: u64,
    pub archive: Option<Vec<Event>>,
}

#[derive(Deserialize)]
pub struct Event {
    pub id: EventId,
    pub tick: u64,
    pub kind: EventKind,
    pub topic: Topic,
    pub actor: EntityId,
    pub target: EntityId,
    pub place: EntityId,
    pub deed: Option<Deed>,
    pub claim: Option<Claim>,
    pub motive: Option<LieId>,
    pub causes: Vec<EventId>,
    pub phrase: Phrase,
    pub quiet: bool,
}

#[derive(Serialize, Deserialize)]
pub enum EventKind {
    Did,
    Failed,
    Refused,
    Died,
    Decided,
    Achieved,
    Stuck,
    Happened,
    Saw,
    Inferred,
    Told,
    Lied,
    Exposed,
    Doubted,
    Accused,
    Asked,
    Demanded,
    Believed,
    Balked,
    GaveUp,
    Intervened,
    Advised,
    Ended,
    Sifted,
    Talked,
    QuestOffered,
    QuestAccepted,
    QuestDeclined,
    QuestCompleted,
    QuestFailed,
    QuestDropped,
}

#[derive(Serialize, Deserialize)]
pub enum Topic {
    None,
    Action(ActionId),
    Goal(GoalId),
    Quest(QuestRuleId),
    Reply(ReplyId),
    Upkeep(UpkeepId),
    News(NewsId),
    Advice(AdviceId),
    Ending(EndingId),
    Arc(ArcId),
}

#[derive(Deserialize)]
pub struct Deed {
    pub action: ActionId,
    pub slots: Slots,
    pub errand: Option<Box<Deed>>,
    pub is_closing: bool,
}

#[derive(Deserialize)]
pub struct Claim {
    pub about: EventId,
    pub news: NewsId,
    pub actor: EntityId,
    pub target: EntityId,
    pub place: EntityId,
    pub tick: u64,
    pub witness: EntityId,
    pub real_actor: EntityId,
    pub lie: Option<EventId>,
}

#[derive(Deserialize)]
pub struct Phrase {
    pub line: LineId,
    pub arguments: Vec<Argument>,
}

#[derive(Serialize, Deserialize)]
pub enum Argument {
    Number(i64),
    Entity(EntityId),
    Words(String),
    Noun(PropertyId),
    Phrase(Phrase),
}

#[derive(Deserialize)]
pub struct Sifter {
    pub threads: BTreeMap<EntityId, Vec<Thread>>,
    pub highlights: Vec<EventId>,
}

#[derive(Deserialize)]
pub struct Thread {
    pub arc: ArcId,
    pub cast: Vec<EntityId>,
    pub events: Vec<EventId>,
    pub until: u64,
}

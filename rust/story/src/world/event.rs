//! Things that happened.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{BoundAction, Claim};
use crate::rules::{EntityId, EventKind, LieId, Phrase, Rules, Tick, Topic, Value};

/// Events are numbered from 1, in the order that they happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct EventId(pub u64);

impl EventId {
    /// No event has this number.
    pub const NONE: Self = Self(0);
}

/// The earlier events that led to something.
pub type Causes = SmallVec<[EventId; 2]>;

/// Something that happened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Its number.
    pub id: EventId,
    /// When it happened.
    pub tick: Tick,
    /// What sort of thing it was.
    pub kind: EventKind,
    /// The rule that it is about.
    pub topic: Topic,
    /// Who did it, or whom it befell.
    pub actor: EntityId,
    /// The other party, or nobody.
    pub target: EntityId,
    /// Where the actor was, or nobody on the road.
    pub place: EntityId,
    /// For an action, its roles.
    pub bound_action: Option<BoundAction>,
    /// For what was seen, told or seen through, the account.
    pub claim: Option<Claim>,
    /// For a lie that a character chose to tell, why.
    pub motive: Option<LieId>,
    /// Its figure, such as the force of a blow, or 0.
    pub amount: Value,
    /// What led to it.
    pub causes: Causes,
    /// How to tell it.
    pub phrase: Phrase,
    /// Whether it is too routine to belong in a story, as walking is.
    pub quiet: bool,
}

impl Event {
    /// An event that is yet to be given its number, time and place by being recorded.
    pub(crate) fn new(
        kind: EventKind,
        topic: Topic,
        [actor, target]: [EntityId; 2],
        phrase: Phrase,
    ) -> Self {
        let (id, place, causes) = (EventId::NONE, EntityId::NOBODY, Causes::new());
        Self {
            id,
            tick: 0,
            kind,
            topic,
            actor,
            target,
            place,
            bound_action: None,
            claim: None,
            motive: None,
            amount: 0,
            causes,
            phrase,
            quiet: false,
        }
    }

    pub(crate) fn because(mut self, causes: impl IntoIterator<Item = EventId>) -> Self {
        self.causes.extend(causes);
        self
    }

    pub(crate) fn quietly(self) -> Self {
        Self { quiet: true, ..self }
    }

    /// Its amount, or that of the story which it passes on.
    pub(crate) fn figure(&self) -> Value {
        self.claim.as_ref().map_or(self.amount, |claim| claim.amount)
    }

    /// Who or what filled a role of its action, or nobody.
    pub fn role_named(&self, name: &str, rules: &Rules) -> EntityId {
        self.bound_action.as_ref().map(|it| it.role_named(name, rules)).unwrap_or_default()
    }

    /// For whom it was done: the actor, except on an errand.
    pub fn patron(&self) -> EntityId {
        self.bound_action.as_ref().map_or(self.actor, BoundAction::patron)
    }
}

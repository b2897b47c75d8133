//! Small names for things, and for facts about them.

use serde::{Deserialize, Serialize};

use super::Value;

/// An id that is a position in a table.
pub trait Id: Copy {
    /// The id of a position.
    fn from_index(index: usize) -> Self;
    /// The position of an id.
    fn index(self) -> usize;
}

macro_rules! table_ids {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub struct $name(pub(crate) u32);

        impl Id for $name {
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

table_ids! {
    /// A type of character, place or object.
    TypeId,
    /// A property, tally or relation.
    PropertyId,
    /// An action.
    ActionId,
    /// A goal.
    GoalId,
    /// A kind of quest that a storyworld declares.
    QuestRuleId,
    /// A reply to being talked to.
    ReplyId,
    /// A rule that runs by the clock.
    UpkeepId,
    /// A sort of event that is worth telling.
    NewsId,
    /// A motive for lying.
    LieId,
    /// A task of a task network.
    TaskId,
    /// A piece of advice.
    AdviceId,
    /// An ending.
    EndingId,
    /// A stereotype.
    StereotypeId,
    /// A line of text with holes in it.
    LineId,
}

/// A character, place or object. The id of one that has left is never given to another.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct EntityId(Value);

impl EntityId {
    /// The value of a link that leads nowhere.
    pub const NOBODY: Self = Self(0);
    /// The bearer of facts about the world as a whole.
    pub const WORLD: Self = Self(1);

    /// Stands in words for a person who is not known. No entity ever has this id.
    pub(crate) const SOMEONE: Self = Self(-1);

    /// The entity that a link's value stands for.
    pub fn from_value(value: Value) -> Self {
        Self(value)
    }

    /// The value of a link to this entity.
    pub fn value(self) -> Value {
        self.0
    }

    /// Itself, unless it is nobody.
    pub fn some(self) -> Option<Self> {
        (self != Self::NOBODY).then_some(self)
    }

    /// The id of the next entity to use the same slot. The high half counts the slot's users.
    pub(crate) fn successor(self) -> Self {
        Self(self.0.wrapping_add(1 << 32))
    }
}

impl Id for EntityId {
    fn from_index(index: usize) -> Self {
        Self(index as Value + 1)
    }

    fn index(self) -> usize {
        (self.0 as u32).wrapping_sub(1) as usize
    }
}

/// One thing that has a value: `subject.property`, or `property(subject, toward)` for a relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fact {
    /// Whose it is.
    pub subject: EntityId,
    /// What it is.
    pub property: PropertyId,
    /// The other end of a relation, and otherwise nobody.
    pub toward: EntityId,
}

impl Fact {
    /// A plain property of an entity.
    pub fn of(subject: EntityId, property: PropertyId) -> Self {
        Self { subject, property, toward: EntityId::NOBODY }
    }
}

/// The rule that an event is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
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
}

//! Small names for things, and for facts about them.

use serde::{Deserialize, Serialize};

use crate::rules::{Rules, Value};

/// An id that is a position in a table.
pub trait Id: Copy {
    /// The id of a position.
    fn from_index(index: usize) -> Self;
    /// The position of an id.
    fn index(self) -> usize;
}

/// For a table whose rows are only ever found by name.
impl Id for usize {
    fn from_index(index: usize) -> Self {
        index
    }

    fn index(self) -> usize {
        self
    }
}

macro_rules! position_ids {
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

/// One of the rules' tables, as saves see it.
pub(crate) struct NamedTable<'a> {
    /// The name of its id's type.
    pub id: &'static str,
    /// What saves and messages call a row. Saves keep this word for ever.
    pub noun: &'static str,
    pub names: Vec<&'a str>,
}

/// Declares each id with its table in [`Rules`], so that saves can write it as a name.
macro_rules! table_ids {
    ($($(#[$doc:meta])* $name:ident: $table:ident $noun:literal,)*) => {
        position_ids! { $($(#[$doc])* $name,)* }

        impl Rules {
            pub(crate) fn named_tables(&self) -> Vec<NamedTable<'_>> {
                vec![$(NamedTable {
                    id: stringify!($name),
                    noun: $noun,
                    names: self.$table.names().collect(),
                },)*]
            }
        }
    };
}

table_ids! {
    /// A type of character, place or object.
    TypeId: types "type",
    /// A property, tally or relation.
    PropertyId: properties "property",
    /// An action.
    ActionId: actions "action",
    /// A goal.
    GoalId: goals "goal",
    /// A kind of quest that a storyworld declares.
    QuestRuleId: quests "quest",
    /// A reply to being talked to.
    ReplyId: replies "reply",
    /// A rule that runs by the clock.
    UpkeepId: upkeep "upkeep",
    /// A sort of event that is worth telling.
    NewsId: news "news",
    /// A motive for lying.
    LieId: lies "lie",
    /// A task of a task network.
    TaskId: tasks "task",
    /// A piece of advice.
    AdviceId: advice "advice",
    /// An ending.
    EndingId: endings "ending",
    /// A shape of story that is sifted from the chronicle.
    ArcId: arcs "arc",
    /// A stereotype.
    StereotypeId: stereotypes "stereotype",
    /// A conclusion that can be drawn.
    InferenceId: inferences "inference",
    /// Something that the director can make happen.
    BeatId: beats "beat",
}

position_ids! {
    /// A measure of a story's health.
    MeasureId,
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
    pub const fn from_value(value: Value) -> Self {
        Self(value)
    }

    /// The value of a link to this entity.
    pub const fn value(self) -> Value {
        self.0
    }

    /// Itself, unless it is nobody.
    pub fn some(self) -> Option<Self> {
        (self != Self::NOBODY).then_some(self)
    }

    /// How many things one rule can create.
    pub(crate) const MOST_UNBORN: usize = 64;

    /// Stands for the nth thing that a rule creates, until it is made. The high half, which is
    /// below that of any real id, holds its type. The low half is for [`Self::beside`].
    pub(crate) fn unborn(of: TypeId, nth: usize) -> Option<Self> {
        let code = (of.index() * Self::MOST_UNBORN + nth) as Value;
        (nth < Self::MOST_UNBORN).then_some(Self((-2 - code) << 32))
    }

    /// The same unborn entity, to be made where another is. It shares that one's index.
    pub(crate) fn beside(self, origin: Self) -> Self {
        Self((self.0 >> 32 << 32) | Value::from(origin.0 as u32))
    }

    /// The type of an entity that is yet to be made.
    pub(crate) fn unborn_type(self) -> Option<TypeId> {
        let code = usize::try_from(-2 - (self.0 >> 32)).ok()?;
        Some(TypeId::from_index(code / Self::MOST_UNBORN))
    }

    pub(crate) fn is_unborn(self) -> bool {
        self.unborn_type().is_some()
    }

    /// The same user of another slot.
    pub(crate) fn in_slot(self, index: usize) -> Self {
        Self((self.0 >> 32 << 32) | Self::from_index(index).0)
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    Arc(ArcId),
    Inference(InferenceId),
    Beat(BeatId),
}

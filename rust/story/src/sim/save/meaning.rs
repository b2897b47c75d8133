//! What the saved types' names and fields say about the values in them.

use crate::rules::EntityId;

/// Records that mean something else with a part missing, and so are dropped whole.
pub(super) const INDIVISIBLE: [&str; 9] = [
    "BoundAction",
    "Gathering",
    "Intention",
    "Network",
    "Order",
    "Phrase",
    "Quest",
    "RouteSearch",
    "Search",
];

/// The ids that slots can belong to. One must come before its slots. Where a record holds several,
/// the earliest here owns them.
pub(super) const SLOT_OWNERS: [&str; 4] = ["QuestRuleId", "TaskId", "ActionId", "GoalId"];

/// The fields in which every bare `u64` is a tick.
pub(super) const TICKS: [&str; 27] = [
    "alarms",
    "arrives",
    "awaiting",
    "began",
    "busy_until",
    "content",
    "deadline",
    "deep_from",
    "drift_due",
    "due",
    "ends",
    "gave_up_at",
    "in_order",
    "last_in_hand",
    "last_opening",
    "not_before",
    "offers_from",
    "paused_at",
    "queue",
    "ready_at",
    "reroute_at",
    "since",
    "tick",
    "until",
    "untold",
    "waits_until",
    "wandered",
];

/// The numbers that a story has one of are mostly counters, which must have room to count on.
pub(super) const MOST_COUNTED: u64 = 1 << 56;
pub(super) const SETTINGS: [&str; 2] = ["seed", "player_timeout"];

/// What the report calls a field whose loss a game would notice.
pub(super) fn notable(field: &str) -> Option<&'static str> {
    match field {
        "intention" => Some("plan"),
        "step" => Some("step under way"),
        "networks" => Some("task"),
        "orders" => Some("order"),
        "job" => Some("errand"),
        "sent" => Some("wait for an errand"),
        "open_quests" => Some("quest"),
        _ => None,
    }
}

/// What a bare number stands for.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Meaning {
    #[default]
    Plain,
    Entity,
    Coordinate,
    Line,
    /// A row of this one of the saved tables.
    Row(usize),
    /// The list of a rule's slots.
    Slots,
}

/// A rule as the save had it.
#[derive(Clone, Copy)]
pub(super) struct SavedRule {
    pub table: usize,
    /// Its place in the legend.
    pub name: usize,
}

/// What a value is part of.
#[derive(Clone, Copy, Default)]
pub(super) struct Within {
    pub meaning: Meaning,
    /// The nearest field round it.
    pub field: &'static str,
    pub is_indivisible: bool,
    /// Whether it is in a list, or may be absent.
    pub is_one_of_many: bool,
    /// The rule that slots belong to.
    pub rule: Option<SavedRule>,
    /// The entity whose record it is in, as saved.
    pub whose: Option<EntityId>,
}

/// What a value turned out to be, where its neighbours need to know.
#[derive(Clone, Copy, Default)]
pub(super) enum Seen {
    #[default]
    Other,
    /// As saved.
    Entity(EntityId),
    /// A rule, and its position today.
    Rule(SavedRule, usize),
    /// As saved.
    Line(usize),
    Fact {
        is_link: bool,
    },
    List {
        length: usize,
    },
}

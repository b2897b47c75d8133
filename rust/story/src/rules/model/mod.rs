//! What exists: types, properties, entities, positions and the clock.

pub(super) mod calendar;
pub(super) mod character_file;
pub(super) mod clock;
pub(super) mod entity;
pub(super) mod event_kind;
pub(super) mod ids;
pub(super) mod number;
pub(super) mod paired_relation;
pub(super) mod point;
pub(super) mod property;
mod relation_lists;
pub(super) mod spelling;
pub(super) mod starting_values;
pub(super) mod table;
pub(super) mod types;
pub(super) mod zone;

//! What the panel asks.

use godot::builtin::AnyDictionary;
use godot::prelude::*;
use wagtongue_story::EventId;

use crate::script::values;

/// Anything that is missing or of the wrong type reads as empty.
#[derive(Clone)]
pub(super) struct Question(pub AnyDictionary);

impl Question {
    pub fn get(&self, field: &str) -> Variant {
        self.0.get(field).unwrap_or_default()
    }

    pub fn text(&self, field: &str) -> String {
        values::text(&self.get(field)).unwrap_or_default()
    }

    pub fn flag(&self, field: &str) -> bool {
        self.get(field).try_to().unwrap_or(false)
    }

    pub fn event(&self, field: &str) -> Option<EventId> {
        values::event_number(&self.get(field)).ok()
    }
}

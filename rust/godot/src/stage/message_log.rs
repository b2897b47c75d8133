//! The latest messages, and the nodes that announce each one.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use godot::prelude::*;
use wagtongue_story::Message;

pub const DEFAULT_LOG_SIZE: u32 = 100;

pub struct MessageLog {
    latest: RefCell<VecDeque<Message>>,
    size: Cell<u32>,
    managers: RefCell<Vec<InstanceId>>,
}

impl Default for MessageLog {
    fn default() -> Self {
        let size = Cell::new(DEFAULT_LOG_SIZE);
        Self { latest: RefCell::default(), size, managers: RefCell::default() }
    }
}

impl MessageLog {
    pub fn add(&self, messages: impl IntoIterator<Item = Message>) {
        let mut latest = self.latest.borrow_mut();
        latest.extend(messages);
        let excess = latest.len().saturating_sub(self.size.get() as usize);
        latest.drain(..excess);
    }

    /// Oldest first.
    pub fn latest(&self) -> Vec<Message> {
        self.latest.borrow().iter().cloned().collect()
    }

    pub fn set_size(&self, size: u32) {
        self.size.set(size);
        self.add([]);
    }

    pub fn add_manager(&self, manager: InstanceId) {
        let mut managers = self.managers.borrow_mut();
        managers.retain(|&other| other != manager && other.lookup_validity());
        managers.push(manager);
    }

    pub(super) fn managers(&self) -> Vec<InstanceId> {
        self.managers.borrow().clone()
    }

    /// Takes another log's size and managers, and none of its messages.
    pub(super) fn take_over_from(&self, earlier: &Self) {
        self.managers.replace(earlier.managers.take());
        self.set_size(earlier.size.get());
    }
}

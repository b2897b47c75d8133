//! Every state that a search has met, stored end to end and numbered in order of arrival.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use crate::Value;

const VACANT: usize = usize::MAX;

/// A set of states, with no allocation for each one.
pub struct States {
    width: usize,
    count: usize,
    values: Vec<Value>,
    /// An open-addressed table of state numbers. Its length is a power of two.
    slots: Vec<usize>,
}

impl States {
    /// An empty set of states that have `width` variables each.
    pub fn new(width: usize) -> Self {
        Self { width, count: 0, values: Vec::with_capacity(width * 32), slots: vec![VACANT; 64] }
    }

    pub fn get(&self, number: usize) -> &[Value] {
        &self.values[number * self.width..][..self.width]
    }

    /// The number of a state. One that is new takes the next number.
    pub fn intern(&mut self, state: &[Value]) -> usize {
        let slot = self.slot_for(state);
        if self.slots[slot] != VACANT {
            return self.slots[slot];
        }
        let number = self.count;
        self.slots[slot] = number;
        self.values.extend_from_slice(state);
        self.count += 1;
        if self.count * 2 > self.slots.len() {
            self.grow();
        }
        number
    }

    /// The slot that holds a state, or the vacant one where it belongs.
    fn slot_for(&self, state: &[Value]) -> usize {
        let mut hasher = FxHasher::default();
        state.iter().for_each(|&value| hasher.write_i64(value));
        let mask = self.slots.len() - 1;
        let mut slot = hasher.finish() as usize & mask;
        while self.slots[slot] != VACANT && self.get(self.slots[slot]) != state {
            slot = (slot + 1) & mask;
        }
        slot
    }

    fn grow(&mut self) {
        self.slots = vec![VACANT; self.slots.len() * 4];
        for number in 0..self.count {
            let slot = self.slot_for(self.get(number));
            self.slots[slot] = number;
        }
    }
}

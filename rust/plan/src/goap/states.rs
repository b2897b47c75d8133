//! Every state that a search has met, stored end to end and numbered in order of arrival.

use std::hash::Hasher;

use rustc_hash::FxHasher;

const VACANT: u32 = u32::MAX;

/// A set of states, with no allocation for each one.
pub struct States {
    width: usize,
    count: usize,
    values: Vec<u64>,
    /// An open-addressed table of state numbers. Its length is a power of two.
    slots: Vec<u32>,
}

impl States {
    /// An empty set of states that have `width` words each.
    pub fn new(width: usize) -> Self {
        Self { width, count: 0, values: Vec::with_capacity(width * 16), slots: vec![VACANT; 64] }
    }

    pub fn clear(&mut self) {
        self.count = 0;
        self.values.clear();
        self.slots.fill(VACANT);
    }

    pub fn get(&self, number: usize) -> &[u64] {
        &self.values[number * self.width..][..self.width]
    }

    /// The number of a state. One that is new takes the next number.
    pub fn intern(&mut self, state: &[u64]) -> usize {
        let slot = self.slot_for(state);
        if self.slots[slot] != VACANT {
            return self.slots[slot] as usize;
        }
        let number = self.count;
        self.slots[slot] = number as u32;
        self.values.extend_from_slice(state);
        self.count += 1;
        if self.count * 2 > self.slots.len() {
            self.grow();
        }
        number
    }

    /// The slot that holds a state, or the vacant one where it belongs.
    #[inline(always)]
    fn slot_for(&self, state: &[u64]) -> usize {
        let mut hasher = FxHasher::default();
        state.iter().for_each(|&value| hasher.write_u64(value));
        let mask = self.slots.len() - 1;
        let mut slot = hasher.finish() as usize & mask;
        let differs = |number: u32| match *state {
            // Comparing slices calls `memcmp`, which is slower for one word.
            [word] => self.values[number as usize] != word,
            _ => self.get(number as usize) != state,
        };
        while self.slots[slot] != VACANT && differs(self.slots[slot]) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![VACANT; self.slots.len() * 4];
        for number in 0..self.count {
            let slot = self.slot_for(self.get(number));
            self.slots[slot] = number as u32;
        }
    }
}

//! Repeatable chance.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::rules::{ONE, Value};

/// One character's random numbers. They follow from its id, not from who joined before it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stream(Pcg32);

impl Stream {
    pub fn new(seed: u64, key: &str) -> Self {
        Self(Pcg32::seed_from_u64(key.bytes().map(u64::from).fold(seed, mix)))
    }

    pub fn between(&mut self, least: Value, most: Value) -> Value {
        self.0.random_range(least..=most)
    }

    /// A number in a range, which is whole if both its ends are. A single value draws no number.
    pub fn within(&mut self, least: Value, most: Value) -> Value {
        let step = if least % ONE == 0 && most % ONE == 0 { ONE } else { 1 };
        if least == most { least } else { self.between(least / step, most / step) * step }
    }

    /// A position in a list that is not empty.
    pub fn below(&mut self, count: usize) -> usize {
        self.between(0, count as Value - 1) as usize
    }

    /// Whether something with a chance from 0 to 1 comes about. A sure thing draws no number.
    pub fn chance(&mut self, chance: Value) -> bool {
        chance >= ONE || (chance > 0 && self.between(0, ONE - 1) < chance)
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> Option<T> {
        (!options.is_empty()).then(|| options[self.below(options.len())])
    }

    /// Sorts by falling priority, and leaves ties to chance.
    pub fn rank<T>(&mut self, options: &mut [(Value, T)]) {
        options.shuffle(&mut self.0);
        options.sort_by_key(|(priority, _)| std::cmp::Reverse(*priority));
    }
}

/// Folds a value into a hash that is the same on every platform.
pub(super) fn mix(hash: u64, value: u64) -> u64 {
    let spread = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (spread ^ (spread >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9).rotate_left(32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `rand` has changed both between versions, and a change would retell every story.
    #[test]
    fn ranges_and_shuffles_are_pinned() {
        let mut stream = Stream::new(1, "ada");
        let drawn = [(); 4].map(|()| stream.between(0, 999));
        let mut options = [0, 1, 2, 3, 4, 5].map(|option| (0, option));
        stream.rank(&mut options);
        assert_eq!(
            (drawn, options.map(|(_, option)| option)),
            ([310, 857, 93, 115], [1, 0, 2, 4, 5, 3])
        );
    }
}

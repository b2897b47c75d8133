//! Storing a state in as few bits as its variables need.

use crate::Value;
use crate::problem::Span;

/// Where one variable lies. It is stored as its distance from `low`.
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    low: Value,
}

impl Field {
    /// Its value, given the word that it lies in.
    fn read(&self, word: u64) -> Value {
        self.low.wrapping_add_unsigned((word >> self.shift) & self.mask)
    }
}

/// Values for some variables, to be tested or given all at once. It covers only the first word
/// of a state, which is the whole of most states.
#[derive(Clone, Copy, Default)]
pub struct Pattern {
    mask: u64,
    bits: u64,
}

impl Pattern {
    pub fn matches(self, first_word: u64) -> bool {
        first_word & self.mask == self.bits
    }

    pub fn stamped_on(self, first_word: u64) -> u64 {
        first_word & !self.mask | self.bits
    }
}

pub struct Packing {
    fields: Vec<Field>,
    width: usize,
}

impl Packing {
    /// For states whose variables stay within these spans.
    pub fn new(spans: &[Span]) -> Self {
        let (mut word, mut used) = (0, 0);
        let field = |span: &Span| {
            let bits = (span.high.abs_diff(span.low) | 1).ilog2() + 1;
            if used + bits > u64::BITS {
                (word, used) = (word + 1, 0);
            }
            used += bits;
            Field { word, shift: used - bits, mask: u64::MAX >> (u64::BITS - bits), low: span.low }
        };
        let fields = spans.iter().map(field).collect();
        Self { fields, width: word + 1 }
    }

    /// How many words a packed state has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Gives one variable a value.
    pub fn write(&self, words: &mut [u64], var: usize, value: Value) {
        let Field { word, shift, mask, low } = self.fields[var];
        let distance = value.wrapping_sub(low).cast_unsigned() & mask;
        words[word] = words[word] & !(mask << shift) | distance << shift;
    }

    /// Adds a variable's value to a pattern, and says whether there was a place for it.
    pub fn extend(&self, pattern: &mut Pattern, var: usize, value: Value) -> bool {
        let Field { word, shift, mask, low } = self.fields[var];
        let distance = value.wrapping_sub(low).cast_unsigned();
        let fits = word == 0 && distance <= mask && pattern.mask & mask << shift == 0;
        if fits {
            pattern.mask |= mask << shift;
            pattern.bits |= distance << shift;
        }
        fits
    }

    pub fn read(&self, words: &[u64], var: usize) -> Value {
        let field = &self.fields[var];
        field.read(words[field.word])
    }

    pub fn unpack(&self, words: &[u64], state: &mut [Value]) {
        let values = self.fields.iter().zip(state);
        match *words {
            // Most states are one word, which need not be looked up for each variable.
            [only] => values.for_each(|(field, value)| *value = field.read(only)),
            _ => values.for_each(|(field, value)| *value = field.read(words[field.word])),
        }
    }
}

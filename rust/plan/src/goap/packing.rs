//! Storing a state in as few bits as its variables need.

use super::span::Span;
use crate::Value;

/// Where one variable lies. It is stored as its distance from `low`.
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
    low: Value,
}

pub struct Packing {
    fields: Vec<Field>,
    words: Vec<Value>,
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
        Self { fields, words: vec![0; word + 1] }
    }

    /// How many words a packed state has.
    pub fn width(&self) -> usize {
        self.words.len()
    }

    pub fn pack(&mut self, state: &[Value]) -> &[Value] {
        self.words.fill(0);
        for (field, value) in self.fields.iter().zip(state) {
            self.words[field.word] |= value.wrapping_sub(field.low) << field.shift;
        }
        &self.words
    }

    pub fn unpack(&self, words: &[Value], state: &mut [Value]) {
        for (field, value) in self.fields.iter().zip(state) {
            let distance = (words[field.word].cast_unsigned() >> field.shift) & field.mask;
            *value = field.low.wrapping_add_unsigned(distance);
        }
    }
}

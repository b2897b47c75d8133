//! A hash that may be saved. `FxHasher` gives other numbers on a 32-bit platform such as the web.

use std::hash::Hasher;

/// For whole numbers it gives what `FxHasher` does with 64 bits, which is what saves hold.
#[derive(Default)]
pub(super) struct PortableHasher(u64);

impl Hasher for PortableHasher {
    fn write_u64(&mut self, number: u64) {
        self.0 = self.0.wrapping_add(number).wrapping_mul(0xf135_7aea_2e62_a9c5);
    }

    fn write_u32(&mut self, number: u32) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }
}

//! Asks the processor for memory ahead of its use. The bodies of a large crowd do not stay in its
//! cache from one frame to the next, and waiting for each in turn is most of what a stride costs.

const CACHE_LINE: usize = 64;

/// Only a hint: nothing is read, so the address need not be valid.
#[inline]
pub fn prefetch<T>(start: *const T, bytes: usize) {
    for offset in (0..bytes).step_by(CACHE_LINE) {
        hint(start.cast::<i8>().wrapping_add(offset));
    }
}

#[cfg(target_arch = "x86_64")]
fn hint(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T1, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE, and a prefetch cannot fault.
    unsafe { _mm_prefetch::<_MM_HINT_T1>(address) }
}

#[cfg(not(target_arch = "x86_64"))]
fn hint(_: *const i8) {}

//! Many short lists in one table, end to end, which spares an allocation for each.

use std::ops::Range;

/// Where one list lies in its table.
pub type Run = Range<usize>;

/// Shrinks a run to the items that are kept, in order. The others stay in the table, unused.
#[inline]
pub fn retain<T>(table: &mut [T], run: &mut Run, mut is_kept: impl FnMut(&mut T) -> bool) {
    let (items, mut kept) = (&mut table[run.clone()], 0);
    for index in 0..items.len() {
        if is_kept(&mut items[index]) {
            if kept < index {
                items.swap(kept, index);
            }
            kept += 1;
        }
    }
    run.end = run.start + kept;
}

//! Times work by the processor's clock, which other programs disturb least.

use std::hint::black_box;
use std::time::Duration;

use cpu_time::ThreadTime;

const SHORTEST_BATCH: Duration = Duration::from_millis(20);
const ENOUGH: Duration = Duration::from_millis(500);

/// The seconds that one call takes, in the fastest of several batches, and what it gives.
pub fn time<T>(mut work: impl FnMut() -> T) -> (f64, T) {
    let (began, mut calls, mut best) = (ThreadTime::now(), 1_u32, f64::INFINITY);
    loop {
        let batch = ThreadTime::now();
        (1..calls).for_each(|_| drop(black_box(work())));
        let (result, took) = (black_box(work()), batch.elapsed());
        if took < SHORTEST_BATCH {
            calls *= 2;
            continue;
        }
        best = best.min(took.as_secs_f64() / f64::from(calls));
        if began.elapsed() >= ENOUGH {
            return (best, result);
        }
    }
}

//! Lets a frame end when signals and deferred calls keep causing each other. Godot goes on making
//! deferred calls until there are none left.

use std::cell::Cell;
use std::collections::BTreeMap;

use godot::classes::object::ConnectFlags;
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;
use parking_lot::Mutex;

use super::defer;

/// Signals are counted once this many rounds of deferred calls have each emitted some.
const USUAL_ROUNDS: u32 = 6;
const MOST_LATE_SIGNALS: u32 = 256;
/// A script may defer more than once before it causes the next signal.
const QUIET_ROUNDS: u32 = 4;

/// What has happened since Godot last ran out of deferred calls.
#[derive(Clone, Copy, Default)]
struct Rounds {
    busy: u32,
    quiet: u32,
    has_emitted: bool,
    late_signals: u32,
}

thread_local! {
    static ROUNDS: Cell<Option<Rounds>> = const { Cell::new(None) };
}

/// The frame in which each signal was last put off.
static PUT_OFF: Mutex<BTreeMap<&str, u64>> = Mutex::new(BTreeMap::new());

/// Counts a signal that is about to be emitted, and says whether this frame has room for it.
pub fn has_room_for_signal() -> bool {
    let mut rounds = rounds_so_far();
    rounds.has_emitted = true;
    rounds.late_signals += u32::from(rounds.busy >= USUAL_ROUNDS);
    ROUNDS.set(Some(rounds));
    rounds.late_signals <= MOST_LATE_SIGNALS
}

/// Whether deferred calls have gone on for so long that they look like a loop.
pub fn is_looping() -> bool {
    ROUNDS.get().is_some_and(|rounds| rounds.busy >= USUAL_ROUNDS)
}

fn rounds_so_far() -> Rounds {
    ROUNDS.get().unwrap_or_else(|| {
        defer(end_round);
        Rounds::default()
    })
}

fn end_round() {
    let Some(mut rounds) = ROUNDS.take() else { return };
    rounds.quiet = if rounds.has_emitted { 0 } else { rounds.quiet + 1 };
    rounds.busy += u32::from(std::mem::take(&mut rounds.has_emitted));
    if rounds.quiet < QUIET_ROUNDS {
        ROUNDS.set(Some(rounds));
        defer(end_round);
    }
}

/// Runs a task in the next frame, paused or not.
pub fn in_next_frame(task: impl FnOnce() + 'static) {
    let tree = Engine::singleton().get_main_loop();
    let Some(mut tree) = tree.and_then(|tree| tree.try_cast::<SceneTree>().ok()) else { return };
    let mut task = Some(task);
    let run = move |_: &[&Variant]| task.take().into_iter().for_each(|task| task());
    tree.connect_flags(
        "process_frame",
        &Callable::from_fn("Wagtongue", run),
        ConnectFlags::ONE_SHOT,
    );
}

/// The same, for signals that must wait. It warns once for each unbroken run of frames in which one
/// is to blame.
pub fn put_off(signal: &'static str, task: impl FnOnce() + 'static) {
    let (frame, was_looping) = (Engine::singleton().get_process_frames(), is_looping());
    in_next_frame(move || {
        task();
        // A loop that multiplies would make too much of a fresh start.
        if was_looping {
            ROUNDS.set(Some(Rounds { busy: USUAL_ROUNDS, ..rounds_so_far() }));
        }
    });
    let last = PUT_OFF.lock().insert(signal, frame);
    if last.is_none_or(|last| last + 2 < frame) {
        godot_warn!(
            "Wagtongue: code that handles or awaits `{signal}` keeps causing more signals, so the \
             rest wait for the next frame. Stop the loop, or await a frame or a timer in it."
        );
    }
}

//! Notices when handlers keep causing the signals that call them.
//!
//! What a tick or a script's own call queues is of generation 0, what its handlers queue is of
//! generation 1, and so on. The first two are never limited, however large the cast.

use std::cell::Cell;

use crate::script::frame;

/// The generation from which an item is an echo.
const ECHO: u32 = 2;
/// The echoes that one call or tick may cause, and how many more for each item that is not one.
/// An echo counts when it is queued, and again when it is dealt with.
const ECHOES: i64 = 3000;
const ECHOES_FOR_EACH: i64 = 24;
/// Handlers that load a save or make a world start on a new queue, one inside another.
const MOST_NESTING: u32 = 32;

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Copy)]
pub(super) struct Generation(u32);

impl Generation {
    pub fn is_echo(self) -> bool {
        self.0 >= ECHO
    }
}

#[derive(Default)]
pub(super) struct Feedback {
    /// The generation of whatever is queued now, inside a tick or a handler.
    generation: Cell<Option<Generation>>,
    /// The signal whose handlers are running, or last ran.
    signal: Cell<Option<&'static str>>,
    /// The last of those to cause an echo.
    suspect: Cell<Option<&'static str>>,
    /// The echoes so far, less those that other items have earned.
    echoes: Cell<i64>,
    culprit: Cell<Option<&'static str>>,
}

impl Feedback {
    /// Counts an item that is being queued. What led to a deferred call cannot be told, so a
    /// script's own calls are suspect while there is a loop.
    pub fn count(&self, is_put_off: bool) -> Generation {
        let of_call = || Generation(if is_put_off || frame::is_looping() { ECHO } else { 0 });
        let generation = self.generation.get().unwrap_or_else(of_call);
        if generation.is_echo() {
            self.suspect.set(self.signal.get());
            self.spend(1);
        }
        generation
    }

    fn spend(&self, echoes: i64) {
        self.echoes.update(|so_far| so_far + echoes);
        if self.echoes.get() > ECHOES && self.culprit.get().is_none() {
            self.culprit.set(self.suspect.get());
        }
    }

    /// The signal to blame, if this one has to wait for the next frame.
    pub fn objection_to(&self, signal: &'static str) -> Option<&'static str> {
        let is_too_much = || NESTING.get() >= MOST_NESTING || !frame::has_room_for_signal();
        let culprit = self.culprit.get().or_else(|| is_too_much().then_some(signal));
        self.signal.set(Some(signal));
        culprit
    }

    /// Counts an item that is being dealt with. Whatever that queues is of the next generation.
    pub fn begin_handling(&self, generation: Generation) -> Scope<'_> {
        self.spend(if generation.is_echo() { 1 } else { -ECHOES_FOR_EACH });
        let scope = self.begin_generation(generation.0.saturating_add(1));
        NESTING.set(scope.nesting + 1);
        scope
    }

    /// Ticks that a handler asks for are echoes only if it was itself called from such ticks.
    pub fn begin_generation(&self, generation: u32) -> Scope<'_> {
        let outer = self.generation.replace(Some(Generation(generation)));
        Scope { feedback: self, outer, nesting: NESTING.get() }
    }

    pub fn reset(&self) {
        self.echoes.set(0);
        self.culprit.set(None);
    }
}

/// Puts the generation and the nesting back when it is dropped.
pub(super) struct Scope<'queue> {
    feedback: &'queue Feedback,
    outer: Option<Generation>,
    nesting: u32,
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        self.feedback.generation.set(self.outer);
        NESTING.set(self.nesting);
    }
}

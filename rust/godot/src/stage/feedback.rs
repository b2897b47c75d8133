//! Notices when handlers keep causing the signals that call them.
//!
//! What a tick or a script's own call queues is of generation 0, what its handlers queue is of
//! generation 1, and so on. The first two are never limited, however large the cast.

use std::cell::Cell;

use crate::script::frame;

/// The generation from which an item is an echo.
const ECHO: u32 = 2;
/// The echoes that one call or tick may cause, and how many more for each item that is not one.
const ECHOES: i64 = 1000;
const ECHOES_FOR_EACH: i64 = 8;
/// Handlers that load a save or make a world start on a new queue, one inside another.
const MOST_NESTING: u32 = 32;

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Copy, Default)]
pub(super) struct Generation(u32);

impl Generation {
    pub fn is_echo(self) -> bool {
        self.0 >= ECHO
    }
}

#[derive(Default)]
pub(super) struct Feedback {
    /// The generation of whatever is queued now.
    generation: Cell<Generation>,
    /// The signal whose handlers are running, or last ran.
    signal: Cell<&'static str>,
    /// The echoes so far, less those that other items have earned.
    echoes: Cell<i64>,
    culprit: Cell<Option<&'static str>>,
}

impl Feedback {
    /// Counts an item that is being queued.
    pub fn count(&self) -> Generation {
        let generation = self.generation.get();
        self.echoes.update(|echoes| echoes + i64::from(generation.is_echo()));
        if self.echoes.get() > ECHOES && self.culprit.get().is_none() {
            self.culprit.set(Some(self.signal.get()));
        }
        generation
    }

    /// The signal to blame, if this one has to wait for the next frame.
    pub fn objection_to(&self, signal: &'static str) -> Option<&'static str> {
        let is_too_much = || NESTING.get() >= MOST_NESTING || !frame::has_room_for_signal();
        let culprit = self.culprit.get().or_else(|| is_too_much().then_some(signal));
        self.signal.set(signal);
        culprit
    }

    /// Deals with an item, and has whatever that queues be of the next generation.
    pub fn handle(&self, generation: Generation, dispatch: impl FnOnce()) {
        self.echoes.update(|it| it - if generation.is_echo() { 0 } else { ECHOES_FOR_EACH });
        NESTING.set(NESTING.get() + 1);
        self.as_generation(generation.0.saturating_add(1), dispatch);
        NESTING.set(NESTING.get() - 1);
    }

    /// Ticks that a handler asks for are echoes only if it was itself called from such ticks.
    pub fn as_generation(&self, generation: u32, work: impl FnOnce()) {
        let outer = self.generation.replace(Generation(generation));
        work();
        self.generation.set(outer);
    }

    pub fn reset(&self) {
        self.echoes.set(0);
        self.culprit.set(None);
    }
}

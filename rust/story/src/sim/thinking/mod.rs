//! Who thinks in a tick, for how long and on which thread, and what they then decide.

mod budget;
mod clashes;
mod decisions;
mod queue;
mod stalls;
mod thinker;
mod threads;

pub use budget::{Budget, CATCH_UPS};
pub use clashes::settle_clashes;
pub use decisions::adopt;
pub use queue::Thinking;
pub use stalls::Stalls;
pub use thinker::{Thinker, think_through};
pub use threads::{MOST_THREADS, Threads};

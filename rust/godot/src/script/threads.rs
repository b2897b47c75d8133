//! A story belongs to the main thread. Other threads may only set up nodes that are outside it, as
//! when they load a scene.

use godot::init::is_main_thread;
use godot::prelude::*;
use wagtongue_story::Rejected;

use super::{attempt, mistake};

pub fn check_thread() -> Result<(), Rejected> {
    if is_main_thread() {
        return Ok(());
    }
    Err(mistake(
        "it was called from another thread; call it on the main one, as with `call_deferred`",
    ))
}

/// Whether this thread may use a node. If not, that is logged under the call's name.
pub fn may_use(call: &str, is_in_a_story: bool) -> bool {
    !is_in_a_story || attempt(call, check_thread).is_some()
}

/// Like [`defer`](super::defer), from any thread.
pub fn defer_to_main_thread(task: impl FnOnce() + Send + Sync + 'static) {
    let mut task = Some(task);
    let run = move |_: &[&Variant]| task.take().into_iter().for_each(|task| task());
    for_any_thread(run).call_deferred(&[]);
}

/// A callable that may be made on one thread and called on another, where there are threads.
pub fn for_any_thread(run: impl FnMut(&[&Variant]) + Send + Sync + 'static) -> Callable {
    #[cfg(feature = "threads")]
    return Callable::from_sync_fn("Wagtongue", run);
    #[cfg(not(feature = "threads"))]
    return Callable::from_fn("Wagtongue", run);
}

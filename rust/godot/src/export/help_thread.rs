//! Keeps the editor from aborting at the end of a project's first import or export.
//!
//! When Godot finds a new extension, it builds its help pages again on a thread, which ends by
//! deferring a call. If the editor quits first, that call runs after the pages have been freed.

use godot::classes::EditorInterface;
use godot::prelude::*;

/// Returns when the thread has ended, so that its call runs in this frame.
pub fn wait() {
    join();
    // A thread that finds its cache stale defers the start of another.
    Callable::from_fn("Wagtongue", |_| join()).call_deferred(&[]);
}

/// No call does only this, but the inspector waits for the help pages of whatever it shows.
fn join() {
    let Some(mut inspector) = EditorInterface::singleton().get_inspector() else { return };
    let (shown, mut stand_in) = (inspector.get_edited_object(), Node::new_alloc());
    // It looks each property up only once, so there must be one that it has never met.
    let new_name = format!("wagtongue_{}", stand_in.instance_id());
    stand_in.set_meta(&new_name, &true.to_variant());
    inspector.edit(&stand_in);
    inspector.edit(shown.as_ref());
    stand_in.free();
}

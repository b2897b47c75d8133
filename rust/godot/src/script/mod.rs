//! The border with scripts: what they pass, what they get back, and how their mistakes are told.

pub mod barks;
mod connections;
pub mod frame;
pub mod looks;
pub mod names;
pub mod records;
pub mod routes;
pub mod rumours;
pub mod sheets;
mod threads;
pub mod values;
mod wrappers;

use godot::prelude::*;
use wagtongue_story::Rejected;

pub use connections::release;
pub use threads::{check_thread, defer_to_main_thread, for_any_thread, may_use};
pub use wrappers::{Facts, Roles, RuleList, Someone};

/// Runs a script's call. A mistake is logged under the call's name, and a refusal is not.
///
/// Logging waits until the call is over, since a game's own `Logger` is a script too.
pub fn attempt<T>(call: &str, body: impl FnOnce() -> Result<T, Rejected>) -> Option<T> {
    body().inspect_err(|rejected| log_mistake(call, rejected)).ok()
}

pub fn log_mistake(call: &str, rejected: &Rejected) {
    if !matches!(rejected, Rejected::NotNow(_)) {
        godot_error!("{call}: {rejected}");
    }
}

pub fn mistake(message: impl Into<String>) -> Rejected {
    Rejected::Mistaken(message.into())
}

/// Runs a task at the end of the frame, when no node is borrowed.
pub fn defer(task: impl FnOnce() + 'static) {
    let mut task = Some(task);
    let run = move |_: &[&Variant]| task.take().into_iter().for_each(|task| task());
    Callable::from_fn("Wagtongue", run).call_deferred(&[]);
}

/// An object, unless it has been freed or is of another class.
pub fn live<T: GodotClass>(id: InstanceId) -> Option<Gd<T>> {
    Gd::try_from_instance_id(id).ok()
}

pub fn packed(texts: impl IntoIterator<Item = impl AsRef<str>>) -> PackedStringArray {
    texts.into_iter().map(|text| GString::from(text.as_ref())).collect()
}

pub fn unpacked(texts: &PackedStringArray) -> Vec<String> {
    texts.as_slice().iter().map(GString::to_string).collect()
}

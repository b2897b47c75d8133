//! Frees steps and quests from the lambdas that scripts have connected to them.

use godot::prelude::*;

const SIGNALS: [&str; 8] = [
    "finished",
    "cancelled",
    "destination_changed",
    "state_changed",
    "routes_changed",
    "progressed",
    "became_ready",
    "ended",
];

/// Drops the lambdas and bound callables on a step or a quest that has emitted its last signal.
///
/// `quest.ended.connect(func(_state): print(quest.title))` has the quest and the lambda hold each
/// other, and Godot collects no cycles. A plain method holds nothing, so it stays for its script
/// to disconnect.
pub fn release(mut object: Gd<Object>) {
    for signal in SIGNALS {
        // A signal that the class lacks has no connections.
        for connection in object.get_signal_connection_list(signal).iter_shared() {
            let callable = connection.get("callable").and_then(|it| it.try_to::<Callable>().ok());
            if let Some(callable) = callable.filter(Callable::is_custom) {
                object.disconnect(signal, &callable);
            }
        }
    }
}

//! `NpcRole`.

use godot::prelude::*;

/// A blank in a rule, which is filled with a suitable character, place or object.
///
/// Add it to the `roles` of an `NpcAction`, `NpcGoal`, `NpcPattern`, `NpcTask` or `NpcMethod`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct NpcRole {
    /// What the rule's expressions call it.
    #[export]
    name: GString,
    /// The type that fills it. The default is `character`.
    #[export]
    of_type: GString,
    /// What a candidate must meet now.
    #[export]
    #[var(hint = EXPRESSION)]
    only_where: GString,
    /// The one entity that fills it, such as `actor.home`.
    #[export]
    #[var(hint = EXPRESSION)]
    is: GString,
    /// A score. Candidates who score higher come first.
    #[export]
    #[var(hint = EXPRESSION)]
    prefer: GString,
    /// In an action: whether only one step at a time may use it.
    #[export]
    exclusive: bool,
    base: Base<Resource>,
}

//! `NpcPattern`.

use godot::prelude::*;

use crate::script::RuleList;

/// A situation among several characters and things, which gives goals to those in it.
///
/// Add it to `NpcWorld.rules`. It needs a role and a goal. A character acts on it only while it
/// believes that the situation holds.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct NpcPattern {
    /// What explanations call it: letters, digits and `_`.
    #[export]
    name: GString,
    /// The priority of those of its goals that have none. The default is 1.
    #[export]
    priority: GString,
    /// Those who make up the situation.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "24/17:NpcRole")]
    roles: RuleList,
    /// What must hold among its roles.
    #[export]
    #[var(hint = EXPRESSION)]
    when: GString,
    /// Each goes to the role that its `for_role` names, and sees all the pattern's roles.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "24/17:NpcGoal")]
    goals: RuleList,
    /// Whether it takes the place of the storyworld's one of the same name.
    #[export]
    replaces: bool,
    base: Base<Resource>,
}

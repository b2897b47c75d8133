//! `NpcGoal`.

use godot::prelude::*;

use crate::script::RuleList;

/// A state that a character wants to bring about, or something that it wants to do.
///
/// Add it to `NpcWorld.rules`. A blank property is left out, and so takes its default. It needs one
/// of `wants`, `action` and `task`. Its expressions see `actor` and its roles.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct NpcGoal {
    /// Its name in rules and scripts: letters, digits and `_`.
    #[export]
    name: GString,
    /// The types of character that have it, with commas between. The default is all.
    #[export]
    by: GString,
    /// In an `NpcPattern`, the name of the role that gets it.
    #[export]
    for_role: GString,
    /// Higher goals come first. The default is 1.
    #[export]
    #[var(hint = EXPRESSION)]
    priority: GString,
    /// The others whom it concerns. Each is filled with a suitable entity.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "24/17:NpcRole")]
    roles: RuleList,
    /// Whether the character wants it now.
    #[export]
    #[var(hint = EXPRESSION)]
    when: GString,
    /// The state to reach, such as `actor.gold >= now(actor.gold) + 30`.
    #[export]
    #[var(hint = EXPRESSION)]
    wants: GString,
    /// An action to do, instead of `wants` or as well.
    #[export]
    action: GString,
    /// A task whose methods say how to go about it.
    #[export]
    task: GString,
    /// `goap`, `graphplan` or `htn`. The default is the character's choice.
    #[export]
    planner: GString,
    /// The seconds for which it is left alone once it is achieved.
    #[export]
    pause: GString,
    /// Whether it breaks off a step of lower priority as soon as it is wanted.
    #[export]
    interrupts: bool,
    /// The goal in words, such as `earn some gold`.
    #[export]
    label: GString,
    /// Further names for reactions to use, with commas between.
    #[export]
    tags: GString,
    /// Whether it takes the place of the storyworld's one of the same name.
    #[export]
    replaces: bool,
    base: Base<Resource>,
}

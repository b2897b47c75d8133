//! `NpcTask`, `NpcMethod` and `NpcSubtask`: the parts of a task network.

use godot::prelude::*;

use crate::script::{Facts, RuleList};

/// Something to get done, in one of several ways.
///
/// Add it to `NpcWorld.rules`, and name it as the `task` of an `NpcGoal`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct NpcTask {
    /// Its name in rules and scripts: letters, digits and `_`.
    #[export]
    name: GString,
    /// The others whom it concerns. Each is filled with a suitable entity.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "24/17:NpcRole")]
    roles: RuleList,
    /// The task is over as soon as this holds, however that came about.
    #[export]
    #[var(hint = EXPRESSION)]
    done: GString,
    /// The ways of doing it. When one fails, the next is tried.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "24/17:NpcMethod")]
    methods: RuleList,
    /// Whether it takes the place of the storyworld's one of the same name.
    #[export]
    replaces: bool,
    base: Base<Resource>,
}

/// One way to do a task, step by step.
///
/// Add it to the `methods` of an `NpcTask`.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct NpcMethod {
    /// What explanations call it, unless it has a `label`.
    #[export]
    name: GString,
    /// Higher is tried first. Ties go to the earlier method.
    #[export]
    #[var(hint = EXPRESSION)]
    rank: GString,
    /// Whether it takes over from a lesser method of the task as soon as it could begin. It does
    /// so once for each way of filling its roles. If it fails, the other begins again.
    #[export]
    interrupts: bool,
    /// The others whom it concerns. Each is filled with a suitable entity.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "24/17:NpcRole")]
    roles: RuleList,
    /// What must hold to begin it.
    #[export]
    #[var(hint = EXPRESSION)]
    when: GString,
    /// What must hold throughout. It breaks off a running step.
    #[export]
    #[var(hint = EXPRESSION)]
    only_while: GString,
    /// What is done, in order.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "24/17:NpcSubtask")]
    steps: RuleList,
    /// The method in words, such as `make tea`.
    #[export]
    label: GString,
    base: Base<Resource>,
}

/// One step of a method. It names one action, task or goal.
///
/// Add it to the `steps` of an `NpcMethod`. In those of an `NpcAction` it names an action.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct NpcSubtask {
    /// An action to do.
    #[export]
    action: GString,
    /// A task to do.
    #[export]
    task: GString,
    /// A goal to plan for.
    #[export]
    goal: GString,
    /// The seconds to keep trying an action or goal that cannot be done yet.
    #[export]
    wait: GString,
    /// From a role's name to the expression that fills it. Other roles take the method's roles of
    /// the same name, or else are cast.
    #[export]
    #[var(hint = TYPE_STRING, hint_string = "4:;4:")]
    filling: Facts,
    base: Base<Resource>,
}

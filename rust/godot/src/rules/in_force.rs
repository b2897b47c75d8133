//! Says so when a script changes a rule that a running story has already read.

use godot::prelude::*;

use super::Transcript;
use super::action::NpcAction;
use super::goal::NpcGoal;
use super::network::{NpcMethod, NpcSubtask, NpcTask};
use super::pattern::NpcPattern;
use super::property::NpcProperty;
use super::reaction::NpcReaction;
use super::role::NpcRole;
use super::transcript::own_properties;
use crate::registry;

pub fn set_in_force(world: InstanceId, rules: &Transcript) {
    let rules = rules.resources().collect();
    registry::with(|it| it.worlds.set_rules_in_force(world, rules));
}

/// The change is still made, since a later world may share the resource.
fn report_change(rule: &Gd<Resource>, property: &StringName, value: &Variant) {
    if !registry::with(|it| it.worlds.has_rule_in_force(rule.instance_id())) {
        return;
    }
    let class = rule.get_class().to_string();
    if own_properties(&class).any(|own| *property == own.as_str()) && rule.get(property) != *value {
        godot_error!(
            "{class}.{property}: a story has started with this rule, and keeps it as it was; have \
             the rule read a fact that you set, or give a new world a `duplicate()` of it"
        );
    }
}

macro_rules! report_changes_to {
    ($($class:ident),*) => {$(
        #[godot_api]
        impl IResource for $class {
            #[func(gd_self)]
            fn on_set(this: Gd<Self>, property: StringName, value: Variant) -> bool {
                report_change(&this.upcast(), &property, &value);
                false
            }
        }
    )*};
}

report_changes_to!(
    NpcAction,
    NpcGoal,
    NpcMethod,
    NpcPattern,
    NpcProperty,
    NpcReaction,
    NpcRole,
    NpcSubtask,
    NpcTask
);

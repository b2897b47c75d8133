//! Says so when a script changes a rule that a running story has already read.

use godot::prelude::*;

use super::Transcript;
use super::transcript::fields_of;
use crate::registry;

pub fn set_in_force(world: InstanceId, rules: &Transcript) {
    let rules = rules.resources().collect();
    registry::with(|it| it.worlds.set_rules_in_force(world, rules));
}

/// The change is still made, since a later world may share the resource.
pub fn report_change(rule: &Gd<Resource>, property: &StringName, value: &Variant) {
    if !registry::with(|it| it.worlds.has_rule_in_force(rule.instance_id())) {
        return;
    }
    let class = rule.get_class().to_string();
    if fields_of(rule).iter().any(|own| *property == own.property.as_str())
        && rule.get(property) != *value
    {
        godot_error!(
            "{class}.{property}: a story has started with this rule, and keeps it as it was; have \
             the rule read a fact that you set, or give a changed `duplicate()` of it to `NpcWorld.reload`"
        );
    }
}

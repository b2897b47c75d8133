//! Lets a rule about some actions' events read those actions' roles by name.

use crate::rules::context::Context;
use crate::rules::expression::account;
use crate::rules::{Kind, RoleTypes, Scope};
use crate::source::Element;

/// Gives a slot to each role whose name means nothing else to the rule, and lists them.
pub(in crate::rules) fn add_slots(
    cx: &Context,
    rule: &Element,
    roles: RoleTypes,
    scope: &mut Scope,
) -> Vec<String> {
    let mut names = Vec::new();
    for (name, of) in roles {
        if !account::is_taken(cx, rule, &name, scope) {
            scope.add_slot(&name, Kind::Entity(of));
            names.push(name);
        }
    }
    names
}

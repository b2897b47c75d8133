//! The roles that join in an action.

use super::Consent;
use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::{Expr, Kind, Role, Scope, TypeId};
use crate::source::Element;

/// A guest is asked once, so a `<consent>` of its role becomes part of what it decides by.
pub(super) fn compile_all(
    cx: &mut Context,
    action: &Element,
    roles: &[Role],
    consent: &mut Option<Consent>,
    scope: &mut Scope,
) -> Vec<Consent> {
    let mut guests = Vec::new();
    for (element, role) in action.all("role").zip(roles) {
        let Some(joins) = read::attribute(cx, element, "joins", Kind::Flag, scope) else {
            continue;
        };
        if cx.rules.family(role.of) != TypeId::CHARACTER {
            cx.problems.add(
                element.at(),
                format!("only a character joins, and `{}` is not one", role.name),
            );
        }
        let own = consent.take_if(|it| it.slot == role.slot).map(|it| it.expr);
        guests.push(Consent { slot: role.slot, expr: Expr::all([joins].into_iter().chain(own)) });
    }
    let is_indirect =
        ["sends", "delegable", "progress"].iter().any(|it| action.attribute(it).is_some());
    if !guests.is_empty() && (is_indirect || action.child("do").is_some()) {
        let message = "an action that others join has no `sends`, `delegable`, `progress` or <do>";
        cx.problems.add(action.at(), message);
    }
    guests
}

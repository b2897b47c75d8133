//! `<calls>`: a shout that reaches everyone in earshot, such as a call for help.

use crate::rules::context::Context;
use crate::rules::expression::{effects, read};
use crate::rules::{Assignment, Expr, Kind, Scope, TypeId};
use crate::schema;
use crate::source::Element;

/// Its slots are the action's, the amount, and then `self`, who hears it.
#[derive(Debug)]
pub(crate) struct Call {
    /// In metres.
    pub within: Expr,
    pub to: TypeId,
    /// The one whose whereabouts it gives.
    pub about: Option<Expr>,
    pub when: Option<Expr>,
    pub effects: Vec<Assignment>,
}

pub(super) fn compile_all(cx: &mut Context, action: &Element, scope: &Scope) -> Vec<Call> {
    action.all("calls").map(|element| compile(cx, element, &mut scope.clone())).collect()
}

fn compile(cx: &mut Context, element: &Element, scope: &mut Scope) -> Call {
    cx.expect(element, &schema::behaviour::CALLS);
    cx.problems.keep(element.required("within"));
    let within = read::attribute(cx, element, "within", Kind::Number, scope);
    let about = read::attribute(cx, element, "about", Kind::Entity(TypeId::THING), scope);
    let to = element.attribute("to").map_or(TypeId::CHARACTER, |name| cx.type_named(name));
    if cx.rules.family(to) != TypeId::CHARACTER {
        cx.problems.add(element.at(), "only characters hear a call; `to` names a type of them");
    }
    scope.add_slot("self", Kind::Entity(to));
    Call {
        within: within.unwrap_or(Expr::Constant(0)),
        to,
        about,
        when: read::child(cx, element, "when", Kind::Flag, scope),
        effects: effects::read(cx, element, "does", scope),
    }
}

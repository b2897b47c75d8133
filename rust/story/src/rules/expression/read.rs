//! Compiles the expressions in an element, and reports their mistakes.

use crate::rules::context::Context;
use crate::rules::name::well_formed;
use crate::rules::{Expr, FactExpr, Kind, ONE, Scope, Template};
use crate::schema;
use crate::source::{Element, Text};

/// A condition that can say why it does not hold.
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    pub expr: Expr,
    pub source: String,
    pub otherwise: Option<Template>,
}

pub(in crate::rules) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A faulty expression is reported, and stands in as a constant.
pub(in crate::rules) fn expr(cx: &mut Context, text: &Text, kind: Kind, scope: &mut Scope) -> Expr {
    let expr = cx.problems.keep(scope.expr(&cx.rules, text, kind)).unwrap_or(Expr::NOBODY);
    cx.rules.index_groups(&expr);
    expr
}

pub(in crate::rules) fn attribute(
    cx: &mut Context,
    element: &Element,
    name: &str,
    kind: Kind,
    scope: &mut Scope,
) -> Option<Expr> {
    element.attribute(name).map(|text| expr(cx, text, kind, scope))
}

pub(in crate::rules) fn child(
    cx: &mut Context,
    parent: &Element,
    child: &str,
    kind: Kind,
    scope: &mut Scope,
) -> Option<Expr> {
    cx.text_of(parent, child).map(|text| expr(cx, text, kind, scope))
}

/// The `chance` attribute.
pub(in crate::rules) fn chance(
    cx: &mut Context,
    element: &Element,
    scope: &mut Scope,
) -> Option<Expr> {
    let chance = attribute(cx, element, "chance", Kind::Number, scope)?;
    if matches!(chance, Expr::Constant(value) if value > ONE) {
        cx.problems.add(element.at(), "a chance is from 0 to 1; for a half, write 0.5");
    }
    Some(chance)
}

/// Adds each `<let>` to the scope.
pub(in crate::rules) fn lets(cx: &mut Context, parent: &Element, scope: &mut Scope) {
    for element in parent.all("let") {
        cx.expect(element, &schema::common::LET);
        let Some(name) = cx.problems.keep(element.required("name")) else { continue };
        let name = local_name(cx, name, scope);
        let typed = cx.problems.keep(scope.any(&cx.rules, &element.text));
        let (expr, kind) = typed.unwrap_or((Expr::NOBODY, Kind::Number));
        cx.rules.index_groups(&expr);
        scope.add_name(&name, expr, kind);
    }
}

/// Adds the slot of an event's `amount`. Anything that the storyworld calls so keeps the name.
pub(in crate::rules) fn amount_slot(cx: &Context, rule: &Element, scope: &mut Scope) {
    const NAME: &str = "amount";
    let is_taken = rule.all("let").any(|it| it.lower_case("name").is_some_and(|it| it == NAME))
        || cx.rules.defines.find(NAME).is_some()
        || cx.rules.declared.find(NAME).is_some();
    scope.add_slot(if is_taken { "" } else { NAME }, Kind::Number);
}

/// The name of a role, parameter or `<let>`.
pub(in crate::rules) fn local_name(cx: &mut Context, text: &Text, scope: &Scope) -> String {
    if scope.find(text).is_some() {
        cx.problems.add(text.at(), format!("the name `{text}` is taken; choose another"));
    }
    cx.problems.keep(well_formed(text)).unwrap_or_default()
}

pub(in crate::rules) fn clause(cx: &mut Context, text: &Text, scope: &mut Scope) -> Clause {
    Clause { expr: expr(cx, text, Kind::Flag, scope), source: one_line(text), otherwise: None }
}

pub(in crate::rules) fn private_fact(
    cx: &mut Context,
    text: &Text,
    scope: &mut Scope,
) -> Option<FactExpr> {
    match cx.problems.keep(scope.any(&cx.rules, text))? {
        (Expr::Fact(fact), _) if cx.rules.properties[fact.property].assumed.is_some() => Some(fact),
        _ => {
            cx.problems.add(text.at(), "this should name one private fact, as in `friend.secret`");
            None
        }
    }
}

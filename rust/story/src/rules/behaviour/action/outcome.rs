//! The ways in which an action may turn out by chance.

use crate::rules::context::Context;
use crate::rules::expression::{effects, read};
use crate::rules::text::line;
use crate::rules::text::line::line_key;
use crate::rules::{Assignment, Expr, FactExpr, Scope, Template};
use crate::schema;
use crate::source::Element;

/// One way that an action may turn out. Planners expect none of them.
#[derive(Debug)]
pub(crate) struct Outcome {
    /// From 0 to 1.
    pub chance: Expr,
    /// Whether the step fails, with `says` as the reason.
    pub fails: bool,
    /// The action's own effects, and the outcome's.
    pub effects: Vec<Assignment>,
    /// Private facts that the actor finds out.
    pub reveals: Vec<FactExpr>,
    pub says: Option<Template>,
}

pub(super) fn compile_all(
    cx: &mut Context,
    action: &Element,
    usual: &[Assignment],
    scope: &mut Scope,
) -> Vec<Outcome> {
    let outcome = |(index, element): (usize, &Element)| {
        cx.expect(element, &schema::behaviour::OUTCOME);
        cx.problems.keep(element.required("chance"));
        let fails = cx.flag(element, "fails");
        if fails && element.children.iter().any(|child| !child.is("says")) {
            cx.problems
                .add(element.at(), "a step that fails changes nothing; use a reaction to `failed`");
        }
        let key = line_key(action, &format!("outcome{}", index + 1));
        Outcome {
            chance: read::chance(cx, element, scope).unwrap_or(Expr::Constant(0)),
            fails,
            effects: [usual.to_vec(), effects::read(cx, element, "does", scope)].concat(),
            reveals: read_reveals(cx, element, scope),
            says: cx.text_of(element, "says").map(|text| line::template(cx, key, text, scope)),
        }
    };
    action.all("outcome").enumerate().map(outcome).collect()
}

/// The facts that each `<reveals>` names.
pub(super) fn read_reveals(cx: &mut Context, rule: &Element, scope: &mut Scope) -> Vec<FactExpr> {
    let fact = |element: &Element| {
        cx.expect(element, &schema::behaviour::REVEALS);
        read::private_fact(cx, &element.text, scope)
    };
    rule.all("reveals").filter_map(fact).collect()
}

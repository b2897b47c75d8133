//! `progress`: work that is kept on a thing, and not in the step.

use wagtongue_plan::Binary;

use crate::rules::context::Context;
use crate::rules::{Duration, Expr, FactExpr, Kind, ONE, Scope, Shape, Value};
use crate::source::Element;

pub(super) fn read(cx: &mut Context, action: &Element, scope: &mut Scope) -> Option<FactExpr> {
    let text = action.attribute("progress")?;
    if action.attribute("until").is_some() {
        cx.problems.add(text.at(), "`progress` goes with `seconds`, and not with `until`");
    }
    if let (Expr::Fact(fact), Kind::Number) = cx.problems.keep(scope.any(&cx.rules, text))?
        && let row = &mut cx.rules.properties[fact.property]
        && (row.shape == Shape::Plain && !row.conserved)
        && (Value::MIN < row.min && row.min < row.max && row.max < Value::MAX)
    {
        // No effect changes it, so the checker must allow for any value.
        row.external = true;
        return Some(fact);
    }
    let example = "<number name=\"work\" of=\"wall\" min=\"0\" max=\"1\"/>";
    let message =
        format!("`progress` names a number with both limits, such as `wall.work` for {example}");
    cx.problems.add(text.at(), message);
    None
}

/// The seconds that are left to do.
pub(super) fn usual_cost(cx: &Context, duration: &Duration, progress: Option<&FactExpr>) -> Expr {
    let Duration::Seconds(seconds) = duration else { return Expr::Constant(ONE) };
    let Some(progress) = progress else { return seconds.clone() };
    let row = &cx.rules.properties[progress.property];
    let left =
        Expr::binary(Binary::Subtract, Expr::Constant(row.max), Expr::Fact(progress.clone()));
    let share = Expr::binary(Binary::Divide, left, Expr::Constant(row.max - row.min));
    Expr::binary(Binary::Multiply, seconds.clone(), share)
}

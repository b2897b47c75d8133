//! How near an actor must be to what its action is `at`, and how far it would rather stay.

use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::{ACTOR, Expr, FactExpr, Kind, PropertyId, Scope};
use crate::source::Element;

/// Its distances are in metres.
#[derive(Debug)]
pub(crate) struct Range {
    /// Nothing for one who only wants to get away.
    pub within: Option<Expr>,
    pub keep_away: Option<Expr>,
    pub needs_sight: bool,
}

/// Nothing, for an action that is done at arm's length.
pub(super) fn compile(cx: &mut Context, action: &Element, scope: &mut Scope) -> Option<Range> {
    let within = read::attribute(cx, action, "within", Kind::Number, scope);
    let keep_away = read::attribute(cx, action, "keep-away", Kind::Number, scope);
    let needs_sight = cx.flag(action, "needs-sight");
    (within.is_some() || keep_away.is_some() || needs_sight).then_some(())?;
    if action.attribute("at").is_none() {
        cx.problems.add(action.at(), "`within`, `keep-away` and `needs-sight` go with `at`");
    }
    match (&within, &keep_away) {
        (Some(Expr::Constant(..=0)), _) => {
            cx.problems.add(action.at(), "`within` must be above zero")
        }
        (Some(Expr::Constant(most)), Some(Expr::Constant(least))) if least >= most => {
            cx.problems.add(action.at(), "`keep-away` must be less than `within`")
        }
        _ => {}
    }
    let reach = Expr::Fact(FactExpr::new(PropertyId::REACH, Expr::Slot(ACTOR)));
    Some(Range { within: within.or(keep_away.is_none().then_some(reach)), keep_away, needs_sight })
}

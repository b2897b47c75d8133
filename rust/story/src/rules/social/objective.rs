//! The things that a quest asks for one by one, so that a quest log can count them.

use wagtongue_plan::Binary;

use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::text::line;
use crate::rules::text::line::line_key;
use crate::rules::{Expr, Kind, ONE, Scope, Template};
use crate::schema;
use crate::source::Element;

#[derive(Debug)]
pub(crate) struct ObjectiveRule {
    pub has: Expr,
    /// Nothing if `has` is true or false.
    pub of: Option<Expr>,
    pub label: Template,
}

impl ObjectiveRule {
    pub fn condition(&self) -> Expr {
        match &self.of {
            Some(of) => Expr::binary(Binary::AtLeast, self.has.clone(), of.clone()),
            None => self.has.clone(),
        }
    }
}

pub(super) fn compile_all(
    cx: &mut Context,
    quest: &Element,
    scope: &mut Scope,
) -> Vec<ObjectiveRule> {
    let compile = |(element, number): (&Element, usize)| {
        cx.expect(element, &schema::daily_life::OBJECTIVE);
        let written = cx.problems.keep(element.required("has"))?;
        let (has, kind) = cx.problems.keep(scope.any(&cx.rules, written))?;
        cx.rules.index_groups(&has);
        let of = read::attribute(cx, element, "of", Kind::Number, scope);
        let of = match (kind, of) {
            (Kind::Number, of) => Some(of.unwrap_or(Expr::Constant(ONE))),
            (Kind::Flag, None) => None,
            _ => {
                let message = "`has` is a number, or with no `of`, true or false";
                cx.problems.add(written.at(), message);
                return None;
            }
        };
        if element.text.is_empty() {
            cx.problems.add(element.at(), "an <objective> needs words, for the quest log");
        }
        // A line cannot freeze anything.
        let mut plain = scope.clone();
        plain.frozen = None;
        let key = line_key(quest, &format!("objective{number}"));
        Some(ObjectiveRule { has, of, label: line::template(cx, key, &element.text, &plain) })
    };
    quest.all("objective").zip(1..).filter_map(compile).collect()
}

//! Good and bad actions, and what it takes to go against one's nature.

use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::{Kind, Scope};
use crate::schema;
use crate::source::Element;

/// The moral colour of an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alignment {
    /// Kind or honest.
    Good,
    /// Cruel or dishonest.
    Bad,
}

impl Alignment {
    /// `good`, `bad` or, for neither, `neutral`.
    pub fn word(alignment: Option<Self>) -> &'static str {
        match alignment {
            Some(Self::Good) => "good",
            Some(Self::Bad) => "bad",
            None => "neutral",
        }
    }
}

pub(in crate::rules) fn read_alignment(cx: &mut Context, action: &Element) -> Option<Alignment> {
    let text = action.attribute("alignment")?;
    let position = text.position_among("alignment", &schema::behaviour::ALIGNMENTS);
    [Some(Alignment::Good), Some(Alignment::Bad), None][cx.problems.keep(position)?]
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::ORIENTATION);
    cx.problems.keep(element.required("cost"));
    cx.rules.cost_of_going_against_nature = cx.number(element, "cost", 0..=LARGEST).unwrap_or(0);
}

/// Its slots are `self`, `is_good`, `alike` and `unlike`. A later one replaces the prelude's.
pub(in crate::rules) fn compile_willingness(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::WILLINGNESS);
    let scope = &mut Scope::of(&["self"]);
    scope.add_slot("is_good", Kind::Flag);
    scope.add_slot("alike", Kind::Number);
    scope.add_slot("unlike", Kind::Number);
    cx.rules.willingness = Some(read::expr(cx, &element.text, Kind::Number, scope));
}

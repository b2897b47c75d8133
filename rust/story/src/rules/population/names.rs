//! What generated characters are called.

use super::stereotype;
use crate::rules::Audience;
use crate::rules::context::Context;
use crate::schema;
use crate::source::Element;

/// The choices for one part of a name.
#[derive(Debug)]
pub(crate) struct Names {
    pub audience: Audience,
    pub choices: Vec<String>,
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::population::NAMES);
    let choices: Vec<_> =
        element.text.items().iter().map(|it| cx.rules.grammar.note_name(it)).collect();
    if choices.is_empty() {
        cx.problems.add(element.at(), "<names> needs some, with commas between them");
    }
    let audience = stereotype::read_audience(cx, element);
    cx.rules.names.push(Names { audience, choices });
}

//! When the story is over, and whether it goes in turns.

use crate::rules::behaviour::topics;
use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::text::line;
use crate::rules::{Expr, Kind, Scope, Template, Topic};
use crate::schema;
use crate::source::Element;

/// A state in which the story is over.
#[derive(Debug)]
pub struct Ending {
    pub(crate) when: Expr,
    pub(crate) says: Template,
}

pub(in crate::rules) fn compile_turns(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::TURNS);
    cx.rules.takes_turns = true;
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::settings::ENDING);
    let Some(name) = cx.new_name(element, |rules, name| rules.endings.find(name)) else {
        return;
    };
    let scope = &mut Scope::default();
    let Some(when) = read::child(cx, element, "when", Kind::Flag, scope) else {
        return cx.problems.add(element.at(), "an ending needs a <when>");
    };
    let says = line::child_or_name(cx, element, "says", scope);
    let id = cx.rules.endings.push(&name, Ending { when, says });
    topics::add(cx, element, &name, Topic::Ending(id));
}

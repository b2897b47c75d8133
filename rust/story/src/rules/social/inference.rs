//! What a character concludes from what it knows.

use crate::rules::behaviour::{role, topics};
use crate::rules::context::Context;
use crate::rules::expression::{effects, read};
use crate::rules::text::line;
use crate::rules::{Assignment, Expr, Role, Scope, Template, Topic, TypeId};
use crate::schema;
use crate::source::Element;

/// A conclusion that is drawn once for each way to fill its roles, and stands while its condition
/// holds. Its slots are `self`, one that is kept free, and its roles.
#[derive(Debug)]
pub struct Inference {
    pub(crate) by: Vec<TypeId>,
    pub(crate) roles: Vec<Role>,
    /// The parts of `<when>` that need no role.
    pub(crate) when: Vec<Expr>,
    pub(crate) effects: Vec<Assignment>,
    pub(crate) says: Template,
}

impl Inference {
    pub(crate) fn conditions(&self) -> impl Iterator<Item = &Expr> {
        self.when.iter().chain(self.roles.iter().flat_map(|role| &role.filters))
    }
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::evidence::INFERENCE);
    let Some(name) = cx.new_name(element, |rules, name| rules.inferences.find(name)) else {
        return;
    };
    if element.child("when").is_none() {
        cx.problems.add(element.at(), "<inference> needs <when>, with what it is drawn from");
    }
    if element.child("says").is_some_and(|says| says.text.ends_with('.')) {
        cx.problems.add(
            element.at(),
            "an inference's <says> has no full stop, as in `{suspect} has no alibi`",
        );
    }
    let scope = &mut Scope::of(&["self", ""]);
    let mut roles = role::compile_all(cx, element, scope);
    for (role, written) in roles.iter_mut().zip(element.all("role")) {
        role.candidates = written.attribute("candidates").map_or(usize::MAX, |_| role.candidates);
    }
    read::lets(cx, element, scope);
    let inference = Inference {
        by: cx.character_types(element, "by"),
        when: role::read_when(cx, element, &mut roles, scope),
        effects: effects::read(cx, element, "does", scope),
        says: line::child_or_name(cx, element, "says", scope),
        roles,
    };
    let id = cx.rules.inferences.push(&name, inference);
    topics::add(cx, element, &name, Topic::Inference(id));
}

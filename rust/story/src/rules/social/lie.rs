//! Why anyone would lie.

use crate::rules::behaviour::{role, topics};
use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::{Expr, Kind, NewsId, Property, PropertyId, Role, Scope, TypeId};
use crate::schema;
use crate::source::{Element, Text};

/// A motive for lying. Its slots are `self`, `listener`, `culprit`, `victim`, `asked`, `rude`,
/// and its roles: the one who is blamed and, for an invention, the supposed victim.
#[derive(Debug)]
pub struct Lie {
    /// The news whose blame it shifts.
    pub(crate) about: Vec<NewsId>,
    /// The news that it makes up from nothing.
    pub(crate) invents: Option<NewsId>,
    /// The private link about which it lies. `culprit` is whose it is, `victim` is where it really
    /// leads, and the first role is where it is said to.
    pub(crate) property: Option<PropertyId>,
    pub(crate) when: Vec<Expr>,
    pub(crate) roles: Vec<Role>,
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::LIE);
    let Some(name) = cx.new_name(element, |rules, name| rules.lies.find(name)) else {
        return;
    };
    let scope = &mut Scope::of(&["self", "listener", "culprit"]);
    scope.add_slot("victim", Kind::Entity(TypeId::THING));
    scope.add_slot("asked", Kind::Flag);
    scope.add_slot("rude", Kind::Flag);
    let mut roles = role::compile_all(cx, element, scope);
    read::lets(cx, element, scope);
    let when = role::read_when(cx, element, &mut roles, scope);
    let about = topics::news_listed(cx, element, "about");
    let named = |name: &Text| cx.problems.keep(cx.rules.news.resolve("news", name));
    let invents = element.attribute("invents").and_then(named);
    let property = element.attribute("property").and_then(|name| {
        let id = cx.problems.keep(cx.rules.properties.resolve("property", name))?;
        if !matches!(
            &cx.rules.properties[id],
            Property { kind: Kind::Entity(_), assumed: Some(_), .. }
        ) {
            cx.problems.add(name.at(), format!("`{name}` is not a private <link>"));
        }
        Some(id)
    });
    match ["about", "invents", "property"].map(|form| element.attribute(form).is_some()) {
        _ if about.contains(&NewsId::LIE) || invents == Some(NewsId::LIE) => {
            cx.problems.add(element.at(), "a lie is about a deed, not about another lie");
        }
        [true, false, false] | [false, false, true] if !roles.is_empty() => {}
        [false, true, false] if roles.len() >= 2 => {}
        _ => cx.problems.add(
            element.at(),
            "a lie has `about` or `property` and a role for whom it names, or `invents` and a second for the victim",
        ),
    }
    cx.rules.lies.push(&name, Lie { about, invents, property, when, roles });
}

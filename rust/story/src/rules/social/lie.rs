//! Why anyone would lie.

use crate::rules::behaviour::{role, topics};
use crate::rules::context::Context;
use crate::rules::expression::{account, read};
use crate::rules::text::line;
use crate::rules::{
    Detail, Expr, Kind, NewsId, PropertyId, Role, RoleTypes, Scope, Template, TypeId,
};
use crate::schema;
use crate::source::{Element, Text};

/// A motive for lying. Its slots are `self`, `listener`, `culprit`, `victim`, `asked`, `rude`,
/// `pressed`, the details of the true account, and its roles. Unless it says otherwise, the first
/// role is the one who is blamed and, for an invention, the second is the supposed victim.
#[derive(Debug)]
pub struct Lie {
    /// The news that it twists.
    pub(crate) about: Vec<NewsId>,
    /// The news that it makes up from nothing.
    pub(crate) invents: Option<NewsId>,
    /// The private property about which it lies. `culprit` is whose it is, and `victim` is where a
    /// link really leads.
    pub(crate) property: Option<PropertyId>,
    pub(crate) when: Vec<Expr>,
    pub(crate) roles: Vec<Role>,
    pub(crate) details: Vec<Detail>,
    /// What is said in place of the truth. A property's value stands as the actor.
    pub(crate) instead: Vec<(Detail, Expr)>,
    /// What it is told for. Its one slot is `self`.
    pub(crate) label: Option<Template>,
}

pub(in crate::rules) fn compile(cx: &mut Context, element: &Element) {
    cx.expect(element, &schema::social::LIE);
    let Some(name) = cx.new_name(element, |rules, name| rules.lies.find(name)) else {
        return;
    };
    let about = topics::news_listed(cx, element, "about");
    let named = |name: &Text| cx.problems.keep(cx.rules.news.resolve("news", name));
    let invents = element.attribute("invents").and_then(named);
    let property = element.attribute("property").and_then(|name| {
        let id = cx.problems.keep(cx.rules.properties.resolve("property", name))?;
        if cx.rules.properties[id].assumed.is_none() {
            cx.problems.add(name.at(), format!("`{name}` is not private, so all know it"));
        }
        Some(id)
    });
    let scope = &mut Scope::of(&["self", "listener", "culprit"]);
    scope.add_slot("victim", Kind::Entity(TypeId::THING));
    scope.add_slot("asked", Kind::Flag);
    scope.add_slot("rude", Kind::Flag);
    let pressed = if account::is_taken(cx, element, "pressed", scope) { "" } else { "pressed" };
    scope.add_slot(pressed, Kind::Number);
    let of_news = cx.rules.roles_in_news(&[&about[..], invents.as_slice()].concat());
    let details = match about.is_empty() {
        true => Vec::new(),
        false => account::add_slots(cx, element, &of_news, scope),
    };
    let mut roles = role::compile_all(cx, element, scope);
    read::lets(cx, element, scope);
    let when = role::read_when(cx, element, &mut roles, scope);
    let value_kind = property.map(|id| cx.rules.properties[id].kind);
    let mut instead = read_instead(cx, element, &of_news, value_kind, scope);
    let is_usual = element.child("instead").is_none();
    if is_usual || invents.is_some() {
        let parties = [Detail::Actor, Detail::Target].into_iter();
        let parties = parties.take(if invents.is_some() { 2 } else { 1 });
        instead.splice(..0, parties.zip(roles.iter().map(|role| Expr::Slot(role.slot))));
    }
    match ["about", "invents", "property"].map(|form| element.attribute(form).is_some()) {
        _ if about.contains(&NewsId::LIE) || invents == Some(NewsId::LIE) => {
            cx.problems.add(element.at(), "a lie is about a deed, not about another lie");
        }
        _ if is_usual && matches!(value_kind, Some(Kind::Flag | Kind::Number)) => {
            cx.problems.add(element.at(), "a lie about a flag or a number needs <instead>, with what is said");
        }
        [true, false, false] | [false, false, true] if !(is_usual && roles.is_empty()) => {}
        [false, true, false] if roles.len() >= 2 => {}
        _ => cx.problems.add(
            element.at(),
            "a lie has `about` or `property` and a role for whom it names, or `invents` and a second for the victim",
        ),
    }
    let label = line::child(cx, element, "label", &Scope::of(&["self"]));
    cx.rules
        .lies
        .push(&name, Lie { about, invents, property, when, roles, details, instead, label });
}

fn read_instead(
    cx: &mut Context,
    lie: &Element,
    roles: &RoleTypes,
    value_kind: Option<Kind>,
    scope: &mut Scope,
) -> Vec<(Detail, Expr)> {
    let mut instead = Vec::new();
    for element in lie.all("instead") {
        cx.expect(element, &schema::evidence::INSTEAD);
        let part = match (value_kind, element.attribute("of")) {
            (Some(_), Some(name)) => {
                cx.problems.add(name.at(), "a property has only its value; remove `of`");
                continue;
            }
            (Some(kind), None) => Ok((Detail::Actor, kind)),
            (None, _) => element.required("of").and_then(|name| Detail::named(name, roles)),
        };
        if let Some((detail, kind)) = cx.problems.keep(part) {
            instead.push((detail, read::expr(cx, &element.text, kind, scope)));
        }
    }
    instead
}

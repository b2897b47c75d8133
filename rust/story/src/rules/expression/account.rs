//! The parts of an account of an event, and the names by which rules read them.

use super::{Expr, Kind, Scope};
use crate::rules::context::Context;
use crate::rules::{NewsId, Rules, TypeId};
use crate::source::{Element, Problem, Text, folded, unknown};

/// Something that an account says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Actor,
    Target,
    Place,
    /// In hours since the start, as `time` is.
    Began,
    Ended,
    Amount,
    /// Whether its actor had no company.
    Alone,
    Role(String),
}

const DETAILS: [(&str, Detail, Kind); 7] = [
    ("actor", Detail::Actor, Kind::Entity(TypeId::THING)),
    ("target", Detail::Target, Kind::Entity(TypeId::THING)),
    ("amount", Detail::Amount, Kind::Number),
    ("place", Detail::Place, Kind::Entity(TypeId::PLACE)),
    ("began", Detail::Began, Kind::Number),
    ("ended", Detail::Ended, Kind::Number),
    ("alone", Detail::Alone, Kind::Flag),
];
/// The details before this one have had their own slots in every rule.
const FIRST_EXTRA: usize = 3;

/// The name and type of each of some actions' roles.
pub(crate) type RoleTypes = Vec<(String, TypeId)>;

impl Detail {
    /// Every detail that an account with some roles has, by name.
    pub fn all(roles: &RoleTypes) -> impl Iterator<Item = (&str, Self, Kind)> {
        let roles =
            roles.iter().map(|(it, of)| (&it[..], Self::Role(it.clone()), Kind::Entity(*of)));
        DETAILS.into_iter().chain(roles)
    }

    pub fn named(name: &Text, roles: &RoleTypes) -> Result<(Self, Kind), Problem> {
        let wanted = if folded(name) == "time" { "began".into() } else { folded(name) };
        let found = Self::all(roles).find(|(it, ..)| *it == wanted);
        let choices = || Self::all(roles).map(|(it, ..)| it).chain(["time"]);
        let lost = || Problem::in_text(name, unknown("part", name, choices()));
        found.map(|(_, detail, kind)| (detail, kind)).ok_or_else(lost)
    }
}

/// Puts roles of one name together. Where their types differ, it may be anything.
pub(crate) fn merged<'a>(roles: impl Iterator<Item = (&'a str, TypeId)>) -> RoleTypes {
    let mut merged = RoleTypes::new();
    for (name, of) in roles {
        match merged.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) if *known != of => *known = TypeId::THING,
            Some(_) => {}
            None => merged.push((name.to_owned(), of)),
        }
    }
    merged
}

impl Rules {
    /// The roles of the actions that make some news.
    pub(crate) fn roles_in_news(&self, news: &[NewsId]) -> RoleTypes {
        merged(news.iter().flat_map(|&id| &self.news[id].roles).map(|(it, of)| (&it[..], *of)))
    }
}

/// Gives a slot to each further detail that a rule reads, and lists them. Anything that the rule or the
/// storyworld calls by the same name keeps it.
pub(in crate::rules) fn add_slots(
    cx: &Context,
    rule: &Element,
    roles: &RoleTypes,
    scope: &mut Scope,
) -> Vec<Detail> {
    let mut details = Vec::new();
    for (name, detail, kind) in Detail::all(roles).skip(FIRST_EXTRA) {
        if is_taken(cx, rule, name, scope) {
            continue;
        }
        if mentions(rule, name) {
            scope.add_slot(name, kind);
            details.push(detail);
        } else {
            // It is never read, and so costs nothing, but can be suggested for a misspelling.
            scope.add_name(name, Expr::NOBODY, kind);
        }
    }
    details
}

/// Whether a rule or its storyworld has a meaning of its own for a name.
pub(in crate::rules) fn is_taken(cx: &Context, rule: &Element, name: &str, scope: &Scope) -> bool {
    let mut own = rule.all("let").chain(rule.all("role"));
    own.any(|it| it.lower_case("name").is_some_and(|it| it == name))
        || scope.find(name).is_some()
        || cx.rules.defines.find(name).is_some()
        || cx.rules.declared.find(name).is_some()
}

fn mentions(element: &Element, name: &str) -> bool {
    let mut texts = element.attributes.iter().map(|(_, value)| value).chain([&element.text]);
    texts.any(|text| folded(text).contains(name))
        || element.children.iter().any(|it| mentions(it, name))
}

//! The blanks in a rule, which are filled with suitable entities.

use wagtongue_plan::Binary;

use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::{Expr, FactExpr, Kind, PropertyId, Scope, TypeId};
use crate::schema;
use crate::source::{Element, folded, unknown};

const MOST_ROLES: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Role {
    pub name: String,
    pub of: TypeId,
    pub slot: usize,
    pub pool: Pool,
    /// What a candidate must meet now.
    pub filters: Vec<Expr>,
    /// What a plan must bring about. Candidates who meet more of it already come first.
    pub wishes: Vec<Expr>,
    /// Then those who score higher, and then the nearer.
    pub prefer: Option<Expr>,
    /// How many candidates a planner weighs.
    pub candidates: usize,
    pub may_be_dead: bool,
    /// Only one step at a time may use the entity.
    pub exclusive: bool,
    /// The entity drops what it is doing when the action succeeds.
    pub interrupted: bool,
}

/// Where a role's candidates are looked for.
#[derive(Clone, Debug)]
pub(crate) enum Pool {
    Exactly(Expr),
    /// Among those whose link leads to the given entity.
    Linked(PropertyId, Expr),
    /// Among neighbours and acquaintances.
    Around,
}

impl Pool {
    /// Whether a filter of the role in some slot is the test of this pool's link.
    pub fn comes_of(&self, filter: &Expr, slot: usize) -> bool {
        let (Self::Linked(link, to), Expr::Binary(Binary::Equal, sides)) = (self, filter) else {
            return false;
        };
        let is_link = |it: &Expr| matches!(it, Expr::Fact(it) if it.property == *link && it.ends[0] == Expr::Slot(slot));
        sides.contains(to) && sides.iter().any(is_link)
    }
}

/// Compiles each `<role>` and adds it to the scope.
pub(in crate::rules) fn compile_all(
    cx: &mut Context,
    rule: &Element,
    scope: &mut Scope,
) -> Vec<Role> {
    if let Some(extra) = rule.all("role").nth(MOST_ROLES) {
        cx.problems.add(extra.at(), format!("a rule has at most {MOST_ROLES} roles"));
    }
    let part =
        if rule.is("action") { &schema::behaviour::ACTION_ROLE } else { &schema::common::ROLE };
    let roles = rule.all("role").map(|element| {
        cx.expect(element, part);
        compile(cx, element, scope)
    });
    roles.collect()
}

fn compile(cx: &mut Context, element: &Element, scope: &mut Scope) -> Role {
    let name = cx.problems.keep(element.required("name"));
    let name = name.map(|name| read::local_name(cx, name, scope)).unwrap_or_default();
    let exactly = element.attribute("is").map(|text| (text, scope.any(&cx.rules, text)));
    let (exactly, implied) = match exactly {
        None => (None, TypeId::CHARACTER),
        Some((_, Ok((expr, Kind::Entity(of))))) => (Some(expr), of),
        Some((text, _)) => {
            (Some(read::expr(cx, text, Kind::Entity(TypeId::THING), scope)), TypeId::THING)
        }
    };
    let of = element.attribute("type").map_or(implied, |name| cx.type_named(name));
    let slot = scope.add_slot(&name, Kind::Entity(of));
    let mut role = Role {
        name,
        of,
        slot,
        pool: exactly.map_or(Pool::Around, Pool::Exactly),
        filters: Vec::new(),
        wishes: Vec::new(),
        prefer: read::attribute(cx, element, "prefer", Kind::Number, scope),
        candidates: cx.whole(element, "candidates", 1..=64).unwrap_or(3) as usize,
        may_be_dead: cx.flag(element, "dead"),
        exclusive: cx.flag(element, "exclusive"),
        interrupted: cx.flag(element, "interrupted"),
    };
    if let Some(filter) = read::attribute(cx, element, "where", Kind::Flag, scope) {
        filter.conjuncts().into_iter().for_each(|part| add_filter(cx, &mut role, part));
    }
    role
}

/// A filter of the form `role.link == other` lets an index supply the candidates.
fn add_filter(cx: &Context, role: &mut Role, filter: &Expr) {
    if let (Pool::Around, Expr::Binary(Binary::Equal, sides)) = (&role.pool, filter) {
        for (near, far) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            let Expr::Fact(FactExpr { property, ends }) = near else { continue };
            let row = &cx.rules.properties[*property];
            let is_public_link = matches!(row.kind, Kind::Entity(_)) && row.assumed.is_none();
            let is_known = far.last_slot() < Some(role.slot) && *far != Expr::NOBODY;
            if is_public_link && is_known && ends[0] == Expr::Slot(role.slot) {
                role.pool = Pool::Linked(*property, far.clone());
            }
        }
    }
    role.filters.push(filter.clone());
}

/// Hands each part of a condition to the role that completes it, so that candidates are
/// weeded before they are ranked. Returns the parts that need no role.
pub(super) fn share_out(cx: &Context, condition: &Expr, roles: &mut [Role]) -> Vec<Expr> {
    let mut rest = Vec::new();
    for part in condition.conjuncts() {
        match roles.iter_mut().find(|role| Some(role.slot) == part.last_slot()) {
            Some(role) => add_filter(cx, role, part),
            None => rest.push(part.clone()),
        }
    }
    rest
}

/// The parts of a rule's `<when>` that need no role. The others go to the roles.
pub(in crate::rules) fn read_when(
    cx: &mut Context,
    rule: &Element,
    roles: &mut [Role],
    scope: &mut Scope,
) -> Vec<Expr> {
    let when = read::child(cx, rule, "when", Kind::Flag, scope);
    when.map(|when| share_out(cx, &when, roles)).unwrap_or_default()
}

/// The slot of the role that an attribute names.
pub(in crate::rules) fn slot_named(
    cx: &mut Context,
    element: &Element,
    attribute: &str,
    roles: &[Role],
) -> Option<usize> {
    let name = element.attribute(attribute)?;
    let role = roles.iter().find(|role| role.name == folded(name));
    let problem = match role {
        Some(role) if cx.rules.may_overlap(role.of, TypeId::CHARACTER) => {
            return Some(role.slot);
        }
        Some(_) => format!("`{attribute}` names a character, and `{name}` is not one"),
        None => unknown("role", name, roles.iter().map(|role| role.name.as_str())),
    };
    cx.problems.add(name.at(), problem);
    None
}

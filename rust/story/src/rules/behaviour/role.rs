//! The blanks in a rule, which are filled with suitable entities.

use wagtongue_plan::Binary;

use crate::rules::context::Context;
use crate::rules::expression::read;
use crate::rules::{
    EntityId, Expr, FactExpr, Kind, ONE, PropertyId, Rules, Scope, Shape, TypeId, View,
};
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
    /// How many may use the entity at once, if that is limited. Its one slot is the entity.
    pub room: Option<Expr>,
    /// The goal's priority, if this is the last role that it reads.
    pub priority: Option<Expr>,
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

impl Rules {
    /// Whether any plan can keep anything from others.
    pub(crate) fn has_reservations(&self) -> bool {
        self.reserves_roles || self.reserves_goods
    }
}

impl Role {
    /// The flags that a candidate must have set, each with its filter.
    pub fn flags(&self) -> impl Iterator<Item = (PropertyId, &Expr)> {
        self.filters.iter().filter_map(|filter| match filter {
            Expr::Fact(flag) if flag.ends[0] == Expr::Slot(self.slot) => {
                Some((flag.property, filter))
            }
            _ => None,
        })
    }

    /// How many may use an entity in this role at once, if that is limited.
    pub fn room_at(&self, entity: EntityId, view: &impl View) -> Option<u32> {
        let room = self.room.as_ref()?.value(view, &[entity.value()]) / ONE;
        Some(room.clamp(0, u32::MAX.into()) as u32)
    }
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
    let part = match () {
        _ if rule.is("action") => &schema::behaviour::ACTION_ROLE,
        _ if rule.is("goal") => &schema::behaviour::GOAL_ROLE,
        _ => &schema::common::ROLE,
    };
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
    let room = read_room(cx, element, &name, of);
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
        room,
        priority: None,
        interrupted: cx.flag(element, "interrupted"),
    };
    if let Some(filter) = read::attribute(cx, element, "where", Kind::Flag, scope) {
        filter.conjuncts().into_iter().for_each(|part| add_filter(cx, &mut role, part));
    }
    role
}

fn read_room(cx: &mut Context, role: &Element, name: &str, of: TypeId) -> Option<Expr> {
    let scope = &mut Scope::default();
    scope.add_slot(name, Kind::Entity(of));
    let room = read::attribute(cx, role, "room", Kind::Number, scope);
    if matches!(room, Some(Expr::Constant(room)) if room < ONE || room % ONE != 0) {
        cx.problems.add(role.at(), "`room` is how many may use it at once: 1 or more");
    }
    let room = room.or(cx.flag(role, "exclusive").then_some(Expr::Constant(ONE)));
    cx.rules.reserves_roles |= room.is_some();
    room
}

/// Has the world list those who have a flag that some role asks for, so that the one marked tree
/// is found without going through the forest. A settlement's own lists are short already.
pub(in crate::rules) fn index_flags(rules: &mut Rules) {
    let of_actions = rules.actions.iter().flat_map(|(_, action)| &action.roles);
    let roles = of_actions.chain(rules.goals.iter().flat_map(|(_, goal)| &goal.roles));
    let flags: Vec<_> = roles.flat_map(|role| role.flags().map(|(flag, _)| flag)).collect();
    for flag in flags.into_iter().filter(|_| !rules.has_counterparts) {
        let row = &mut rules.properties[flag];
        row.is_indexed = row.shape == Shape::Plain
            && row.assumed.is_none()
            && row.default == 0
            && flag != PropertyId::ALIVE;
    }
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

//! Behavioural patterns: situations among several entities, which give goals to those in them.

use rustc_hash::FxHashSet;
use wagtongue_plan::Binary;

use super::goal::GoalContext;
use super::{goal, role};
use crate::rules::context::{Context, LARGEST};
use crate::rules::expression::read;
use crate::rules::{Expr, FactExpr, GoalId, Pool, PropertyId, Role, Scope, TypeId, Value, View};
use crate::schema;
use crate::source::{Element, Text, same_name};

/// A situation to watch for. Its slots are its roles.
#[derive(Debug)]
pub struct Pattern {
    /// What the storyworld calls it.
    pub name: String,
    pub(crate) roles: Vec<Role>,
    /// Each with a bit for every role that it reads.
    pub(crate) conditions: Vec<(Expr, u16)>,
    /// Each goal, with the slot of the one who gets it.
    pub(crate) gives: Vec<(GoalId, usize)>,
    /// Whether it can come to hold with no fact changing, as by the clock.
    pub(crate) drifts: bool,
}

impl Pattern {
    pub(crate) fn holds(&self, view: &impl View, cast: &[Value]) -> bool {
        self.conditions.iter().all(|(condition, _)| condition.holds(view, cast))
    }
}

pub(in crate::rules) fn compile_all<'a>(
    cx: &mut Context,
    goals: &mut GoalContext,
    elements: impl Iterator<Item = &'a Element>,
) {
    let mut taken = FxHashSet::default();
    cx.each(elements, |cx, element| compile(cx, goals, element, &mut taken));
}

fn compile(
    cx: &mut Context,
    goals: &mut GoalContext,
    element: &Element,
    taken: &mut FxHashSet<String>,
) {
    cx.expect(element, &schema::behaviour::PATTERN);
    let Some(name) = cx.new_name(element, |_, name| taken.get(name)) else { return };
    if element.child("role").is_none() || element.child("goal").is_none() {
        return cx.problems.add(element.at(), "a pattern needs a <role> and a <goal>");
    }
    cx.number(element, "priority", -LARGEST..=LARGEST);
    let scope = &mut Scope::default();
    let mut roles = role::compile_all(cx, element, scope);
    read::lets(cx, element, scope);
    let mut conditions = role::read_when(cx, element, &mut roles, scope);
    for role in &roles {
        if let Pool::Exactly(expr) = &role.pool {
            conditions.push(Expr::binary(Binary::Equal, Expr::Slot(role.slot), expr.clone()));
        }
        conditions.extend(role.filters.iter().cloned());
    }
    let specificity = roles.len() + conditions.len();
    let living = roles.iter().filter(|role| !role.may_be_dead);
    conditions.extend(
        living.map(|role| Expr::Fact(FactExpr::new(PropertyId::ALIVE, Expr::Slot(role.slot)))),
    );
    for condition in &conditions {
        condition.each_fact(|fact| cx.rules.properties[fact.property].is_matched = true);
    }
    let mut gives = Vec::new();
    for goal in element.all("goal") {
        cx.problems.keep(goal.required("for"));
        let Some(slot) = role::slot_named(cx, goal, "for", &roles) else { continue };
        let Some(id) = goal::compile(cx, goals, &given_goal(cx, goal, element, &roles, slot))
        else {
            continue;
        };
        let rule = &mut cx.rules.goals[id];
        (rule.by, rule.specificity) = (Vec::new(), specificity);
        rule.pattern = Some(cx.rules.patterns.len());
        gives.push((id, slot));
    }
    let drifts = conditions.iter().any(Expr::drifts);
    let conditions = conditions.into_iter().map(|it| (it.clone(), it.slots_read())).collect();
    taken.insert(name.clone());
    cx.rules.patterns.push(Pattern { name, roles, conditions, gives, drifts });
}

/// A pattern's goal as an ordinary one, whose first roles are the pattern's.
fn given_goal(
    cx: &Context,
    goal: &Element,
    pattern: &Element,
    roles: &[Role],
    slot: usize,
) -> Element {
    let word = |word: &str| Text::new(word, goal.at());
    let blank = |name: &str| Element { name: word(name), ..Element::default() };
    let restate = |role: &Role| {
        let mut element = blank("role");
        element.default_attribute("name", &word(&role.name));
        element.default_attribute("type", &word(cx.rules.types.name(role.of)));
        element
    };
    let mut whole = goal.clone();
    whole.attributes.retain(|(name, _)| !same_name(name, "for"));
    if let Some(priority) = pattern.attribute("priority") {
        whole.default_attribute("priority", priority);
    }
    whole.children.splice(..0, roles.iter().map(restate).chain(pattern.all("let").cloned()));
    // A player pursues a goal as a quest.
    let is_for_player = cx.rules.lineage(roles[slot].of).any(|of| of == TypeId::PLAYER);
    if is_for_player && goal.child("quest").is_none() {
        let mut quest = blank("quest");
        goal.attribute("name").into_iter().for_each(|name| quest.default_attribute("name", name));
        whole.children.push(quest);
    }
    whole
}

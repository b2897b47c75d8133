//! `<can>` and `<cannot>`: what particular characters may do with particular things.

use std::collections::BTreeMap;

use wagtongue_plan::Binary;

use crate::rules::context::Context;
use crate::rules::text::line;
use crate::rules::text::line::line_key;
use crate::rules::{ACTOR, Clause, EngineLine, EntityId, Expr, Role, Scope, TypeId};
use crate::schema;
use crate::source::{Element, Problem, Text, unknown};

const MOST_BINDINGS: usize = 256;

/// The bindings whose actions are yet to be compiled, by the action's name.
pub(super) struct Permissions<'a>(BTreeMap<Option<String>, Vec<&'a Element>>);

impl<'a> Permissions<'a> {
    pub fn new(bindings: impl Iterator<Item = &'a Element>) -> Self {
        let mut by_action = BTreeMap::<_, Vec<_>>::new();
        bindings.for_each(|it| by_action.entry(it.lower_case("action")).or_default().push(it));
        Self(by_action)
    }
}

struct Binding {
    permits: bool,
    tests: Vec<Expr>,
    /// How many entities it names, and then how many types.
    specificity: (usize, usize),
}

/// One need that holds an action's bindings, and the characters to whom they give the action.
pub(in crate::rules) fn need_for(
    cx: &mut Context,
    permissions: &mut Permissions,
    action: &Element,
    by: &[TypeId],
    roles: &[Role],
    scope: &Scope,
) -> (Option<Clause>, Vec<EntityId>) {
    let elements = permissions.0.remove(&action.lower_case("name")).unwrap_or_default();
    if cx.rules.actions.next_id().is_built_in() {
        let name = action.lower_case("name").unwrap_or_default();
        let remedy = "name the action that is done at the place instead";
        for element in &elements {
            let why = format!("`{name}` is built in, so <{}> cannot govern it", element.name);
            let message = if name == "go" { format!("{why}; {remedy}") } else { why };
            cx.problems.add(element.at(), message);
        }
        return (None, Vec::new());
    }
    if let Some(extra) = elements.get(MOST_BINDINGS) {
        let message = format!("an action has at most {MOST_BINDINGS} bindings; bind a type");
        cx.problems.add(extra.at(), message);
    }
    let mut bindings: Vec<_> =
        elements.iter().take(MOST_BINDINGS).map(|it| read_binding(cx, it, roles)).collect();

    let permitted = elements.iter().filter(|element| element.is("can"));
    let actors = permitted.filter_map(|it| cx.rules.declared.find(it.attribute("actor")?));
    let granted: Vec<_> =
        actors.filter(|&id| !by.iter().any(|&of| cx.rules.declared[id].is(of))).collect();
    // One who has the action only by a binding has it for nothing else.
    bindings.extend(granted.iter().map(|&id| Binding {
        permits: false,
        tests: vec![is_entity(ACTOR, id)],
        specificity: (0, 0),
    }));

    bindings.sort_by_key(|binding| (binding.specificity, !binding.permits));
    let overrule = |otherwise, Binding { permits, tests, .. }| {
        Expr::If(Box::new([Expr::all(tests), Expr::Constant(permits as _), otherwise]))
    };
    let excuse = elements.iter().find_map(|element| element.attribute("else"));
    let otherwise = excuse.map(|it| line::template(cx, line_key(action, "cannot"), it, scope));
    let clause = (!bindings.is_empty()).then(|| Clause {
        expr: bindings.into_iter().fold(Expr::TRUE, overrule),
        source: "no binding forbids it".into(),
        otherwise: Some(otherwise.unwrap_or(EngineLine::WhyForbidden.template())),
    });
    (clause, granted)
}

fn read_binding(cx: &mut Context, element: &Element, roles: &[Role]) -> Binding {
    let parts = roles.iter().map(|role| (role.name.as_str(), role.slot, role.of));
    let parts = [("actor", ACTOR, TypeId::CHARACTER)].into_iter().chain(parts);
    let names: Vec<_> = roles.iter().map(|role| role.name.as_str()).collect();
    let part = if element.is("can") { &schema::behaviour::CAN } else { &schema::behaviour::CANNOT };
    element.expect(part, &names, &mut cx.problems);
    let mut tests = Vec::new();
    for (name, slot, of) in parts {
        let test = element.attribute(name).map(|value| test_for(cx, value, slot, of));
        tests.extend(test.and_then(|test| cx.problems.keep(test)));
    }
    let types = tests.iter().filter(|test| matches!(test, Expr::Is(..))).count();
    Binding { permits: element.is("can"), specificity: (tests.len() - types, types), tests }
}

fn test_for(cx: &Context, name: &Text, slot: usize, wanted: TypeId) -> Result<Expr, Problem> {
    let rules = &cx.rules;
    let (test, fits) = match (rules.declared.find(name), rules.types.find(name)) {
        (Some(id), _) => (is_entity(slot, id), rules.declared[id].is(wanted)),
        (_, Some(of)) => (Expr::Is(Box::new(Expr::Slot(slot)), of), rules.may_overlap(of, wanted)),
        _ => {
            let choices = rules.declared.names().chain(rules.types.names());
            return Err(Problem::in_text(name, unknown("id or type", name, choices)));
        }
    };
    let unfit = || format!("`{name}` cannot fill a role of type `{}`", rules.types.name(wanted));
    if fits { Ok(test) } else { Err(Problem::in_text(name, unfit())) }
}

/// Reports the bindings that no action took.
pub(super) fn report_strays(cx: &mut Context, permissions: Permissions) {
    let strays = permissions.0.into_values().flatten();
    cx.each(strays, |cx, binding| {
        let action = binding.required("action");
        cx.problems.keep(action.and_then(|name| cx.rules.actions.resolve("action", name)))
    });
}

fn is_entity(slot: usize, id: EntityId) -> Expr {
    Expr::binary(Binary::Equal, Expr::Slot(slot), Expr::Constant(id.value()))
}

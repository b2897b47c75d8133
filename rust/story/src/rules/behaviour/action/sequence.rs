//! Actions that are made of other actions. A planner sees one action, with their net conditions
//! and effects, and a character takes the steps one at a time.

use wagtongue_plan::Binary;

use crate::rules::context::Context;
use crate::rules::expression::{LARGEST_NET, Net, read};
use crate::rules::{
    ACTOR, Action, ActionId, Assignment, Clause, Expr, FactExpr, Kind, PATRON, Role, Scope, Value,
};
use crate::schema;
use crate::source::{Element, Text};

const MOST_STEPS: usize = 64;

#[derive(Debug)]
pub(crate) struct Sequence {
    /// Each step's action, and what fills its slots.
    pub steps: Vec<(ActionId, Vec<Expr>)>,
    /// How many of the action's needs, at the front, are its own and not derived.
    pub own_needs: usize,
    /// What it does itself, after the last step.
    pub own_effects: Vec<Assignment>,
    /// Its steps, with those of the sequences inside it.
    length: usize,
}

/// Adds to an action what its `<do>` steps need and do.
pub(super) fn derive(cx: &mut Context, element: &Element, action: &mut Action, scope: &mut Scope) {
    if element.child("do").is_none() {
        return;
    }
    let attributes = ["at", "seconds", "until", "progress", "delegable", "sends"]
        .map(|it| element.attribute(it).is_some());
    if attributes.contains(&true)
        || ["consent", "outcome"].iter().any(|it| element.child(it).is_some())
    {
        let message = "a sequence leaves place, time, errands, consent and outcomes to its steps";
        cx.problems.add(element.at(), message);
    }
    let (own_needs, own_effects) = (action.needs.len(), std::mem::take(&mut action.effects));
    let mut sequence = Sequence { steps: Vec::new(), own_needs, own_effects, length: 0 };
    let (mut net, mut cost) = (Net::default(), Expr::Constant(0));
    for written in element.all("do") {
        let Some((id, slots)) = read_step(cx, written, scope) else { continue };
        let step = &cx.rules.actions[id];
        sequence.length += step.sequence.as_ref().map_or(1, |inner| inner.length + 1);
        let appended = append(cx, step, &slots, action, &mut net);
        let too_long = format!("a sequence has at most {MOST_STEPS} steps in all");
        if let Some(why) = appended.err().or((sequence.length > MOST_STEPS).then_some(too_long)) {
            return cx.problems.add(written.at(), why);
        }
        cost = Expr::binary(Binary::Add, cost, step.cost.with(&slots));
        if sequence.steps.is_empty() {
            action.at = step.at.as_ref().map(|at| at.with(&slots));
        }
        sequence.steps.push((id, slots));
    }
    net.then(&sequence.own_effects);
    net.drop_undone(&action.conditions().flat_map(Expr::conjuncts).collect::<Vec<_>>());
    if element.child("cost").is_none() {
        action.cost = cost;
    }
    (action.effects, action.sequence) = (net.0, Some(sequence));
}

fn append(
    cx: &Context,
    step: &Action,
    slots: &[Expr],
    whole: &mut Action,
    net: &mut Net,
) -> Result<(), String> {
    if step.effects.iter().any(Assignment::is_for_each) || !step.guests.is_empty() {
        return Err("a step of a sequence has no `for` and nobody who `joins`; use a <task>".into());
    }
    let sources = step.needs.iter().map(|need| need.source.as_str()).chain(["consent"]);
    for (condition, source) in step.conditions().zip(sources) {
        let expr = net.after(&condition.with(slots));
        if expr == Expr::Constant(0) {
            return Err(format!("this step needs `{source}`, which the earlier steps undo"));
        }
        whole.require(expr, source);
    }
    let restate = |effect: &Assignment| Assignment {
        when: effect.when.as_ref().map(|when| when.with(slots)),
        target: FactExpr {
            ends: Box::new(effect.target.ends.each_ref().map(|end| end.with(slots))),
            ..effect.target
        },
        change: effect.change,
        value: effect.value.with(slots),
        fate: effect.fate,
    };
    let effects: Vec<_> = step.effects.iter().map(restate).collect();
    net.then(&effects);
    // A limit stops a step even where a later one would make up for it.
    for target in effects.into_iter().map(|effect| effect.target) {
        let property = &cx.rules.properties[target.property];
        let limits = [(Binary::AtLeast, property.min), (Binary::AtMost, property.max)];
        let is_limited = property.kind == Kind::Number && !property.clamps;
        for (test, limit) in limits.into_iter().filter(|_| is_limited) {
            if ![Value::MIN, Value::MAX].contains(&limit) {
                let within = Expr::binary(test, Expr::Fact(target.clone()), Expr::Constant(limit));
                whole.require(net.after(&within), &format!("{} within its limits", property.noun));
            }
        }
    }
    whole.gates.extend(step.gates.iter().cloned());
    whole.gates_in_person.extend(step.gates_in_person.iter().cloned());
    let mut parts = whole.conditions().chain(net.0.iter().map(|effect| &effect.value));
    if parts.any(|expr| expr.size() > LARGEST_NET) {
        return Err("what these steps do together is too involved; use a <task>".into());
    }
    Ok(())
}

fn read_step(
    cx: &mut Context,
    element: &Element,
    scope: &mut Scope,
) -> Option<(ActionId, Vec<Expr>)> {
    let name = cx.problems.keep(element.required("action"))?;
    let id = cx.rules.actions.find(name)?;
    if id.is_built_in() || cx.rules.actions[id].sends.is_some() {
        cx.problems.add(name.at(), format!("`{name}` is a means, which a plan adds itself"));
    }
    let roles = cx.rules.actions[id].roles.clone();
    let names: Vec<_> = roles.iter().map(|role| role.name.as_str()).collect();
    element.expect(&schema::behaviour::SEQUENCE_STEP, &names, &mut cx.problems);
    let filled: Vec<_> = roles.iter().map(|role| filler(cx, element, role, scope)).collect();
    let parties = [ACTOR, PATRON].map(|slot| Some(Expr::Slot(slot)));
    Some((id, parties.into_iter().chain(filled).collect::<Option<_>>()?))
}

/// A role that is not given takes the sequence's role of the same name.
fn filler(cx: &mut Context, step: &Element, role: &Role, scope: &mut Scope) -> Option<Expr> {
    let namesake = scope.find(&role.name).map(|_| Text::new(&role.name, step.at()));
    let written = step.attribute(&role.name).cloned().or(namesake);
    let expr = written.map(|text| read::expr(cx, &text, Kind::Entity(role.of), scope));
    let plain =
        expr.filter(|expr| matches!(expr, Expr::Slot(_) | Expr::Constant(_) | Expr::Local(_)));
    if plain.is_none() {
        let message = format!("give `{}` one of the sequence's roles, or an id", role.name);
        cx.problems.add(step.at(), message);
    }
    plain
}

impl Action {
    fn require(&mut self, expr: Expr, source: &str) {
        if expr != Expr::TRUE && self.needs.iter().all(|need| need.expr != expr) {
            self.needs.push(Clause { expr, source: source.to_owned(), otherwise: None });
        }
    }

    /// The actions that it is made of, if it is a sequence.
    pub fn steps(&self) -> impl Iterator<Item = ActionId> {
        self.sequence.iter().flat_map(|sequence| &sequence.steps).map(|(id, _)| *id)
    }
}

//! All that must hold for a step, with the author's words for each part.

use wagtongue_plan::Binary;

use crate::mind::BeliefView;
use crate::mind::planning::unseen::watchers;
use crate::rules::{
    ActionId, Assignment, Change, EntityId, Expr, Fact, FactExpr, Kind, TypeId, Value, View,
};
use crate::world::BoundAction;
use crate::world::outcome;

#[derive(Clone, Copy)]
pub(super) enum Need<'a> {
    /// A `<needs>`, or a role's `where`.
    Written(&'a str),
    Consent(EntityId),
    /// That this one should not be watching.
    Unseen(EntityId),
    /// So much of something that the step uses up.
    Enough(Fact, Value),
    /// Room below a property's `max`.
    Room(Fact),
    /// Something to divide by.
    Divisor,
    /// For one who cannot walk, to be at a place.
    At(EntityId),
    /// Something of a type for a role, where there is none yet.
    Made(TypeId),
    /// What the author has no words for.
    Unsaid,
}

/// A condition with no slots left in it.
#[derive(Clone)]
pub(super) struct Part<'a> {
    pub need: Need<'a>,
    pub expr: Expr,
}

pub(super) fn filled(expr: &Expr, slots: &[Value]) -> Expr {
    rewritten(expr, &|part| match part {
        Expr::Slot(slot) => Some(Expr::Constant(slots[*slot])),
        _ => None,
    })
}

/// A copy, with the outermost parts for which `replace` gives something replaced.
pub(super) fn rewritten(expr: &Expr, replace: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
    let one = |part: &Expr| rewritten(part, replace);
    let two = |parts: &[Expr; 2]| Box::new(parts.each_ref().map(one));
    replace(expr).unwrap_or_else(|| match expr {
        Expr::Fact(fact) => Expr::Fact(FactExpr { ends: two(&fact.ends), ..*fact }),
        Expr::Is(entity, of) => Expr::Is(Box::new(one(entity)), *of),
        Expr::Distance(ends) => Expr::Distance(two(ends)),
        Expr::SlotOr(_, usual) => one(usual),
        Expr::Unborn(unborn, origin) => Expr::Unborn(*unborn, Box::new(one(origin))),
        Expr::Recall(it) => Expr::recall(it.query.clone(), it.arguments.iter().map(one).collect()),
        Expr::Whim(about) => Expr::Whim(Box::new(one(about))),
        Expr::Unary(operator, operand) => Expr::unary(*operator, one(operand)),
        Expr::Binary(operator, sides) => Expr::Binary(*operator, two(sides)),
        Expr::If(parts) => Expr::If(Box::new(parts.each_ref().map(one))),
        other => {
            let mut copy = other.clone();
            copy.parts_mut().iter_mut().for_each(|part| *part = one(part));
            copy
        }
    })
}

pub(super) fn reading(fact: Fact) -> Expr {
    let ends = [fact.subject, fact.toward].map(|end| Expr::Constant(end.value()));
    Expr::Fact(FactExpr { property: fact.property, ends: Box::new(ends) })
}

/// The parts that `and` joins.
pub(super) fn parts<'a>(need: Need<'a>, expr: &Expr, slots: &[Value]) -> Vec<Part<'a>> {
    expr.conjuncts().into_iter().map(|part| Part { need, expr: filled(part, slots) }).collect()
}

/// An action's needs and its consent.
pub(super) fn written<'a>(view: BeliefView<'a>, id: ActionId, slots: &[Value]) -> Vec<Part<'a>> {
    let action = &view.rulebook().actions[id];
    let needs = action.needs.iter().map(|need| (Need::Written(&need.source), &need.expr));
    let consent = action
        .agreements()
        .map(|consent| (Need::Consent(EntityId::from_value(slots[consent.slot])), &consent.expr));
    let written = needs.chain(consent).flat_map(|(need, expr)| parts(need, expr, slots));
    let watchers = watchers(view, &BoundAction::new(id, slots.iter().copied().collect()));
    written
        .chain(watchers.into_iter().map(|(who, expr)| Part { need: Need::Unseen(who), expr }))
        .collect()
}

/// The limits that some effects would pass as things stand.
pub(super) fn limits<'a>(
    view: &impl View,
    effects: &[Assignment],
    slots: &[Value],
) -> Vec<Part<'a>> {
    let changes = outcome(effects, view, slots);
    if changes.divides_by_zero() {
        return divisors(view, effects, slots);
    }
    let passed = changes.facts().filter_map(|fact| {
        let (row, after) = (&view.rules().properties[fact.property], changes.after(view, fact));
        let (need, operator, limit) = match after {
            _ if row.clamps || row.kind != Kind::Number => return None,
            _ if after < row.min => {
                let enough = view.fact(fact).saturating_add(row.min.saturating_sub(after));
                (Need::Enough(fact, enough), Binary::AtLeast, row.min)
            }
            _ if after > row.max => (Need::Room(fact), Binary::AtMost, row.max),
            _ => return None,
        };
        let on_it = effects.iter().filter(|effect| effect.target.fact(view, slots) == fact);
        let applied = on_it.filter(|it| it.when.as_ref().is_none_or(|it| it.holds(view, slots)));
        let after = applied.fold(reading(fact), |before, effect| {
            let value = filled(&effect.value, slots);
            match effect.change {
                Change::Set => value,
                Change::Add => Expr::binary(Binary::Add, before, value),
                Change::Subtract => Expr::binary(Binary::Subtract, before, value),
            }
        });
        Some(Part { need, expr: Expr::binary(operator, after, Expr::Constant(limit)) })
    });
    passed.collect()
}

/// That what some effects divide by, which is now zero, should not be.
fn divisors<'a>(view: &impl View, effects: &[Assignment], slots: &[Value]) -> Vec<Part<'a>> {
    let mut parts = Vec::new();
    for expr in effects.iter().flat_map(|effect| effect.when.iter().chain([&effect.value])) {
        expr.walk(&mut |part| match part {
            Expr::Binary(op, sides) if op.divides() && sides[1].value(view, slots) == 0 => {
                let divisor = filled(&sides[1], slots);
                let expr = Expr::binary(Binary::NotEqual, divisor, Expr::Constant(0));
                parts.push(Part { need: Need::Divisor, expr });
            }
            _ => {}
        });
    }
    parts
}

//! Writes a group out for a planner, with a term for each who could be in it.

use wagtongue_plan::{Binary, Formula};

use super::Formulator;
use crate::rules::{Expr, Grounder, Members, PropertyId, Slots, Total, Value, View};

/// Each who could be a member at some point of a plan, as slots, and the test that it is one.
fn members(formulator: &mut Formulator, group: &Members, slots: &[Value]) -> Vec<(Slots, Formula)> {
    let view = formulator.view();
    let lasting = group.tie.filter(|tie| !formulator.changeable().includes(tie.property));
    let tie = lasting.map(|tie| (tie, formulator.entity(&group.parts[0], slots)));
    let mut candidates = view.candidates(group.of, tie);
    // The one who plans can walk into the group.
    if lasting.is_some_and(|tie| tie.property == PropertyId::PLACE)
        && view.is(view.me, group.of)
        && !candidates.contains(&view.me)
    {
        candidates.push(view.me);
    }
    let tested = candidates.into_iter().map(|id| {
        let slots = group.slots_for(id, slots);
        let test = formulator.formula(group.test(), &slots);
        (slots, test)
    });
    tested.filter(|(_, test)| *test != Formula::Constant(0)).collect()
}

pub(super) fn total(formulator: &mut Formulator, group: &Members, slots: &[Value]) -> Formula {
    let mut terms = Vec::new();
    for (slots, test) in members(formulator, group, slots) {
        let value = formulator.branch((&test, true), group.value(), &slots);
        terms.push(match group.total {
            Total::Sum => Formula::choose(test, value, Formula::Constant(0)),
            _ => Formula::binary(Binary::And, test, value),
        });
    }
    let operator = if group.total == Total::Sum { Binary::Add } else { Binary::Or };
    terms.sort_by_key(|term| term.fixed().is_none());
    joined(operator, terms)
}

/// By halves, so that a large group does not nest deeply.
fn joined(operator: Binary, mut terms: Vec<Formula>) -> Formula {
    if terms.len() <= 1 {
        return terms.pop().unwrap_or(Formula::Constant(0));
    }
    let later = terms.split_off(terms.len() / 2);
    Formula::binary(operator, joined(operator, terms), joined(operator, later))
}

/// The slots and the condition for each time that an effect for each of a group might happen.
pub(super) fn cases(
    formulator: &mut Formulator,
    when: &Expr,
    slots: &[Value],
) -> Vec<(Slots, Formula)> {
    let Some(group) = when.as_each() else {
        return vec![(Slots::from_slice(slots), formulator.formula(when, slots))];
    };
    let mut all = Vec::new();
    for (slots, test) in members(formulator, group, slots) {
        let inner = cases(formulator, group.value(), &slots).into_iter();
        all.extend(
            inner.map(|(slots, it)| (slots, Formula::binary(Binary::And, test.clone(), it))),
        );
    }
    all
}

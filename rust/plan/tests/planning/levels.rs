//! Graphplan uses the fewest levels, and knows when no number of them is enough.

use std::cell::Cell;
use std::collections::BTreeSet;

use wagtongue_plan::*;

use crate::brute_force::{all_hold, value};
use crate::build::*;
use crate::random::{self, check};

/// What a variable holds after two steps of one level set it differently. No condition accepts it.
const MUDDLED: Value = -1;

fn writes(operator: &Operator) -> impl Iterator<Item = (usize, Value)> {
    operator.effects.iter().map(|effect| match effect {
        Effect::Set(var, to) => (var.index(), value(to, &[])),
        Effect::Add(..) => unreachable!("switches are only set"),
    })
}

/// The state after doing some operators at once, unless one spoils what another needs.
fn together(operators: &[&Operator], state: &[Value]) -> Option<Vec<Value>> {
    let mut written = vec![None; state.len()];
    for (index, operator) in operators.iter().enumerate() {
        let mut after = state.to_vec();
        for (var, to) in writes(operator) {
            after[var] = to;
            written[var] =
                Some(if written[var].is_none_or(|old| old == to) { to } else { MUDDLED });
        }
        let mut others = operators.iter().enumerate().filter(|(other, _)| *other != index);
        if !others.all(|(_, other)| all_hold(&other.conditions, &after)) {
            return None;
        }
    }
    Some(written.iter().zip(state).map(|(new, old)| new.unwrap_or(*old)).collect())
}

/// Breadth-first search over every set of operators that can be done at once.
fn fewest_levels(task: &Task, may_muddle: bool) -> Option<usize> {
    let mut seen = BTreeSet::from([task.start()]);
    let mut states = vec![task.start()];
    let mut levels = 0;
    while !states.iter().any(|state| all_hold(&task.goal, state)) {
        for state in std::mem::take(&mut states) {
            let ready: Vec<_> =
                task.operators.iter().filter(|op| all_hold(&op.conditions, &state)).collect();
            for mask in 1..1_u32 << ready.len() {
                let indexes = (0..ready.len()).filter(|index| mask >> index & 1 == 1);
                let next = together(&indexes.map(|index| ready[index]).collect::<Vec<_>>(), &state);
                let next = next.filter(|next| may_muddle || !next.contains(&MUDDLED));
                states.extend(next.filter(|next| seen.insert(next.clone())));
            }
        }
        if states.is_empty() {
            return None;
        }
        levels += 1;
    }
    Some(levels)
}

#[test]
fn no_plan_has_fewer_levels() {
    let (exact, deep) = (Cell::new(0), Cell::new(0));
    check(3000, random::switches(6, 6..12), |task| {
        let found = graphplan(&task, 1_000_000, 1).unwrap();
        let levels = matches!(found.outcome, Outcome::Found(_)).then_some(found.levels);
        // Graphplan overlooks a clash on a variable that does not matter, so there are two bounds.
        let (lenient, strict) = (fewest_levels(&task, true), fewest_levels(&task, false));
        assert!(lenient <= levels && levels <= strict, "{lenient:?} {levels:?} {strict:?}");
        exact.set(exact.get() + u32::from(lenient == strict));
        deep.set(deep.get() + u32::from(lenient >= Some(3)));
    });
    assert!(exact.get() > 2700 && deep.get() > 150, "{exact:?} {deep:?}");
}

/// Each pigeon wants a hole to itself. With `evictions`, a hole can be emptied for the next.
fn pigeons(birds: u32, holes: u32, evictions: bool) -> Task {
    let mut operators = Vec::new();
    for hole in (birds..birds + holes).map(VarId) {
        let settle = |bird| operator(1, &[is(hole, 0)], &[set(hole, 1), set(VarId(bird), 1)]);
        operators.extend((0..birds).map(settle));
        operators.extend(evictions.then(|| operator(1, &[is(hole, 1)], &[set(hole, 0)])));
    }
    let goal: Vec<_> = (0..birds).map(|bird| is(VarId(bird), 1)).collect();
    task(&vec![flag(); (birds + holes) as usize], &operators, &goal)
}

#[test]
fn a_goal_that_no_mutex_rules_out_is_still_proved_impossible() {
    let task = pigeons(4, 3, false);
    let proof = graphplan(&task, 100_000, 1).unwrap();
    assert_eq!(proof.outcome, Outcome::Impossible);
    assert_eq!(graphplan(&task, proof.nodes - 1, 1).unwrap().outcome, Outcome::BudgetSpent);
}

#[test]
fn a_plan_is_found_long_after_the_graph_levels_off() {
    let found = graphplan(&pigeons(6, 1, true), 100_000, 1).unwrap();
    assert_eq!((found.levels, found.routes[0].cost), (11, 11));
}

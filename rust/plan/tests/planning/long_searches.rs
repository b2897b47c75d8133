//! A long search without numbers changes to landmarks and packed states, and stays optimal.

use std::cell::Cell;

use proptest::prelude::*;
use wagtongue_plan::*;

use crate::brute_force::{Verdict, brute_force, follow, value};
use crate::build::{flag, is, operator, set, unlimited};
use crate::random::{self, check};

const FLAGS: u32 = 10;
const SHORT_SEARCH: u32 = 256;

/// The two values of a variable. They differ in width, so that a packed state spans several words.
fn values(var: VarId) -> [Value; 2] {
    [[0, 1], [7, -3], [Value::MIN, Value::MAX], [1 << 40, 5]][var.index() % 4]
}

/// Asks for every flag, and adds a dear way to each, which leaves h-max nearly blind.
fn chores(mut task: Task, prices: &[Cost]) -> Task {
    for Operator { conditions, effects, .. } in &mut task.operators {
        for condition in conditions {
            let Condition::Within(var, on, _) = *condition else { unreachable!() };
            *condition = is(var, values(var)[on as usize]);
        }
        for effect in effects {
            let Effect::Set(var, on) = effect else { unreachable!() };
            *effect = set(*var, values(*var)[value(on, &[]) as usize]);
        }
    }
    task.goal.clear();
    for (var, &price) in (0..FLAGS).map(VarId).zip(prices) {
        let [start, wanted] = values(var);
        task.variables[var.index()] = unlimited(start);
        task.operators.push(operator(price, &[], &[set(var, wanted)]));
        task.goal.push(is(var, wanted));
    }
    task
}

#[test]
fn long_searches_find_the_cheapest_plan_with_the_fewest_steps() {
    let long = Cell::new(0);
    let tasks =
        (random::switches(FLAGS, 6..16), prop::collection::vec(1..6 as Cost, FLAGS as usize));
    check(300, tasks, |(task, prices)| {
        let task = chores(task, &prices);
        let search = goap(&task, 100_000);
        if search.nodes <= SHORT_SEARCH {
            return;
        }
        long.set(long.get() + 1);
        let Outcome::Found(plan) = &search.outcome else { panic!("every chore can be done") };
        assert_eq!(follow(&task, &plan.steps), Some(plan.cost));
        assert_eq!(brute_force(&task, 2000), Verdict::Cheapest(plan.cost, plan.steps.len()));
        assert_eq!(goap(&task, search.nodes), search);
        assert_eq!(goap(&task, search.nodes - 1).outcome, Outcome::BudgetSpent);
    });
    assert!(long.get() > 100, "{long:?}");
}

#[test]
fn forty_independent_chores_do_not_take_every_order() {
    let vars = || (0..40).map(VarId);
    let task = Task {
        variables: vec![flag(); 40],
        operators: vars().map(|var| operator(2, &[], &[set(var, 1)])).collect(),
        goal: vars().map(|var| is(var, 1)).collect(),
        travel: None,
    };
    assert!(matches!(
        goap(&task, SHORT_SEARCH + 40).outcome,
        Outcome::Found(Plan { cost: 80, .. })
    ));
}

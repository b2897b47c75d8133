//! Graphplan's routes: valid, distinct and minimal, and found exactly when a plan exists.

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use wagtongue_plan::*;

use crate::brute_force::{Verdict, brute_force, follow};
use crate::build::*;
use crate::random::{self, Scale, check};

const BUDGET: u32 = 1_000_000;
const A: VarId = VarId(0);
const B: VarId = VarId(1);
const C: VarId = VarId(2);
const D: VarId = VarId(3);

fn sorted(steps: &[usize]) -> Vec<usize> {
    let mut steps = steps.to_vec();
    steps.sort_unstable();
    steps
}

fn step_sets(found: &Routes) -> BTreeSet<Vec<usize>> {
    found.routes.iter().map(|route| sorted(&route.steps)).collect()
}

/// The least cost of doing all of `left`, in any order, after `done`.
fn best_order(task: &Task, done: &[usize], left: &[usize]) -> Option<Cost> {
    let after = |index: usize| {
        let rest = [&left[..index], &left[index + 1..]].concat();
        best_order(task, &[done, &[left[index]]].concat(), &rest)
    };
    if left.is_empty() { follow(task, done) } else { (0..left.len()).filter_map(after).min() }
}

fn assert_sound(task: &Task, found: &Routes, plan: &Plan) {
    assert_eq!(follow(task, &plan.steps), Some(plan.cost));
    assert_eq!(step_sets(found).len(), found.routes.len(), "{found:?}");
    assert!(step_sets(found).contains(&sorted(&plan.steps)));
    for Plan { steps, cost } in &found.routes {
        assert_eq!(follow(task, steps), Some(*cost));
        for kept in 0..(1_u32 << steps.len()) - 1 {
            let indexes = (0..steps.len()).filter(|index| kept >> index & 1 == 1);
            let part: Vec<_> = indexes.map(|index| steps[index]).collect();
            assert_eq!(follow(task, &part), None, "{steps:?} has steps to spare");
        }
    }
    if found.routes.iter().all(|route| route.steps.len() <= 6) {
        let orders = found.routes.iter().filter_map(|route| best_order(task, &[], &route.steps));
        assert_eq!(orders.min(), Some(plan.cost));
    }
}

/// Compares three searches on each task, and counts those with several routes and with none.
fn compare(cases: u32, tasks: impl Strategy<Value = Task>) -> (u32, u32) {
    let (several, none) = (Cell::new(0), Cell::new(0));
    check(cases, tasks, |task| {
        let Ok(found) = graphplan(&task, BUDGET, 4) else { return };
        match (brute_force(&task, 2000), goap(&task, 10_000).outcome, &found.outcome) {
            (Verdict::Cheapest(least, _), Outcome::Found(_), Outcome::Found(plan)) => {
                assert!(plan.cost >= least && found.routes.len() <= 4);
                assert_sound(&task, &found, plan);
                several.set(several.get() + u32::from(found.routes.len() > 1));
            }
            (Verdict::NoPlan, Outcome::Impossible, Outcome::Impossible) => {
                none.set(none.get() + u32::from(found.nodes > 0));
            }
            (Verdict::TooManyStates, ..) => {}
            verdicts => panic!("brute force, GOAP and Graphplan say {verdicts:?}"),
        }
    });
    (several.get(), none.get())
}

#[test]
fn three_searches_agree_on_tasks_with_formulas_and_travel() {
    let (several, none) = compare(6000, random::task_without_adding());
    assert!(several > 300 && none > 20, "{several} with several routes, {none} with none");
}

#[test]
fn three_searches_agree_on_tasks_over_flags() {
    let (several, none) = compare(2000, random::switches(6, 6..14));
    assert!(several > 300 && none > 25, "{several} with several routes, {none} with none");
}

#[test]
fn a_task_with_arithmetic_is_refused_or_answered_rightly() {
    for scale in [Scale::Bounded, Scale::Extreme] {
        let (several, _) = compare(1500, random::task(scale));
        assert!(several > 0);
    }
}

#[test]
fn a_small_budget_is_never_overdrawn_and_never_mistaken_for_a_proof() {
    check(1000, (random::switches(6, 6..14), 0..40_u32), |(task, budget)| {
        let found = graphplan(&task, budget, 3).unwrap();
        assert!(found.nodes <= budget);
        match found.outcome {
            Outcome::Found(plan) => assert_eq!(follow(&task, &plan.steps), Some(plan.cost)),
            Outcome::Impossible => assert_eq!(brute_force(&task, 100), Verdict::NoPlan),
            Outcome::BudgetSpent => assert!(graphplan(&task, BUDGET, 1).unwrap().nodes > budget),
        }
    });
}

/// A cake can be bought dearly, stolen once a window is open, or baked after two more steps.
fn cake() -> Task {
    let operators = [
        operator(9, &[], &[set(A, 1)]),
        operator(1, &[], &[set(B, 1)]),
        operator(5, &[is(B, 1)], &[set(A, 1)]),
        operator(1, &[], &[set(C, 1)]),
        operator(1, &[is(C, 1)], &[set(D, 1)]),
        operator(1, &[is(D, 1)], &[set(A, 1)]),
    ];
    task(&[flag(); 4], &operators, &[is(A, 1)])
}

#[test]
fn one_alternative_gives_the_fewest_levels_whatever_the_cost() {
    let found = graphplan(&cake(), BUDGET, 1).unwrap();
    assert_eq!(found.outcome, Outcome::Found(Plan { steps: vec![0], cost: 9 }));
    assert_eq!((found.levels, found.routes.len()), (1, 1));
}

#[test]
fn a_cheaper_route_is_found_past_the_first_level() {
    let found = graphplan(&cake(), BUDGET, 8).unwrap();
    assert_eq!(step_sets(&found), BTreeSet::from([vec![0], vec![1, 2], vec![3, 4, 5]]));
    assert_eq!(found.outcome, Outcome::Found(Plan { steps: vec![3, 4, 5], cost: 3 }));
    assert_eq!(found.levels, 1);
}

#[test]
fn errands_are_put_in_the_order_of_the_road() {
    let errand = |site, var| at_site(site, operator(1, &[], &[set(var, 1)]));
    let mut task = task(
        &[flag(), flag(), flag(), unlimited(0)],
        &[errand(3, A), errand(1, B), errand(2, C)],
        &[is(A, 1), is(B, 1), is(C, 1)],
    );
    task.travel = road(D, &[0, 10, 20, 30]);
    let found = graphplan(&task, BUDGET, 2).unwrap();
    assert_eq!(found.outcome, Outcome::Found(Plan { steps: vec![1, 2, 0], cost: 33 }));
}

#[test]
fn spending_what_the_goal_depends_on_is_refused_with_the_operator() {
    let operators = [operator(1, &[], &[set(C, 1)]), operator(1, &[], &[add(B, -5), set(A, 1)])];
    let refusal = graphplan(&task(&[flag(), stock(7), flag()], &operators, &[is(A, 1)]), BUDGET, 1);
    assert_eq!(refusal, Err(Inexpressible { operator: Some(1), obstacle: Obstacle::Arithmetic }));
}

#[test]
fn a_mood_that_nothing_relevant_reads_and_wealth_that_never_changes_are_no_obstacle() {
    let mood = Variable { start: 5, min: 0, max: 10, clamps: true };
    let operators = [
        operator(1, &[at_least(C, 20)], &[add(B, 3), set(A, 1)]),
        operator(1, &[at_least(B, 8)], &[set(D, 1)]),
    ];
    let task = task(&[flag(), mood, stock(30), flag()], &operators, &[is(A, 1)]);
    let outcome = graphplan(&task, BUDGET, 2).unwrap().outcome;
    assert_eq!(outcome, Outcome::Found(Plan { steps: vec![0], cost: 1 }));
}

#[test]
fn a_goal_with_thousands_of_cases_is_refused() {
    let vars = (0..20).map(VarId);
    let operators: Vec<_> = vars.clone().map(|var| operator(1, &[], &[set(var, 1)])).collect();
    let sum = vars.map(Formula::Var).reduce(|sum, var| raw(Binary::Add, sum, var)).unwrap();
    let goal = Condition::Holds(raw(Binary::Equal, sum, Formula::Constant(10)));
    let refusal = graphplan(&task(&[flag(); 20], &operators, &[goal]), BUDGET, 1);
    assert_eq!(refusal, Err(Inexpressible { operator: None, obstacle: Obstacle::TooManyCases }));
}
